package io.schemadrift.jdbc.generic;

import io.schemadrift.jdbc.catalog.CatalogDraft;
import io.schemadrift.jdbc.generic.Patterns.Answer;
import io.schemadrift.jdbc.generic.Patterns.Arguments;
import io.schemadrift.model.Column;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Warning;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads columns, with one call for each schema, and one for each table that this leaves out. */
final class Columns {
  /** Such a row is not read, but counts towards a limit. */
  private static final Placed OF_ANOTHER_TABLE =
      new Placed(null, 0, Column.of("", DataType.parse("")));

  private final MetaData metaData;
  private final CatalogDraft catalog;
  private final ColumnRows columnRows;
  private final Patterns patterns;

  private Columns(MetaData metaData, CatalogDraft catalog) {
    this.metaData = metaData;
    this.catalog = catalog;
    columnRows = new ColumnRows(metaData, catalog);
    patterns = new Patterns(metaData.escape(), "%");
  }

  static void read(MetaData metaData, CatalogDraft catalog, List<ListedTable> tables)
      throws SQLException {
    Columns columns = new Columns(metaData, catalog);
    for (List<ListedTable> ofSchema : ListedTable.bySchema(tables)) {
      columns.readSchema(ofSchema);
    }
  }

  /** One broken table may fail the call for its schema, and a limit may end its answer early. */
  private void readSchema(List<ListedTable> tables) throws SQLException {
    List<Placed> rows =
        tables.size() == 1 ? List.of() : ask(tables, null).map(Answer::rows).orElse(List.of());
    Map<ListedTable, List<Placed>> found = byTable(rows);
    boolean round = RowLimits.isRound(rows.size());
    Set<ListedTable> doubted = round || found.size() < tables.size() ? shortIfCut(rows) : Set.of();
    for (ListedTable table : tables) {
      List<Placed> columns = found.getOrDefault(table, List.of());
      if (columns.isEmpty() || doubted.contains(table)) {
        readAlone(table, round ? List.of() : columns, rows.size());
      } else {
        add(table, columns);
      }
    }
  }

  private static Map<ListedTable, List<Placed>> byTable(List<Placed> rows) {
    Map<ListedTable, List<Placed>> found = new HashMap<>();
    for (Placed row : rows) {
      if (row.table() != null) {
        found.computeIfAbsent(row.table(), first -> new ArrayList<>()).add(row);
      }
    }
    return found;
  }

  /** The last table, as JDBC has rows come table by table. Where they do not, it is every table. */
  private static Set<ListedTable> shortIfCut(List<Placed> rows) {
    Set<ListedTable> seen = new HashSet<>();
    ListedTable last = null;
    boolean mixed = false;
    for (Placed row : rows) {
      ListedTable table = row.table();
      mixed |= table != null && !seen.add(table) && !table.equals(last);
      last = table;
    }
    if (mixed) {
      return seen;
    }
    return last == null ? Set.of() : Set.of(last);
  }

  /**
   * Asks for one table.
   *
   * @param otherwise its columns if the driver gives none this way
   * @param schemaRows the length of the answer for its whole schema
   */
  private void readAlone(ListedTable table, List<Placed> otherwise, int schemaRows)
      throws SQLException {
    Answer<Placed> answer = ask(List.of(table), table.name()).orElse(null);
    List<Placed> own = answer == null ? List.of() : own(answer.rows());
    if (answer != null && !isWhole(table, answer, schemaRows)) {
      table.draft().unknownColumns();
      String message =
          "the driver's list of columns has exactly %d rows and may have been cut, so they are not compared";
      catalog
          .builder()
          .warning(
              Warning.of(
                  Warning.COLUMNS_UNKNOWN,
                  table.draft().name(),
                  message.formatted(answer.rows().size())));
    } else if (!own.isEmpty() || !otherwise.isEmpty()) {
      add(table, own.isEmpty() ? otherwise : own);
    } else {
      // A broken view lists no columns, and nor does a table whose columns are hidden.
      table.draft().unknownColumns();
      if (!table.draft().kind().isView()) {
        catalog.builder().warning(table.withheld("columns"));
      }
    }
  }

  private boolean isWhole(ListedTable table, Answer<Placed> answer, int schemaRows)
      throws SQLException {
    List<Placed> rows = answer.rows();
    if (!own(rows).isEmpty() && shortIfCut(rows).isEmpty()) {
      return true;
    }
    Arguments asked = answer.arguments();
    return RowLimits.judge(
            rows.size(),
            names(rows),
            pattern ->
                rows(List.of(table), new Arguments(asked.schema(), asked.table(), pattern))
                    .map(Columns::names),
            () -> schemaRows)
        == RowLimits.Finding.WHOLE;
  }

  private static List<Placed> own(List<Placed> rows) {
    return rows.stream().filter(row -> row.table() != null).toList();
  }

  private static Set<String> names(List<Placed> rows) {
    return own(rows).stream().map(row -> row.column().name()).collect(Collectors.toSet());
  }

  private static void add(ListedTable table, List<Placed> columns) {
    Set<String> names = new HashSet<>();
    for (Placed each : columns) {
      if (names.add(each.column().name())) {
        table.draft().column(each.position(), each.column());
      }
    }
  }

  private Optional<Answer<Placed>> ask(List<ListedTable> tables, @Nullable String name)
      throws SQLException {
    return patterns.ask(
        tables.get(0).schema(),
        name,
        arguments -> rows(tables, arguments),
        row -> row.table() != null);
  }

  private Optional<List<Placed>> rows(List<ListedTable> tables, Arguments asked)
      throws SQLException {
    Map<String, ListedTable> byName = new HashMap<>();
    tables.forEach(table -> byName.put(table.name(), table));
    List<Placed> rows = new ArrayList<>();
    boolean answered =
        metaData.forEach(
            driver ->
                driver.getColumns(
                    metaData.catalog(), asked.schema(), asked.table(), asked.column()),
            ColumnRows.LABELS,
            row -> {
              ListedTable table = byName.get(row.required("TABLE_NAME"));
              rows.add(
                  table != null && table.owns(row, "TABLE", metaData)
                      ? new Placed(
                          table, (int) row.number("ORDINAL_POSITION", 0), columnRows.read(row))
                      : OF_ANOTHER_TABLE);
            });
    return answered ? Optional.of(rows) : Optional.empty();
  }

  private record Placed(@Nullable ListedTable table, int position, Column column) {}
}
