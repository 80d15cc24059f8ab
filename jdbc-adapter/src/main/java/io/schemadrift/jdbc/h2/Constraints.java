package io.schemadrift.jdbc.h2;

import static io.schemadrift.jdbc.catalog.CatalogChangedException.unlessPresent;

import io.schemadrift.jdbc.CatalogSession;
import io.schemadrift.jdbc.catalog.CatalogDraft;
import io.schemadrift.jdbc.catalog.ReferentialActions;
import io.schemadrift.jdbc.catalog.TableDraft;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.Fact;
import io.schemadrift.model.TableName;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads keys, foreign keys and checks. */
final class Constraints {
  private static final String CONSTRAINTS =
      """
      SELECT TABLE_SCHEMA, TABLE_NAME, CONSTRAINT_SCHEMA, CONSTRAINT_NAME, CONSTRAINT_TYPE,
             REMARKS, {nulls}
      FROM INFORMATION_SCHEMA.TABLE_CONSTRAINTS
      """;

  /** Not narrowed, since a foreign key may refer to a key outside the scope. In key order. */
  private static final String KEY_COLUMNS =
      """
      SELECT CONSTRAINT_SCHEMA, CONSTRAINT_NAME, TABLE_SCHEMA, TABLE_NAME, COLUMN_NAME,
             POSITION_IN_UNIQUE_CONSTRAINT
      FROM INFORMATION_SCHEMA.KEY_COLUMN_USAGE
      """;

  private static final String REFERENCES =
      """
      SELECT CONSTRAINT_SCHEMA, CONSTRAINT_NAME, UNIQUE_CONSTRAINT_SCHEMA, UNIQUE_CONSTRAINT_NAME,
             DELETE_RULE, UPDATE_RULE
      FROM INFORMATION_SCHEMA.REFERENTIAL_CONSTRAINTS
      """;

  private final Settings settings;
  private final Checks checks;
  private final Map<ObjectName, Key> keys = new HashMap<>();
  private final Map<ObjectName, Reference> references = new HashMap<>();

  private Constraints(Settings settings, Checks checks) {
    this.settings = settings;
    this.checks = checks;
  }

  static void read(CatalogSession session, CatalogDraft catalog, Settings settings, Checks checks)
      throws SQLException {
    Constraints constraints = new Constraints(settings, checks);
    session.query(KEY_COLUMNS, constraints::addKeyColumn);
    RenamedKeyColumns.mend(session, constraints.keys);
    catalog.tables().forEach(table -> table.builder().knows(Fact.KEY_COMMENT));
    session.query(REFERENCES, constraints::addReference);
    String sql = CONSTRAINTS.replace("{nulls}", settings.nullsDistinctColumn());
    ScopedQuery.forTables(session, catalog, sql, constraints::add);
  }

  private void addKeyColumn(ResultSet row) throws SQLException {
    TableName table = TableName.of(row.getString(3), row.getString(4));
    Key key =
        keys.computeIfAbsent(
            ObjectName.at(row, 1), name -> new Key(table, new ArrayList<>(1), new ArrayList<>(1)));
    key.columns().add(row.getString(5));
    key.targetPositions().add(row.getInt(6));
  }

  private void addReference(ResultSet row) throws SQLException {
    references.put(
        ObjectName.at(row, 1),
        new Reference(ObjectName.at(row, 3), action(row.getString(5)), action(row.getString(6))));
  }

  /** Before 2.4, H2 calls the default rule RESTRICT, and has no other that refuses. */
  private Constraint.Action action(String rule) {
    return settings.minorVersion() < 4 && rule.equals("RESTRICT")
        ? Constraint.Action.NO_ACTION
        : ReferentialActions.parse(rule);
  }

  private void add(TableDraft table, ResultSet row) throws SQLException {
    ObjectName name = ObjectName.at(row, 3);
    Constraint.Builder constraint =
        switch (row.getString(5)) {
          case "PRIMARY KEY" -> onColumns(Constraint.Kind.PRIMARY_KEY, name);
          case "UNIQUE" -> onColumns(Constraint.Kind.UNIQUE, name);
          case "CHECK" ->
              Constraint.builder(Constraint.Kind.CHECK).expression(checks.condition(name));
          default -> foreignKey(name);
        };
    NullsDistinct.clause(row.getString(7)).ifPresent(constraint::option);
    table
        .builder()
        .constraint(constraint.name(name.name()).fact(Fact.KEY_COMMENT, row.getString(6)).build());
  }

  private Constraint.Builder onColumns(Constraint.Kind kind, ObjectName name) throws SQLException {
    return Constraint.builder(kind).columns(unlessPresent(keys.get(name)).columns());
  }

  private Constraint.Builder foreignKey(ObjectName name) throws SQLException {
    Reference reference = unlessPresent(references.get(name));
    Key target = unlessPresent(keys.get(reference.target()));
    List<String> targetColumns =
        unlessPresent(keys.get(name)).targetPositions().stream()
            .map(position -> target.columns().get(position - 1))
            .toList();
    return onColumns(Constraint.Kind.FOREIGN_KEY, name)
        .references(target.table(), targetColumns)
        .onDelete(reference.onDelete())
        .onUpdate(reference.onUpdate());
  }

  record Key(TableName table, List<String> columns, List<Integer> targetPositions) {}

  private record Reference(
      ObjectName target, Constraint.Action onDelete, Constraint.Action onUpdate) {}
}
