/** Several monitors as one, and their JSON. */
@NullMarked
package io.schemadrift.tool.feed;

import org.jspecify.annotations.NullMarked;
