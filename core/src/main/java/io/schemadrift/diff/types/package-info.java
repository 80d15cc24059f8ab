/** Compares the values that two types hold. Not API. */
@NullMarked
package io.schemadrift.diff.types;

import org.jspecify.annotations.NullMarked;
