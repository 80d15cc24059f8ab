/** Keeps a monitor's state and entries in a history, as JSON documents. */
@NullMarked
package io.schemadrift.monitor.store;

import org.jspecify.annotations.NullMarked;
