/** Holds a table's fields to a contract. Not API. */
@NullMarked
package io.schemadrift.expect.fields;

import org.jspecify.annotations.NullMarked;
