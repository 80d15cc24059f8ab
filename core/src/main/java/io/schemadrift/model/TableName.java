package io.schemadrift.model;

import io.schemadrift.model.sql.Quotes;
import java.io.Serializable;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The schema and the name of a table or view, exactly as the engine stores them. */
public final class TableName implements Comparable<TableName>, Serializable {
  private static final long serialVersionUID = 1;

  private final String schema;
  private final String table;

  private TableName(String schema, String table) {
    this.schema = Objects.requireNonNull(schema, "schema");
    this.table = Objects.requireNonNull(table, "table");
  }

  /** A name from its two parts. Neither is unquoted, trimmed or folded to a case. */
  public static TableName of(String schema, String table) {
    return new TableName(schema, table);
  }

  /** The schema's name. */
  public String schema() {
    return schema;
  }

  /** The table's name within its schema. */
  public String table() {
    return table;
  }

  /** The name as SQL, in {@linkplain SqlSyntax#STANDARD standard} quotes. */
  public String toSql() {
    return toSql(SqlSyntax.STANDARD);
  }

  /** The name with each part in quotes: {@code "shop"."orders"}. An empty schema is left out. */
  public String toSql(SqlSyntax syntax) {
    boolean bare = schema.isEmpty() || syntax == SqlSyntax.SQLITE;
    return (bare ? "" : syntax.name(schema) + ".") + syntax.name(table);
  }

  @Override
  public int compareTo(TableName other) {
    int bySchema = schema.compareTo(other.schema);
    return bySchema != 0 ? bySchema : table.compareTo(other.table);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof TableName that
        && table.equals(that.table)
        && schema.equals(that.schema);
  }

  @Override
  public int hashCode() {
    // A small multiplier makes the names of shards collide, as s1.t20 does with s2.t10.
    return 92_821 * schema.hashCode() + table.hashCode();
  }

  /** {@code schema.table} for display. A part that holds a dot or a quote is quoted. */
  @Override
  public String toString() {
    return schema.isEmpty() ? display(table) : display(schema) + "." + display(table);
  }

  private static String display(String part) {
    return part.indexOf('.') < 0 && part.indexOf('"') < 0 ? part : Quotes.name(part);
  }
}
