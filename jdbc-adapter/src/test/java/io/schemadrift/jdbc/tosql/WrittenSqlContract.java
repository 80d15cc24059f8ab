package io.schemadrift.jdbc.tosql;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.diff.Differ;
import io.schemadrift.jdbc.fixtures.TestDatabase;
import io.schemadrift.model.Column;
import io.schemadrift.model.Nullability;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.SqlSyntax;
import io.schemadrift.model.Table;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An engine must take the SQL of the types, constraints and indexes that were read from it. */
abstract class WrittenSqlContract {
  /**
   * Runs the script, drops its tables, creates them again from the snapshot and expects no change.
   * A table may refer only to those whose names sort before its own.
   */
  static void assertRebuilt(TestDatabase database, String script) throws SQLException {
    try (database) {
      Snapshot original = database.run(script.split(";\n")).snapshot();
      SqlSyntax syntax = SqlSyntax.of(original.engine().orElseThrow());
      List<Table> tables = new ArrayList<>(original.tables());
      assertThat(tables).isNotEmpty();
      tables.sort(Comparator.comparing(Table::name));
      for (int i = tables.size() - 1; i >= 0; i--) {
        database.run("DROP TABLE " + tables.get(i).name().toSql(syntax));
      }
      for (Table table : tables) {
        for (String statement : create(table, syntax)) {
          try {
            database.run(statement);
          } catch (SQLException refused) {
            throw new AssertionError(refused.getMessage() + "\n" + statement, refused);
          }
        }
      }
      Snapshot rebuilt = database.snapshot();
      Differ differ = Differ.builder().separateDatabases().build();
      assertThat(differ.diff(original, rebuilt).changes()).isEmpty();
      assertThat(keyNames(rebuilt)).containsAll(keyNames(original));
    }
  }

  private static List<String> create(Table table, SqlSyntax syntax) {
    String parts =
        Stream.concat(
                table.columns().stream().map(column -> definition(column, syntax)),
                table.constraints().stream().map(constraint -> constraint.toSql(syntax)))
            .collect(Collectors.joining(",\n"));
    return Stream.concat(
            Stream.of("CREATE TABLE " + table.name().toSql(syntax) + " (" + parts + ")"),
            table.indexes().stream().map(index -> index.toSql(table.name(), syntax)))
        .toList();
  }

  private static String definition(Column column, SqlSyntax syntax) {
    return syntax.name(column.name())
        + " "
        + column.type().toSql(syntax)
        + column.defaultValue().value().map(sql -> " DEFAULT " + syntax.expression(sql)).orElse("")
        + (column.nullability() == Nullability.REQUIRED ? " NOT NULL" : "");
  }

  private static List<String> keyNames(Snapshot snapshot) {
    List<String> names = new ArrayList<>();
    for (Table table : snapshot.tables()) {
      table.constraints().forEach(constraint -> constraint.name().ifPresent(names::add));
      table.indexes().forEach(index -> index.name().ifPresent(names::add));
    }
    return names;
  }
}
