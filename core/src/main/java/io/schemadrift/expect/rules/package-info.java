/** Finds what a house rule is about, and what breaks it. Not API. */
@NullMarked
package io.schemadrift.expect.rules;

import org.jspecify.annotations.NullMarked;
