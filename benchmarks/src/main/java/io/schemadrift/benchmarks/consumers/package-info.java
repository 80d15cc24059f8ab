/** Measures the consumers of a made-up dbt project. Each program wants a JVM of its own. */
@NullMarked
package io.schemadrift.benchmarks.consumers;

import org.jspecify.annotations.NullMarked;
