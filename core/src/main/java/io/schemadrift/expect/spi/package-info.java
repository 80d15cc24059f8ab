/** What a reader of another format of contracts implements. */
@NullMarked
package io.schemadrift.expect.spi;

import org.jspecify.annotations.NullMarked;
