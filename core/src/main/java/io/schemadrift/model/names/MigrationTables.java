package io.schemadrift.model.names;

import io.schemadrift.model.TableName;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The tables in which migration tools keep their own records. */
public final class MigrationTables {
  private static final Set<String> OF_FLYWAY_AND_LIQUIBASE =
      Set.of(
          "flyway_schema_history",
          "databasechangelog",
          "databasechangeloglock",
          "databasechangeloghistory");

  /** With those of golang-migrate, dbmate, goose, sql-migrate, Prisma and sqlx. */
  public static final List<String> OF_ANY_TOOL =
      Stream.concat(
              OF_FLYWAY_AND_LIQUIBASE.stream(),
              Stream.of(
                  "schema_migrations",
                  "goose_db_version",
                  "gorp_migrations",
                  "_prisma_migrations",
                  "_sqlx_migrations"))
          .sorted()
          .toList();

  private MigrationTables() {}

  public static boolean contains(TableName table) {
    return OF_ANY_TOOL.contains(Names.fold(table.table()));
  }

  /**
   * Golden files that are already written hold the tables of other tools, so this list is fixed.
   */
  public static boolean isLeftOutOfGolden(TableName table) {
    return OF_FLYWAY_AND_LIQUIBASE.contains(Names.fold(table.table()));
  }
}
