package io.schemadrift.model.names;

import io.schemadrift.model.TableName;
import java.util.Set;

/** The tables in which migration tools keep their own records. */
public final class MigrationTables {
  public static final Set<String> NAMES =
      Set.of(
          "flyway_schema_history",
          "databasechangelog",
          "databasechangeloglock",
          "databasechangeloghistory");

  private MigrationTables() {}

  public static boolean contains(TableName table) {
    return NAMES.contains(Names.fold(table.table()));
  }
}
