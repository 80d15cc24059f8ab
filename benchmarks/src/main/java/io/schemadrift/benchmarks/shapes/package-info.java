/** How the time of a diff grows with one part of a schema. */
@NullMarked
package io.schemadrift.benchmarks.shapes;

import org.jspecify.annotations.NullMarked;
