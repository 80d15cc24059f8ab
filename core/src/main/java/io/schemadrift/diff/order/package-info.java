/** Puts changes into an order in which statements can make them. */
@NullMarked
package io.schemadrift.diff.order;

import org.jspecify.annotations.NullMarked;
