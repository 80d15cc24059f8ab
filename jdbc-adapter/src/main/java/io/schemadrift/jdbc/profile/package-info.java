/** Samples a table's first rows, as evidence for the guessing of renames. Not part of the API. */
@NullMarked
package io.schemadrift.jdbc.profile;

import org.jspecify.annotations.NullMarked;
