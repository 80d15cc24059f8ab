/** Asks a database which columns a query gives, without running it. Not part of the API. */
@NullMarked
package io.schemadrift.jdbc.query;

import org.jspecify.annotations.NullMarked;
