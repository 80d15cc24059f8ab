/** Checks for a build server or a scheduler to run. */
@NullMarked
package io.schemadrift.examples.ci;

import org.jspecify.annotations.NullMarked;
