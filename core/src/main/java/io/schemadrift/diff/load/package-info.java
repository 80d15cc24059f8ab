/** Finds what keeps one table's rows from loading into another. Not API. */
@NullMarked
package io.schemadrift.diff.load;

import org.jspecify.annotations.NullMarked;
