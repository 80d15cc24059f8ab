/** Measures how the check of a contract grows with its fields. */
@NullMarked
package io.schemadrift.benchmarks.contracts;

import org.jspecify.annotations.NullMarked;
