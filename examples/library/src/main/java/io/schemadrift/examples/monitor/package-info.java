/** A monitor inside a Java service, and listeners for it. */
@NullMarked
package io.schemadrift.examples.monitor;

import org.jspecify.annotations.NullMarked;
