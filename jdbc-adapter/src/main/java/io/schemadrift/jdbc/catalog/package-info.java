/** What the engines' readers share. Not part of the API. */
@NullMarked
package io.schemadrift.jdbc.catalog;

import org.jspecify.annotations.NullMarked;
