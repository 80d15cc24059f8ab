/** Tells whether a schema stores and returns what a program's entities write. Not API. */
@NullMarked
package io.schemadrift.expect.support;

import org.jspecify.annotations.NullMarked;
