/** Text that is read from users or shown to them. */
@NullMarked
package io.schemadrift.tool.text;

import org.jspecify.annotations.NullMarked;
