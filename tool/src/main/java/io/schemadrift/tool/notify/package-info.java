/** Webhooks. */
@NullMarked
package io.schemadrift.tool.notify;

import org.jspecify.annotations.NullMarked;
