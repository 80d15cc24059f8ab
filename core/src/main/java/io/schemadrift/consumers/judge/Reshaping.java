package io.schemadrift.consumers.judge;

import io.schemadrift.consumers.judge.Effect.Kind;
import io.schemadrift.model.Column;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Works out a table's columns after the effects on it. */
final class Reshaping {
  private Reshaping() {}

  static Table apply(Table table, List<Effect> effects) {
    List<Effect> ofColumns = effects.stream().filter(effect -> !effect.path().isEmpty()).toList();
    return ofColumns.isEmpty() || !table.knowsColumns()
        ? table
        : table.toBuilder().columns(apply(table.columns(), ofColumns, 0)).build();
  }

  private static List<Column> apply(List<Column> columns, List<Effect> effects, int depth) {
    List<Column> result = new ArrayList<>();
    for (Column column : columns) {
      List<Effect> within =
          effects.stream().filter(e -> e.path().get(depth).equals(column.name())).toList();
      List<Effect> own = within.stream().filter(e -> e.path().size() == depth + 1).toList();
      if (own.stream().noneMatch(e -> e.kind() == Kind.REMOVED || e.kind() == Kind.MOVED)) {
        result.add(changed(column, own, within, depth));
      }
    }
    Set<String> names = new HashSet<>();
    result.removeIf(column -> !names.add(column.name()));
    effects.stream()
        .filter(e -> e.path().size() == depth + 1)
        .filter(e -> e.kind() == Kind.ADDED || e.kind() == Kind.MOVED)
        .sorted(Comparator.comparingInt(Effect::position))
        .forEach(
            effect -> {
              Column column = effect.after();
              if (column != null && names.add(column.name())) {
                int place = effect.position() == 0 ? result.size() : effect.position() - 1;
                result.add(Math.min(place, result.size()), column);
              }
            });
    return result;
  }

  private static Column changed(Column column, List<Effect> own, List<Effect> within, int depth) {
    Column result = column;
    for (Effect effect : own) {
      if (effect.after() != null && effect.kind() != Kind.ADDED) {
        if (effect.kind() == Kind.RENAMED) {
          return effect.after();
        }
        result = effect.after().toBuilder().name(column.name()).build();
      }
    }
    if (!own.isEmpty() || within.isEmpty()) {
      return result;
    }
    DataType type = column.type();
    List<Column> members = apply(type.members(), within, depth + 1);
    DataType.Builder rebuilt = type.toBuilder();
    switch (type.kind()) {
      case ARRAY -> members.forEach(element -> rebuilt.element(element.type()));
      case MAP -> rebuilt.entries(members.get(0), members.get(1));
      default -> rebuilt.fields(members);
    }
    return column.toBuilder().type(rebuilt.build()).build();
  }
}
