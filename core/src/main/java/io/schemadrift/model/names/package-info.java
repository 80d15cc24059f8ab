/** Matching and comparing names. Not API. */
@NullMarked
package io.schemadrift.model.names;

import org.jspecify.annotations.NullMarked;
