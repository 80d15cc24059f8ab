/** Finds the changes that are one change in many schemas, and the schemas that lack it. Not API. */
@NullMarked
package io.schemadrift.report.fold;

import org.jspecify.annotations.NullMarked;
