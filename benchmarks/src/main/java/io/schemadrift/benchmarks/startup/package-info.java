/** How long the command takes from start to exit. */
@NullMarked
package io.schemadrift.benchmarks.startup;

import org.jspecify.annotations.NullMarked;
