/** Spark, Delta, Avro, Iceberg and JSON schemas as tables. */
@NullMarked
package io.schemadrift.formats;

import org.jspecify.annotations.NullMarked;
