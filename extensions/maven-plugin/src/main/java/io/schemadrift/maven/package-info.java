/** The goals of the Maven plugin. They are for Maven to call, and are no API. */
@NullMarked
package io.schemadrift.maven;

import org.jspecify.annotations.NullMarked;
