/** Edits a target's tables in memory, and finds what depends on them. Not API. */
@NullMarked
package io.schemadrift.follow.tables;

import org.jspecify.annotations.NullMarked;
