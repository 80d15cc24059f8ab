/** Pairs schemas, tables and columns by declaration, identity and name. Not API. */
@NullMarked
package io.schemadrift.diff.match;

import org.jspecify.annotations.NullMarked;
