/** Gathers and words the failures of gates and assertions. Not API. */
@NullMarked
package io.schemadrift.expect.mismatch;

import org.jspecify.annotations.NullMarked;
