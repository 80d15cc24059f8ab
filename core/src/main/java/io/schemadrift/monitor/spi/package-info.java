/** What passes between a monitor and its history or its listeners, for those who write either. */
@NullMarked
package io.schemadrift.monitor.spi;

import org.jspecify.annotations.NullMarked;
