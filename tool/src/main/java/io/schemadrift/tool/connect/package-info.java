/** From what users write to sources and histories. */
@NullMarked
package io.schemadrift.tool.connect;

import org.jspecify.annotations.NullMarked;
