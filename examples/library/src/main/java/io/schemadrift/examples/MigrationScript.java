package io.schemadrift.examples;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Differ;
import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.model.Column;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.Index;
import io.schemadrift.model.Nullability;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.SqlSyntax;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/**
 * Writes the H2 statements that turn one schema into another. It drops what is gone, data and all,
 * so read its output before you run it. A change that it cannot write is an error. A new table's
 * triggers are no changes, and are left out.
 */
public final class MigrationScript {
  private static final SqlSyntax SQL = SqlSyntax.H2;

  private final List<String> statements = new ArrayList<>();

  private MigrationScript() {}

  /** Takes the JDBC URLs of the database to change and of the one that it should be like. */
  public static void main(String[] args) {
    if (args.length != 2) {
      throw new IllegalArgumentException("Usage: MigrationScript BEFORE_URL AFTER_URL");
    }
    Snapshot before = JdbcSource.of(args[0]).snapshot();
    Snapshot after = JdbcSource.of(args[1]).snapshot();
    Differ differ = Differ.builder().compareNames().guessRenames(false).separateDatabases().build();
    of(differ.diff(before, after)).forEach(sql -> System.out.println(sql + ";"));
  }

  /** The statements, in the order in which to run them. */
  public static List<String> of(Diff diff) {
    MigrationScript script = new MigrationScript();
    for (Change change : diff.inDependencyOrder()) {
      switch (change.type()) {
        case SCHEMA_ADDED -> script.add("CREATE SCHEMA", SQL.name(change.schema()));
        case SCHEMA_DROPPED -> script.add("DROP SCHEMA", SQL.name(change.schema()));
        default -> script.inTable(change, change.table().orElseThrow(() -> cannotWrite(change)));
      }
    }
    return script.statements;
  }

  private void inTable(Change change, TableName name) {
    String table = name.toSql(SQL);
    switch (change.type()) {
      case TABLE_CREATED, VIEW_DEFINITION_CHANGED -> create(change.tableAfter().orElseThrow());
      case TABLE_DROPPED -> drop(change.tableBefore().orElseThrow());
      case TABLE_KIND_CHANGED -> {
        drop(change.tableBefore().orElseThrow().toBuilder().name(name).build());
        create(change.tableAfter().orElseThrow());
      }
      case TABLE_RENAMED ->
          add("ALTER TABLE", change.oldTable().orElseThrow().toSql(SQL), "RENAME TO", table);
      case CONSTRAINT_ADDED ->
          add("ALTER TABLE", table, "ADD", change.constraint().orElseThrow().toSql(SQL));
      case CONSTRAINT_REMOVED -> add("ALTER TABLE", table, "DROP CONSTRAINT", key(change));
      case CONSTRAINT_RENAMED -> {
        String old = SQL.name(change.constraintBefore().orElseThrow().name().orElseThrow());
        add("ALTER TABLE", table, "RENAME CONSTRAINT", old, "TO", key(change));
      }
      case INDEX_ADDED -> add(change.index().orElseThrow().toSql(name, SQL));
      case INDEX_REMOVED -> add("DROP INDEX", SQL.name(name.schema()) + "." + key(change));
      case INDEX_RENAMED -> {
        String old = SQL.name(change.indexBefore().orElseThrow().name().orElseThrow());
        add("ALTER INDEX", SQL.name(name.schema()) + "." + old, "RENAME TO", key(change));
      }
      default -> {
        if (change.columnPath().size() != 1) {
          throw cannotWrite(change);
        }
        // A view's columns follow from its query.
        if (!change.enclosingTableAfter().orElseThrow().kind().isView()) {
          add("ALTER TABLE", table, columnClause(change));
        }
      }
    }
  }

  private static String columnClause(Change change) {
    Column column = change.columnAfter().or(change::columnBefore).orElseThrow();
    String name = SQL.name(column.name());
    String alter = "ALTER COLUMN " + name;
    return switch (change.type()) {
      case COLUMN_ADDED -> "ADD COLUMN " + definition(column) + place(change);
      case COLUMN_REMOVED -> "DROP COLUMN " + name;
      case COLUMN_RENAMED ->
          "RENAME COLUMN " + SQL.name(change.oldColumnPath().get(0)) + " TO " + name;
      case COLUMN_TYPE_CHANGED -> alter + " SET DATA TYPE " + column.type().toSql(SQL);
      case COLUMN_NULLABILITY_CHANGED ->
          alter + (required(column) ? " SET" : " DROP") + " NOT NULL";
      case COLUMN_DEFAULT_CHANGED ->
          alter
              + column
                  .defaultValue()
                  .value()
                  .map(sql -> " SET DEFAULT " + SQL.expression(sql))
                  .orElse(" DROP DEFAULT");
      default -> throw cannotWrite(change);
    };
  }

  private static String place(Change added) {
    List<Column> columns = added.enclosingTableAfter().orElseThrow().columns();
    int position = added.positionAfter().orElseThrow();
    return position == 1 ? " FIRST" : " AFTER " + SQL.name(columns.get(position - 2).name());
  }

  private void create(Table table) {
    String name = table.name().toSql(SQL);
    if (table.kind().isView()) {
      String query = table.viewDefinition().value().orElseThrow();
      add("CREATE OR REPLACE VIEW", name, "AS", SQL.expression(query));
    } else {
      StringJoiner parts = new StringJoiner(", ");
      table.columns().forEach(column -> parts.add(definition(column)));
      table.constraints().forEach(constraint -> parts.add(constraint.toSql(SQL)));
      add("CREATE TABLE", name, "(" + parts + ")");
      table.indexes().forEach(index -> add(index.toSql(table.name(), SQL)));
    }
    table
        .comment()
        .value()
        .ifPresent(text -> add("COMMENT ON TABLE", name, "IS", SQL.string(text)));
  }

  private void drop(Table table) {
    add("DROP", table.kind().isView() ? "VIEW" : "TABLE", table.name().toSql(SQL));
  }

  private static String definition(Column column) {
    if (column.generation().value().isPresent()) {
      throw new UnsupportedOperationException("Cannot write the generated column " + column);
    }
    return SQL.name(column.name())
        + " "
        + column.type().toSql(SQL)
        + column.defaultValue().value().map(sql -> " DEFAULT " + SQL.expression(sql)).orElse("")
        + (required(column) ? " NOT NULL" : "")
        + column.comment().value().map(text -> " COMMENT " + SQL.string(text)).orElse("");
  }

  private static boolean required(Column column) {
    return column.nullability() == Nullability.REQUIRED;
  }

  private static String key(Change change) {
    return SQL.name(
        change
            .constraint()
            .flatMap(Constraint::name)
            .or(() -> change.index().flatMap(Index::name))
            .orElseThrow());
  }

  private static UnsupportedOperationException cannotWrite(Change change) {
    return new UnsupportedOperationException("Cannot write " + change);
  }

  private void add(String... words) {
    statements.add(String.join(" ", words));
  }
}
