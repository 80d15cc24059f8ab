/** The commands of the {@code schemadrift} tool. */
@NullMarked
package io.schemadrift.tool;

import org.jspecify.annotations.NullMarked;
