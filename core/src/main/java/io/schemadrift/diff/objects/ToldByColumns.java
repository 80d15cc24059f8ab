package io.schemadrift.diff.objects;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.match.TablePair;
import io.schemadrift.model.Column;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Generation;
import io.schemadrift.model.ObjectAttribute;
import io.schemadrift.model.ObjectKind;
import io.schemadrift.model.SchemaObject;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.model.sql.SqlToken;
import io.schemadrift.model.sql.SqlTokenizer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Knows which changes of types and sequences the changes of columns have told already. */
final class ToldByColumns {
  private final Map<TableName, Set<ChangeType>> changesByType = new HashMap<>();

  /** DuckDB spells a column's enum out, and does not name it. */
  private final Set<List<String>> changedEnums = new HashSet<>();

  ToldByColumns(List<TablePair> tables, List<Change> changes) {
    Map<TableName, Table> later = new HashMap<>();
    tables.forEach(pair -> later.put(pair.after().name(), pair.after()));
    for (Change change : changes) {
      if (!change.columnPath().isEmpty()) {
        // A field that came, went or changed is a change of the type that holds it.
        ChangeType told =
            change.columnPath().size() > 1 ? ChangeType.COLUMN_TYPE_CHANGED : change.type();
        change
            .table()
            .map(later::get)
            .flatMap(table -> table.findColumn(change.columnPath().get(0)))
            .ifPresent(column -> note(column.type(), told));
      }
    }
  }

  private void note(DataType type, ChangeType told) {
    nameIn(type.spelling())
        .ifPresent(name -> changesByType.computeIfAbsent(name, key -> new HashSet<>()).add(told));
    if (told == ChangeType.COLUMN_TYPE_CHANGED && nameIn(type.spelling()).isEmpty()) {
      changedEnums.add(type.labels());
    }
    type.base().ifPresent(base -> note(base, told));
    type.members().forEach(member -> note(member.type(), told));
  }

  boolean tell(SchemaObject type, ObjectAttribute attribute) {
    if (attribute == ObjectAttribute.LABELS
        && !type.values(attribute).isEmpty()
        && changedEnums.contains(type.values(attribute))) {
      return true;
    }
    Set<ChangeType> told =
        changesByType.getOrDefault(TableName.of(type.schema(), type.name()), Set.of());
    return type.kind() == ObjectKind.TYPE
        && told.contains(
            switch (attribute) {
              case DEFAULTS -> ChangeType.COLUMN_DEFAULT_CHANGED;
              case REQUIRED -> ChangeType.COLUMN_NULLABILITY_CHANGED;
              default -> ChangeType.COLUMN_TYPE_CHANGED;
            });
  }

  /** The sequences that are part of a serial column there, and so are not among the objects. */
  static Set<TableName> serialSequences(Snapshot snapshot) {
    return snapshot.tables().stream()
        .flatMap(table -> table.columns().stream())
        .filter(ToldByColumns::isSerial)
        .flatMap(column -> column.defaultValue().value().stream())
        .flatMap(sql -> SqlTokenizer.tokenize(sql).stream())
        .filter(token -> token.kind() == SqlToken.Kind.STRING)
        .flatMap(name -> nameIn(name.text()).stream())
        .collect(Collectors.toSet());
  }

  private static boolean isSerial(Column column) {
    return column
        .generation()
        .value()
        .filter(how -> how.kind() == Generation.Kind.SERIAL)
        .isPresent();
  }

  /** The name with its schema that a text starts with. */
  static Optional<TableName> nameIn(String sql) {
    List<SqlToken> tokens = SqlTokenizer.tokenize(sql);
    return tokens.size() > 2 && tokens.get(1).is(".")
        ? Optional.of(TableName.of(tokens.get(0).text(), tokens.get(2).text()))
        : Optional.empty();
  }
}
