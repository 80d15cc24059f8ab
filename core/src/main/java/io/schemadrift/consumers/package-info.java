/** The queries, views, models and jobs that use a schema, and which of them a diff breaks. */
@NullMarked
package io.schemadrift.consumers;

import org.jspecify.annotations.NullMarked;
