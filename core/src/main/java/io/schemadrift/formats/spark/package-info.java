/** Reads Spark's schemas and Delta's commits. Not API. */
@NullMarked
package io.schemadrift.formats.spark;

import org.jspecify.annotations.NullMarked;
