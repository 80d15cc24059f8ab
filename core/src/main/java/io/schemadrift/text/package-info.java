/** Text that people type and read, for those who write a source or a tool. */
@NullMarked
package io.schemadrift.text;

import org.jspecify.annotations.NullMarked;
