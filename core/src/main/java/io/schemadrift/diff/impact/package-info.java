/** Judges whom each change breaks, and says why. Not API. */
@NullMarked
package io.schemadrift.diff.impact;

import org.jspecify.annotations.NullMarked;
