/** Gives each listener the feed, in order and at least once. */
@NullMarked
package io.schemadrift.monitor.delivery;

import org.jspecify.annotations.NullMarked;
