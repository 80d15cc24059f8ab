package io.schemadrift.sql.migrate;

import io.schemadrift.model.TableName;

/**
 * A table's name in a script, as its dialect's keys.
 *
 * @param schema the schema that the script gives or has switched to, or else empty
 * @param qualified whether the statement itself gives the schema
 */
record Name(String schema, String table, boolean qualified) {
  TableName in(String defaultSchema) {
    return TableName.of(schema.isEmpty() ? defaultSchema : schema, table);
  }
}
