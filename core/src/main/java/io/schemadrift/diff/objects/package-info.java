/** Matches and compares sequences, routines, triggers and other objects. Not API. */
@NullMarked
package io.schemadrift.diff.objects;

import org.jspecify.annotations.NullMarked;
