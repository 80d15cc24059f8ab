/** The phrases that reports and messages share. Not API. */
@NullMarked
package io.schemadrift.diff.wording;

import org.jspecify.annotations.NullMarked;
