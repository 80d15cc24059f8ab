/** What passes between a monitor and its history, for those who write a history. */
@NullMarked
package io.schemadrift.monitor.spi;

import org.jspecify.annotations.NullMarked;
