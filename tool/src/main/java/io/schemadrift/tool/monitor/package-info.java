/** The commands that run the monitors of monitor files. */
@NullMarked
package io.schemadrift.tool.monitor;

import org.jspecify.annotations.NullMarked;
