package io.schemadrift.jdbc.mysql;

import io.schemadrift.jdbc.catalog.TableDraft;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.SqlSyntax;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads check constraints, and keeps apart those that make a MariaDB column JSON. */
final class Checks {
  private static final String MARIADB =
      """
      SELECT TABLE_NAME, CONSTRAINT_NAME, CHECK_CLAUSE, LEVEL
      FROM information_schema.CHECK_CONSTRAINTS WHERE CONSTRAINT_SCHEMA = ?""";

  private static final String MYSQL_OWNERS =
      """
      SELECT TABLE_NAME, CONSTRAINT_NAME, ENFORCED
      FROM information_schema.TABLE_CONSTRAINTS
      WHERE CONSTRAINT_TYPE = 'CHECK' AND TABLE_SCHEMA = ?""";

  private static final String MYSQL_CLAUSES =
      """
      SELECT CONSTRAINT_NAME, CHECK_CLAUSE
      FROM information_schema.CHECK_CONSTRAINTS WHERE CONSTRAINT_SCHEMA = ?""";

  private static final Pattern DEFINITION =
      Pattern.compile("^ *((?:CONSTRAINT )?)(`_*`).* CHECK \\((.*)\\),?$");

  private final InformationSchema catalog;
  private final Map<TableDraft, List<Check>> byTable = new HashMap<>();
  private final List<TableDraft> unread = new ArrayList<>();

  private Checks(InformationSchema catalog) {
    this.catalog = catalog;
  }

  static Checks read(InformationSchema catalog, Grants grants, CreateStatements statements)
      throws SQLException {
    Checks checks = new Checks(catalog);
    if (!catalog.server().mariaDb()) {
      checks.readMySql();
    } else if (grants.coverDatabase()) {
      catalog.forAllTables(
          MARIADB,
          (table, row) ->
              checks.add(
                  table, row.getString(2), row.getString(3), row.getString(4).equals("Column")));
    } else {
      // MariaDB 10.11 lists no checks for an account whose SELECT is granted table by table.
      for (TableDraft table : catalog.tables()) {
        if (!table.kind().isView() && !grants.coverOnlySomeColumns(table)) {
          checks.readDefinitions(table, statements.linesOf(table));
        }
      }
    }
    return checks;
  }

  /** Takes away the check that MariaDB gives a JSON column, and says whether there was one. */
  boolean takeJsonCheck(TableDraft table, String column) {
    List<Check> checks = byTable.get(table);
    String clause = "json_valid(" + SqlSyntax.MYSQL.name(column) + ")";
    return checks != null
        && checks.removeIf(
            check ->
                check.ofColumn() && check.constraint().expression().equals(Optional.of(clause)));
  }

  void addToTables() {
    byTable.forEach(
        (table, checks) -> checks.forEach(check -> table.builder().constraint(check.constraint())));
    unread.forEach(table -> table.builder().unknownConstraints(Constraint.Kind.CHECK));
  }

  private void readDefinitions(TableDraft table, List<CreateStatements.Line> lines) {
    if (lines.isEmpty()) {
      unread.add(table);
    }
    for (CreateStatements.Line line : lines) {
      List<String> parts = line.find(DEFINITION);
      if (!parts.isEmpty()) {
        add(table, SqlText.unquoted(parts.get(1)), parts.get(2), parts.get(0).isEmpty());
      }
    }
  }

  private void readMySql() throws SQLException {
    record Owner(TableDraft table, boolean enforced) {}
    Map<String, Owner> owners = new HashMap<>();
    catalog.forAllTables(
        MYSQL_OWNERS,
        (table, row) ->
            owners.put(row.getString(2), new Owner(table, row.getString(3).equals("YES"))));
    catalog.forNames(
        MYSQL_CLAUSES,
        "CONSTRAINT_NAME",
        owners.keySet(),
        row -> {
          Owner owner = owners.get(row.getString(1));
          if (owner != null) {
            Constraint.Builder check = check(row.getString(1), row.getString(2));
            add(owner.table(), owner.enforced() ? check : check.option("NOT ENFORCED"), false);
          }
        });
  }

  private Constraint.Builder check(String name, String clause) {
    return Constraint.builder(Constraint.Kind.CHECK)
        .name(name)
        .expression(SqlText.expression(clause, catalog.server()));
  }

  private void add(TableDraft table, String name, String clause, boolean ofColumn) {
    add(table, check(name, clause), ofColumn);
  }

  private void add(TableDraft table, Constraint.Builder check, boolean ofColumn) {
    byTable
        .computeIfAbsent(table, unused -> new ArrayList<>())
        .add(new Check(check.build(), ofColumn));
  }

  private record Check(Constraint constraint, boolean ofColumn) {}
}
