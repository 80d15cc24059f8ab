/** Turns what a load check finds into steps and refusals. Not API. */
@NullMarked
package io.schemadrift.follow.planning;

import org.jspecify.annotations.NullMarked;
