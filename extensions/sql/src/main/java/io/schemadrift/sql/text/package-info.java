/** SQL before it is parsed: files, statements and each engine's rules. Not API. */
@NullMarked
package io.schemadrift.sql.text;

import org.jspecify.annotations.NullMarked;
