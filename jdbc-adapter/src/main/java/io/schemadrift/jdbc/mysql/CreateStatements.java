package io.schemadrift.jdbc.mysql;

import io.schemadrift.jdbc.catalog.CatalogChangedException;
import io.schemadrift.jdbc.catalog.TableDraft;
import io.schemadrift.model.SqlSyntax;
import io.schemadrift.model.TableName;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Asks {@code SHOW CREATE TABLE}, once a table, for the little that the catalog hides or garbles.
 */
final class CreateStatements {
  private static final int NO_SUCH_TABLE = 1146;
  private static final int DENIED = 1142;
  private static final int NOT_LOCKED = 1100;

  private final InformationSchema catalog;
  private final Map<TableName, List<Line>> byTable = new HashMap<>();

  CreateStatements(InformationSchema catalog) {
    this.catalog = catalog;
  }

  /** A line for each column, in order, and then for each key and check. None if it is refused. */
  List<Line> linesOf(TableDraft table) throws SQLException {
    List<Line> lines = byTable.get(table.name());
    if (lines == null) {
      lines = read(table.name());
      byTable.put(table.name(), lines);
    }
    return lines;
  }

  private List<Line> read(TableName table) throws SQLException {
    String sql = "SHOW CREATE TABLE " + SqlSyntax.MYSQL.name(table.table());
    List<Line> lines = new ArrayList<>();
    try {
      catalog
          .session()
          .query(catalog.server().withNeutralSettings(sql), row -> split(row.getString(2), lines));
    } catch (SQLException e) {
      if (e.getErrorCode() == NO_SUCH_TABLE) {
        throw new CatalogChangedException(e);
      } else if (e.getErrorCode() != DENIED && e.getErrorCode() != NOT_LOCKED) {
        throw e;
      }
    }
    return lines;
  }

  private static void split(String statement, List<Line> lines) {
    String masked = SqlText.masked(statement);
    int start = masked.indexOf('\n') + 1;
    for (int end; (end = masked.indexOf('\n', start)) >= 0; start = end + 1) {
      lines.add(new Line(statement.substring(start, end), masked.substring(start, end)));
    }
  }

  /** One definition, and the same as {@link SqlText#masked} gives it. */
  record Line(String text, String masked) {
    /** The groups of the first match outside quotes, or none. */
    List<String> find(Pattern pattern) {
      Matcher match = pattern.matcher(masked);
      return match.find()
          ? IntStream.rangeClosed(1, match.groupCount())
              .mapToObj(group -> text.substring(match.start(group), match.end(group)))
              .toList()
          : List.of();
    }
  }
}
