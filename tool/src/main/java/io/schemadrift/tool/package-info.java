/** The entry point of the {@code schemadrift} tool, and the list of its commands. */
@NullMarked
package io.schemadrift.tool;

import org.jspecify.annotations.NullMarked;
