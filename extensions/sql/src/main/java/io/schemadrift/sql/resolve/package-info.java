/** Resolves a statement's names as its engine does, and tells a binding what they mean. Not API. */
@NullMarked
package io.schemadrift.sql.resolve;

import org.jspecify.annotations.NullMarked;
