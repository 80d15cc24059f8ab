/** Sorts members into groups with few comparisons, and says how a group differs. */
@NullMarked
package io.schemadrift.fleet.grouping;

import org.jspecify.annotations.NullMarked;
