/** What a gate knows: the columns in use, and the last snapshot that passed. Not API. */
@NullMarked
package io.schemadrift.expect.gate;

import org.jspecify.annotations.NullMarked;
