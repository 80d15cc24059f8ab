/** Writes the DDL of a plan for MySQL and MariaDB. Not API. */
@NullMarked
package io.schemadrift.jdbc.mysql.dialect;

import org.jspecify.annotations.NullMarked;
