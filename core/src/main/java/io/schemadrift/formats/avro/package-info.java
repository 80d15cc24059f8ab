/** Reads Avro's schemas. Not API. */
@NullMarked
package io.schemadrift.formats.avro;

import org.jspecify.annotations.NullMarked;
