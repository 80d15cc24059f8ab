/** The commands that read sources and keep no history. */
@NullMarked
package io.schemadrift.tool.compare;

import org.jspecify.annotations.NullMarked;
