package io.schemadrift.model;

import io.schemadrift.model.sql.Quotes;
import io.schemadrift.model.sql.Requoting;
import java.util.Locale;

/**
 * How an engine wants names, strings and clauses written. A syntax quotes and arranges; it does not
 * translate one engine's types or functions into another's. Later releases may add more.
 */
public enum SqlSyntax {
  /** The standard's double quotes, with clauses where PostgreSQL and DuckDB take them. */
  STANDARD,
  /** Double quotes, and H2's forms of an index and of a nested type. */
  H2,
  /** Double quotes. A table has no schema before it, since SQLite refuses one in most places. */
  SQLITE,
  /** Backticks, and strings for a session without {@code NO_BACKSLASH_ESCAPES}. */
  MYSQL,
  /** As {@link #MYSQL}, with MariaDB's words where they differ. */
  MARIADB;

  /** The syntax for a snapshot's or a table's engine. One that has none gets {@link #STANDARD}. */
  public static SqlSyntax of(String engine) {
    return switch (engine.toLowerCase(Locale.ROOT)) {
      case "h2" -> H2;
      case "sqlite" -> SQLITE;
      case "mysql" -> MYSQL;
      case "mariadb" -> MARIADB;
      default -> STANDARD;
    };
  }

  /** One name in quotes, so that it keeps its letter case and whatever it holds. */
  public String name(String name) {
    return Quotes.within(isMySqlFamily() ? "`" : "\"", name);
  }

  /** The text as a string literal. */
  public String string(String text) {
    return Quotes.string(isMySqlFamily() ? text.replace("\\", "\\\\") : text);
  }

  /**
   * SQL text from a snapshot, such as a default or a view's query, ready to run. A snapshot holds
   * standard strings, in which MySQL would take a backslash for an escape.
   */
  public String expression(String sql) {
    return isMySqlFamily() ? Requoting.ofQuoted(sql, this) : sql;
  }

  private boolean isMySqlFamily() {
    return this == MYSQL || this == MARIADB;
  }
}
