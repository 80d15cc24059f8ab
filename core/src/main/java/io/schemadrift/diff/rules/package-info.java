/** Works out what a table's keys and checks still guarantee after a change. Not API. */
@NullMarked
package io.schemadrift.diff.rules;

import org.jspecify.annotations.NullMarked;
