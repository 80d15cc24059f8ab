/** Reads the JSON of a schema file, and says where it is at fault. */
@NullMarked
package io.schemadrift.formats.document;

import org.jspecify.annotations.NullMarked;
