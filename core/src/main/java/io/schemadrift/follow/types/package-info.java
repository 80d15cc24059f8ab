/** Chooses the target's narrowest type that holds a source's values. Not API. */
@NullMarked
package io.schemadrift.follow.types;

import org.jspecify.annotations.NullMarked;
