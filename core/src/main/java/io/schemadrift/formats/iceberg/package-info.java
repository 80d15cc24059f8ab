/** Reads Iceberg's schemas and table metadata. Not API. */
@NullMarked
package io.schemadrift.formats.iceberg;

import org.jspecify.annotations.NullMarked;
