package io.schemadrift.jdbc.sqlite;

import io.schemadrift.jdbc.catalog.CatalogDraft;
import io.schemadrift.jdbc.catalog.Identifiers;
import io.schemadrift.model.ObjectAttribute;
import io.schemadrift.model.ObjectKind;
import io.schemadrift.model.SchemaObject;
import io.schemadrift.model.sql.Ascii;
import io.schemadrift.model.sql.SqlDialect;
import io.schemadrift.model.sql.SqlToken;
import io.schemadrift.model.sql.SqlTokenizer;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;

/** Reads triggers, which SQLite keeps only as their DDL. */
final class Triggers {
  /** A trigger names its table in any letter case. */
  private static final String TRIGGERS =
      """
      SELECT m.rowid, t.name AS trigger_name, t.sql AS sql
      FROM main.sqlite_master t
      JOIN main.sqlite_master m ON m.name = t.tbl_name COLLATE NOCASE AND m.type IN ('table', 'view')
      WHERE t.type = 'trigger' AND {scope}
      """;

  /** The stored text starts with CREATE TRIGGER and the name. */
  private static final int AFTER_THE_NAME = 3;

  private Triggers() {}

  static void read(MainSchema schema, CatalogDraft catalog) throws SQLException {
    schema.forEachRow(
        TRIGGERS,
        (table, row) ->
            catalog.addObject(
                parse(
                    SchemaObject.builder(
                        ObjectKind.TRIGGER, table.draft().name(), row.getString("trigger_name")),
                    row.getString("sql"))));
  }

  private static SchemaObject parse(SchemaObject.Builder trigger, String sql) {
    List<SqlToken> tokens = SqlTokenizer.tokenize(sql, SqlDialect.SQLITE);
    int event = find(tokens, AFTER_THE_NAME, "insert", "update", "delete");
    int on = find(tokens, event, "on");
    int begin = find(tokens, on + 2, "begin");
    int when = find(tokens, on + 2, "when");
    SqlToken timing = tokens.get(event - 1);
    List<String> ofColumns =
        tokens.subList(Math.min(event + 2, on), on).stream()
            .filter(SqlToken::isName)
            .map(column -> "update of " + Identifiers.readable(Ascii.fold(column.text())))
            .toList();
    return trigger
        .attribute(
            ObjectAttribute.TIMING,
            timing.is("of")
                ? "instead of"
                : (event > AFTER_THE_NAME && timing.is("after")) ? "after" : "before")
        .attribute(
            ObjectAttribute.EVENTS,
            ofColumns.isEmpty() ? List.of(tokens.get(event).lower()) : ofColumns)
        .attribute(
            ObjectAttribute.CONDITION,
            when < begin
                ? sql.substring(tokens.get(when).end(), tokens.get(begin).start()).strip()
                : null)
        .definition(sql.substring(tokens.get(begin).start()))
        .build();
  }

  /** The first place of one of these keywords, or the end. After a dot it is a column's name. */
  private static int find(List<SqlToken> tokens, int from, String... words) {
    return IntStream.range(from, tokens.size())
        .filter(
            i -> !tokens.get(i - 1).is(".") && List.of(words).stream().anyMatch(tokens.get(i)::is))
        .findFirst()
        .orElse(tokens.size() - 1);
  }
}
