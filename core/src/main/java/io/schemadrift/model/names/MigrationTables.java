package io.schemadrift.model.names;

import io.schemadrift.model.TableName;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The tables in which migration tools keep their own records. */
public final class MigrationTables {
  public static final Set<String> NAMES =
      Set.of(
          "flyway_schema_history",
          "databasechangelog",
          "databasechangeloglock",
          "databasechangeloghistory");

  /** With those of golang-migrate, dbmate, goose, sql-migrate, Prisma and sqlx. */
  public static final List<String> OF_ANY_TOOL =
      Stream.concat(
              NAMES.stream(),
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
    return NAMES.contains(Names.fold(table.table()));
  }
}
