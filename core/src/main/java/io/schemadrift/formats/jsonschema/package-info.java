/** Reads JSON Schema, from draft 4 to 2020-12. */
@NullMarked
package io.schemadrift.formats.jsonschema;

import org.jspecify.annotations.NullMarked;
