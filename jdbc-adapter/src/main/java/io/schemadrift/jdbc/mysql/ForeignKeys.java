package io.schemadrift.jdbc.mysql;

import io.schemadrift.jdbc.catalog.ReferentialActions;
import io.schemadrift.jdbc.catalog.TableDraft;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Reads foreign keys. */
final class ForeignKeys {
  private static final String COLUMNS =
      """
      SELECT TABLE_NAME, CONSTRAINT_NAME, ORDINAL_POSITION, COLUMN_NAME,
             REFERENCED_TABLE_SCHEMA, REFERENCED_TABLE_NAME, REFERENCED_COLUMN_NAME
      FROM information_schema.KEY_COLUMN_USAGE
      WHERE REFERENCED_TABLE_NAME IS NOT NULL AND TABLE_SCHEMA = ?""";

  private static final String RULES =
      """
      SELECT TABLE_NAME, CONSTRAINT_NAME, DELETE_RULE, UPDATE_RULE
      FROM information_schema.REFERENTIAL_CONSTRAINTS WHERE CONSTRAINT_SCHEMA = ?""";

  private static final String RULE = "(CASCADE|SET NULL|SET DEFAULT|NO ACTION|RESTRICT)";
  private static final Pattern DEFINITION = Pattern.compile("^ *CONSTRAINT (`_*`) FOREIGN KEY ");
  private static final Pattern ON_DELETE = Pattern.compile(" ON DELETE " + RULE);
  private static final Pattern ON_UPDATE = Pattern.compile(" ON UPDATE " + RULE);

  private final Server server;
  private final Map<TableDraft, Map<String, Draft>> byTable = new LinkedHashMap<>();

  private ForeignKeys(Server server) {
    this.server = server;
  }

  static ForeignKeys read(InformationSchema catalog, Grants grants, CreateStatements statements)
      throws SQLException {
    ForeignKeys keys = new ForeignKeys(catalog.server());
    catalog.forAllTables(COLUMNS, keys::addColumn);
    catalog.forTables(
        RULES,
        keys.byTable.keySet(),
        (table, row) -> keys.setRules(table, row.getString(2), row.getString(3), row.getString(4)));
    for (TableDraft table : keys.byTable.keySet()) {
      // MariaDB lists no rules for an account that has only SELECT.
      if (keys.of(table).values().stream().anyMatch(key -> !key.hasRules)
          && !grants.coverOnlySomeColumns(table)) {
        statements.linesOf(table).forEach(line -> keys.setRules(table, line));
      }
      keys.of(table).values().forEach(key -> table.builder().constraint(key.build()));
      table.builder().trait(Table.Trait.INDEXED_FOREIGN_KEYS, true);
    }
    return keys;
  }

  /** Whether an index has the columns, and the name, of one that a foreign key brings by itself. */
  boolean brought(TableDraft table, String index, List<String> columns) {
    String first = columns.get(0);
    boolean namedForColumn =
        index.startsWith(first) && index.substring(first.length()).matches("(_\\d+)?");
    if (namedForColumn) {
      return of(table).values().stream().anyMatch(key -> key.isOn(columns));
    }
    Draft namesake = of(table).get(index);
    return namesake != null && namesake.isOn(columns);
  }

  private Map<String, Draft> of(TableDraft table) {
    return byTable.getOrDefault(table, Map.of());
  }

  private void addColumn(TableDraft table, ResultSet row) throws SQLException {
    String schema = row.getString(5);
    TableName target =
        TableName.of(server.isCurrent(schema) ? server.database() : schema, row.getString(6));
    Draft key =
        byTable
            .computeIfAbsent(table, unused -> new HashMap<>())
            .computeIfAbsent(row.getString(2), name -> new Draft(name, target));
    key.columns.put(row.getInt(3), row.getString(4));
    key.targetColumns.put(row.getInt(3), row.getString(7));
  }

  private void setRules(TableDraft table, CreateStatements.Line line) {
    for (String name : line.find(DEFINITION)) {
      setRules(table, SqlText.unquoted(name), rule(line, ON_DELETE), rule(line, ON_UPDATE));
    }
  }

  private static String rule(CreateStatements.Line line, Pattern event) {
    return line.find(event).stream().findFirst().orElse("NO ACTION");
  }

  private void setRules(TableDraft table, String name, String onDelete, String onUpdate) {
    Draft key = of(table).get(name);
    if (key != null) {
      key.builder.onDelete(action(onDelete)).onUpdate(action(onUpdate));
      key.hasRules = true;
    }
  }

  /** InnoDB treats the two alike, and a rebuild or a dump can turn one into the other. */
  private static Constraint.Action action(String rule) {
    return rule.equals("RESTRICT") ? Constraint.Action.NO_ACTION : ReferentialActions.parse(rule);
  }

  private static final class Draft {
    private final Constraint.Builder builder = Constraint.builder(Constraint.Kind.FOREIGN_KEY);
    private final TableName target;
    private final Map<Integer, String> columns = new TreeMap<>();
    private final Map<Integer, String> targetColumns = new TreeMap<>();
    private boolean hasRules;

    Draft(String name, TableName target) {
      this.target = target;
      builder.name(name);
    }

    boolean isOn(List<String> names) {
      return List.copyOf(columns.values()).equals(names);
    }

    Constraint build() {
      return builder
          .columns(List.copyOf(columns.values()))
          .references(target, List.copyOf(targetColumns.values()))
          .build();
    }
  }
}
