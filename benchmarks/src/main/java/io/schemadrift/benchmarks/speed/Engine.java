package io.schemadrift.benchmarks.speed;

import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A database engine, and the few statements that differ between them. */
enum Engine {
  POSTGRESQL("PostgreSQL", "SELECT 'SELECT pg_terminate_backend(' || pg_backend_pid() || ')'"),
  MARIADB("MariaDB", "SELECT CONCAT('KILL CONNECTION ', CONNECTION_ID())"),
  MYSQL("MySQL", "SELECT CONCAT('KILL CONNECTION ', CONNECTION_ID())"),
  H2("H2", "SELECT 'CALL ABORT_SESSION(' || SESSION_ID() || ')'"),
  SQLITE("SQLite", null),
  DUCKDB("DuckDB", null);

  final String title;

  /** Gives the statement with which another session ends the one that asks, if there is one. */
  final @Nullable String endingQuery;

  Engine(String title, @Nullable String endingQuery) {
    this.title = title;
    this.endingQuery = endingQuery;
  }

  boolean isServer() {
    return this == POSTGRESQL || this == MARIADB || this == MYSQL;
  }

  /** Whether the peers, the objects and the fleet are set up for it. */
  boolean isMeasuredInFull() {
    return this == POSTGRESQL || this == MARIADB || this == H2;
  }

  /** Where databases are created and dropped. */
  String serverUrl() {
    String variable = "SCHEMADRIFT_" + name() + "_URL";
    String url = System.getenv(variable);
    if (url == null) {
      throw new IllegalStateException(variable + " is not set. Run under scripts/with-servers");
    }
    return url;
  }

  /** Where SQLite and DuckDB keep a database. */
  static Path file(String database) {
    return Path.of(System.getProperty("java.io.tmpdir"), database + ".db");
  }

  String url(String database) {
    return switch (this) {
      case POSTGRESQL, MARIADB, MYSQL ->
          serverUrl().replaceFirst("(//[^/?]*)[^?]*", "$1/" + database);
      // H2 would otherwise answer a repeated query from its last result.
      case H2 -> "jdbc:h2:mem:" + database + ";OPTIMIZE_REUSE_RESULTS=FALSE";
      case SQLITE, DUCKDB -> "jdbc:" + name().toLowerCase(Locale.ROOT) + ":" + file(database);
    };
  }

  String schema(String database) {
    return switch (this) {
      case POSTGRESQL -> "public";
      case MARIADB, MYSQL -> database;
      case H2 -> "PUBLIC";
      case SQLITE, DUCKDB -> "main";
    };
  }
}
