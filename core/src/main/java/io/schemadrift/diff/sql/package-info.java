/** Decides whether two SQL texts mean the same. Not API. */
@NullMarked
package io.schemadrift.diff.sql;

import org.jspecify.annotations.NullMarked;
