/** What a dialect implements, so that a plan can be made for another engine. */
@NullMarked
package io.schemadrift.follow.spi;

import org.jspecify.annotations.NullMarked;
