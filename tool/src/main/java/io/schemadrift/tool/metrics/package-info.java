/** The monitors' figures in Prometheus's text format. */
@NullMarked
package io.schemadrift.tool.metrics;

import org.jspecify.annotations.NullMarked;
