/** The flags that several commands share. */
@NullMarked
package io.schemadrift.tool.options;

import org.jspecify.annotations.NullMarked;
