/** Finds the objects and columns that tables use, for the readers and for the differ. Not API. */
@NullMarked
package io.schemadrift.model.uses;

import org.jspecify.annotations.NullMarked;
