package io.schemadrift.jdbc.generic;

import io.schemadrift.model.Constraint;
import io.schemadrift.model.Index;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads primary and foreign keys, for which JDBC has only calls about one table. */
final class Keys {
  private static final List<String> PRIMARY_KEY_LABELS =
      List.of("TABLE_CAT", "TABLE_SCHEM", "TABLE_NAME", "COLUMN_NAME", "KEY_SEQ", "PK_NAME");
  private static final List<String> FOREIGN_KEY_LABELS =
      List.of(
          "PKTABLE_CAT",
          "PKTABLE_SCHEM",
          "PKTABLE_NAME",
          "PKCOLUMN_NAME",
          "FKTABLE_CAT",
          "FKTABLE_SCHEM",
          "FKTABLE_NAME",
          "FKCOLUMN_NAME",
          "KEY_SEQ",
          "UPDATE_RULE",
          "DELETE_RULE",
          "FK_NAME");

  private static final Map<Integer, Constraint.Action> ACTIONS =
      Map.of(
          DatabaseMetaData.importedKeyCascade, Constraint.Action.CASCADE,
          DatabaseMetaData.importedKeyRestrict, Constraint.Action.RESTRICT,
          DatabaseMetaData.importedKeySetNull, Constraint.Action.SET_NULL,
          DatabaseMetaData.importedKeySetDefault, Constraint.Action.SET_DEFAULT,
          DatabaseMetaData.importedKeyNoAction, Constraint.Action.NO_ACTION);

  private final MetaData metaData;
  private final ListedTable table;
  private final List<Constraint> found = new ArrayList<>();

  Keys(MetaData metaData, ListedTable table) {
    this.metaData = metaData;
    this.table = table;
  }

  void read() throws SQLException {
    boolean primaryKeyKnown = readPrimaryKey();
    boolean foreignKeysKnown = readForeignKeys();
    Table.Builder builder =
        table
            .draft()
            .builder()
            .constraints(found)
            .unknownConstraints(Constraint.Kind.CHECK)
            .unknownConstraints(Constraint.Kind.EXCLUSION);
    if (!primaryKeyKnown) {
      builder.unknownConstraints(Constraint.Kind.PRIMARY_KEY);
    }
    if (!foreignKeysKnown) {
      builder.unknownConstraints(Constraint.Kind.FOREIGN_KEY);
    }
    Optional<List<Index>> indexes = Indexes.read(metaData, table, found);
    // The index of a key that is unknown would pass for one of the user's.
    boolean uniqueKnown = indexes.isPresent() && primaryKeyKnown;
    for (Index index : indexes.orElse(List.of())) {
      Optional<Constraint> unique = Indexes.asUniqueKey(index);
      if (unique.isEmpty()) {
        builder.index(index);
      } else if (uniqueKnown) {
        builder.constraint(unique.get());
      }
    }
    if (!uniqueKnown) {
      builder.unknownConstraints(Constraint.Kind.UNIQUE);
    }
    if (!uniqueKnown || !foreignKeysKnown) {
      builder.unknownIndexes();
    }
  }

  private boolean readPrimaryKey() throws SQLException {
    Map<String, Row> columns = new LinkedHashMap<>();
    boolean known =
        metaData.forEach(
            driver -> driver.getPrimaryKeys(metaData.catalog(), table.schema(), table.name()),
            PRIMARY_KEY_LABELS,
            row -> {
              if (table.owns(row, "TABLE", metaData)) {
                columns.putIfAbsent(row.required("COLUMN_NAME"), row);
              }
            });
    // Rows come by name, so only KEY_SEQ gives the order.
    if (columns.size() > 1 && columns.values().stream().anyMatch(row -> !row.has("KEY_SEQ"))) {
      return false;
    }
    if (known && !columns.isEmpty()) {
      found.add(
          Constraint.builder(Constraint.Kind.PRIMARY_KEY)
              .name(columns.values().iterator().next().text("PK_NAME"))
              .columns(
                  columns.entrySet().stream()
                      .sorted(Comparator.comparingLong(key -> key.getValue().number("KEY_SEQ", 0)))
                      .map(Map.Entry::getKey)
                      .toList())
              .build());
    }
    return known;
  }

  private boolean readForeignKeys() throws SQLException {
    List<ForeignKey> keys = new ArrayList<>();
    boolean known =
        metaData.forEach(
            driver -> driver.getImportedKeys(metaData.catalog(), table.schema(), table.name()),
            FOREIGN_KEY_LABELS,
            row -> {
              if (table.owns(row, "FKTABLE", metaData)) {
                addForeignKeyColumn(keys, row);
              }
            });
    if (known) {
      keys.stream().map(ForeignKey::build).distinct().forEach(found::add);
    }
    return known;
  }

  private void addForeignKeyColumn(List<ForeignKey> keys, Row row) throws SQLException {
    String targetSchema = row.text(metaData.isSchemaless() ? "PKTABLE_CAT" : "PKTABLE_SCHEM");
    TableName target =
        TableName.of(
            Objects.requireNonNullElse(targetSchema, table.draft().name().schema()),
            row.required("PKTABLE_NAME"));
    String column = row.required("FKCOLUMN_NAME");
    int position = Integer.parseInt(row.required("KEY_SEQ").strip());
    String name = row.text("FK_NAME");
    // Rows come by target and position, so two nameless keys to one table are interleaved.
    ForeignKey key =
        keys.stream()
            .filter(k -> Objects.equals(k.name(), name) && k.target().equals(target))
            .filter(k -> name != null || !k.columns().containsKey(position))
            .findFirst()
            .orElse(null);
    if (key == null) {
      Constraint.Builder builder = Constraint.builder(Constraint.Kind.FOREIGN_KEY).name(name);
      action(row, "DELETE_RULE").ifPresent(builder::onDelete);
      action(row, "UPDATE_RULE").ifPresent(builder::onUpdate);
      key = new ForeignKey(name, target, builder, new TreeMap<>(), new TreeMap<>());
      keys.add(key);
    }
    key.columns().put(position, column);
    String targetColumn = row.text("PKCOLUMN_NAME");
    if (targetColumn != null) {
      key.targetColumns().put(position, targetColumn);
    }
  }

  private static Optional<Constraint.Action> action(Row row, String label) {
    return Optional.ofNullable(ACTIONS.get((int) row.number(label, -1)));
  }

  private record ForeignKey(
      @Nullable String name,
      TableName target,
      Constraint.Builder builder,
      SortedMap<Integer, String> columns,
      SortedMap<Integer, String> targetColumns) {
    Constraint build() {
      boolean whole = targetColumns.size() == columns.size();
      return builder
          .columns(List.copyOf(columns.values()))
          .references(target, whole ? List.copyOf(targetColumns.values()) : List.of())
          .build();
    }
  }
}
