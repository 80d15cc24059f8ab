/** Guesses renames among what matching leaves over. Not API. */
@NullMarked
package io.schemadrift.diff.rename;

import org.jspecify.annotations.NullMarked;
