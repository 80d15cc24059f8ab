package io.schemadrift.jdbc.postgresql;

import static io.schemadrift.jdbc.catalog.CatalogChangedException.unlessPresent;

import io.schemadrift.jdbc.CatalogSession;
import io.schemadrift.jdbc.catalog.Identifiers;
import io.schemadrift.jdbc.catalog.SqlArrays;
import io.schemadrift.jdbc.postgresql.Indexes.IndexRow;
import io.schemadrift.jdbc.postgresql.Relations.Relation;
import io.schemadrift.jdbc.postgresql.concurrency.PrintedNames;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.Fact;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Reads keys, foreign keys, checks and exclusions. Whether one is validated yet is no structure.
 */
final class Constraints {
  /**
   * A constraint with a parent is the hidden copy of a foreign key for one partition of its target.
   * The list of kinds leaves out constraint triggers, and the NOT NULL rows of PostgreSQL 18.
   */
  private static final String CONSTRAINTS =
      """
      SELECT k.oid::bigint AS id, k.conrelid::bigint AS table_id, k.conname AS name,
             k.contype AS kind, k.conkey::text AS columns, k.conindid::bigint AS index_id,
             k.condeferrable AS is_deferrable, k.condeferred AS deferred,
             k.connoinherit AS no_inherit, {enforced} AS enforced, {period} AS temporal,
             k.confdeltype AS on_delete, k.confupdtype AS on_update, k.confmatchtype AS match_type,
             {cleared}::text AS cleared_columns,
             CASE k.contype WHEN 'c' THEN pg_get_expr(k.conbin, k.conrelid)
                            WHEN 'x' THEN pg_get_constraintdef(k.oid) END AS expression,
             k.confrelid::bigint AS target_id, k.confkey::text AS target_columns
      FROM pg_constraint k
      WHERE k.conrelid = ANY (?::oid[])
        AND k.contype IN ('p', 'u', 'f', 'c', 'x') AND k.conparentid::bigint = 0
      """;

  private final Relations relations;
  private final Indexes indexes;
  private final PrintedNames printed;
  private final Comments comments;
  private final ForeignKeyTargets foreignKeys;

  private Constraints(
      Relations relations, Indexes indexes, PrintedNames printed, Comments comments) {
    this.comments = comments;
    this.relations = relations;
    this.indexes = indexes;
    this.printed = printed;
    foreignKeys = new ForeignKeyTargets(relations);
  }

  static void read(
      CatalogSession session,
      Relations relations,
      Indexes indexes,
      PrintedNames printed,
      Comments comments)
      throws SQLException {
    int version = session.connection().getMetaData().getDatabaseMajorVersion();
    String sql =
        CONSTRAINTS
            .replace("{cleared}", version >= 15 ? "k.confdelsetcols" : "NULL")
            .replace("{enforced}", version >= 18 ? "k.conenforced" : "true")
            .replace("{period}", version >= 18 ? "k.conperiod" : "false");
    Constraints constraints = new Constraints(relations, indexes, printed, comments);
    session.query(sql, List.of(relations.ids()), constraints::add);
    constraints.foreignKeys.addToTables(session);
  }

  private void add(ResultSet row) throws SQLException {
    Relation relation = relations.get(row.getLong("table_id"));
    String kind = row.getString("kind");
    Constraint.Builder constraint =
        switch (kind) {
          case "p" -> key(Constraint.Kind.PRIMARY_KEY, row, relation);
          case "u" -> key(Constraint.Kind.UNIQUE, row, relation);
          case "f" -> foreignKey(row, relation);
          case "c" -> check(row, relation);
          default -> exclusion(row, relation);
        };
    if (!row.getBoolean("enforced")) {
      constraint.option("NOT ENFORCED");
    }
    constraint.name(row.getString("name")).fact(Fact.KEY_COMMENT, comment(row));
    if (kind.equals("f")) {
      long[] targetColumns = SqlArrays.numbers(row.getString("target_columns"));
      foreignKeys.add(relation.table(), constraint, row.getLong("target_id"), targetColumns);
    } else {
      relation.table().builder().constraint(constraint.build());
    }
  }

  /** A key's comment may stand on its index. A foreign key's index is another table's. */
  private @Nullable String comment(ResultSet row) throws SQLException {
    if (comments.isEmpty()) {
      return null;
    }
    String own = comments.text("pg_constraint", row.getLong("id"));
    return own != null || row.getString("kind").equals("f")
        ? own
        : comments.text("pg_class", row.getLong("index_id"));
  }

  private Constraint.Builder key(Constraint.Kind kind, ResultSet row, Relation relation)
      throws SQLException {
    Constraint.Builder key = onColumns(kind, row, relation);
    IndexRow index = indexes.claim(row.getLong("index_id"));
    if (index.nullsEqual()) {
      key.option("NULLS NOT DISTINCT");
    }
    if (!index.included().isEmpty()) {
      key.option("INCLUDE " + list(index.included()));
    }
    return row.getBoolean("temporal") ? key.option("WITHOUT OVERLAPS") : key;
  }

  private static Constraint.Builder foreignKey(ResultSet row, Relation relation)
      throws SQLException {
    Constraint.Builder key =
        onColumns(Constraint.Kind.FOREIGN_KEY, row, relation)
            .onDelete(action(row.getString("on_delete")))
            .onUpdate(action(row.getString("on_update")));
    if (row.getString("match_type").equals("f")) {
      key.option("MATCH FULL");
    }
    long[] cleared = SqlArrays.numbers(row.getString("cleared_columns"));
    if (cleared.length > 0) {
      key.option("ON DELETE SET " + list(relation.attributes().names(cleared)));
    }
    return row.getBoolean("temporal") ? key.option("PERIOD") : key;
  }

  private static Constraint.Builder onColumns(
      Constraint.Kind kind, ResultSet row, Relation relation) throws SQLException {
    Constraint.Builder constraint =
        Constraint.builder(kind)
            .columns(relation.attributes().names(SqlArrays.numbers(row.getString("columns"))));
    if (row.getBoolean("is_deferrable")) {
      constraint.option("DEFERRABLE");
    }
    return row.getBoolean("deferred") ? constraint.option("INITIALLY DEFERRED") : constraint;
  }

  private Constraint.Builder check(ResultSet row, Relation relation) throws SQLException {
    Constraint.Builder check =
        Constraint.builder(Constraint.Kind.CHECK).expression(expression(row, relation));
    return row.getBoolean("no_inherit") ? check.option("NO INHERIT") : check;
  }

  /** The server's text has the deferral in it already. */
  private Constraint.Builder exclusion(ResultSet row, Relation relation) throws SQLException {
    indexes.claim(row.getLong("index_id"));
    printed.textOf("pg_class", row.getLong("index_id"));
    return Constraint.builder(Constraint.Kind.EXCLUSION)
        .expression(expression(row, relation).replaceFirst("^EXCLUDE ", ""));
  }

  private String expression(ResultSet row, Relation relation) throws SQLException {
    String expression = unlessPresent(row.getString("expression"));
    printed.columnsOf(relation.id(), expression);
    printed.expressionOf("pg_constraint", row.getLong("id"), expression);
    return expression;
  }

  private static Constraint.Action action(String letter) {
    return switch (letter) {
      case "r" -> Constraint.Action.RESTRICT;
      case "c" -> Constraint.Action.CASCADE;
      case "n" -> Constraint.Action.SET_NULL;
      case "d" -> Constraint.Action.SET_DEFAULT;
      default -> Constraint.Action.NO_ACTION;
    };
  }

  static String list(List<String> columns) {
    return columns.stream().map(Identifiers::readable).collect(Collectors.joining(", ", "(", ")"));
  }
}
