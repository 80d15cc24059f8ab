/** Takes and prints the benchmarks' measurements. */
@NullMarked
package io.schemadrift.benchmarks.measure;

import org.jspecify.annotations.NullMarked;
