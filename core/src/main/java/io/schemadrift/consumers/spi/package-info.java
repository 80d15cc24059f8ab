/** For code that finds consumers, such as the SQL extension. */
@NullMarked
package io.schemadrift.consumers.spi;

import org.jspecify.annotations.NullMarked;
