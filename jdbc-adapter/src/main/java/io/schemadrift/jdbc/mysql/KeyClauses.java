package io.schemadrift.jdbc.mysql;

import io.schemadrift.jdbc.catalog.TableDraft;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Nullability;
import io.schemadrift.model.Observed;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Reads the clauses of a key that the catalog leaves out: a full-text parser, and MariaDB's {@code
 * WITHOUT OVERLAPS}. Only a table with a key that could have one costs a query.
 */
record KeyClauses(Server server, CreateStatements statements) {
  private static final String NAME = "(`_*`|\"_*\"|\\w+)";
  private static final Pattern KEY =
      Pattern.compile("^ *(?:(?:UNIQUE|FULLTEXT) KEY )?" + NAME + "(?: KEY)? \\(");
  private static final Pattern PARSER = Pattern.compile(" WITH PARSER " + NAME);
  private static final Pattern OVERLAPS = Pattern.compile(" (WITHOUT OVERLAPS)\\)");

  /** Whether a unique key ends as one over a period does, with the period's end and its start. */
  boolean mayCoverAPeriod(TableDraft table, List<String> key) {
    if (!server.mariaDb() || key.size() < 2) {
      return false;
    }
    List<String> last = key.subList(key.size() - 2, key.size());
    return table.columns().stream()
            .filter(
                column ->
                    last.contains(column.name())
                        && column.nullability() == Nullability.REQUIRED
                        && (column.type().kind() == DataType.Kind.DATE
                            || column.type().kind() == DataType.Kind.TIMESTAMP))
            .count()
        == 2;
  }

  /** The key's clauses, which are unknown if the table's definition is refused. */
  Observed<String> of(TableDraft table, String key) throws SQLException {
    for (CreateStatements.Line line : statements.linesOf(table)) {
      List<String> name = line.find(KEY);
      if (!name.isEmpty() && SqlText.unquoted(name.get(0)).equals(key)) {
        return Observed.of(
            Stream.concat(
                    line.find(PARSER).stream()
                        .map(parser -> "WITH PARSER " + SqlText.unquoted(parser)),
                    line.find(OVERLAPS).stream())
                .findFirst()
                .orElse(null));
      }
    }
    return Observed.unknown();
  }
}
