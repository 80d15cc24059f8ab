package io.schemadrift.jdbc.h2;

import java.sql.ResultSet;
import java.sql.SQLException;

/** The name of a constraint, an index or a domain, which is unique within its schema. */
record ObjectName(String schema, String name) {
  /** From the columns {@code prefix_SCHEMA} and {@code prefix_NAME}. */
  static ObjectName of(ResultSet row, String prefix) throws SQLException {
    return new ObjectName(row.getString(prefix + "_SCHEMA"), row.getString(prefix + "_NAME"));
  }

  /** From the column at this position and the next, which is faster for a long result. */
  static ObjectName at(ResultSet row, int position) throws SQLException {
    return new ObjectName(row.getString(position), row.getString(position + 1));
  }
}
