package io.schemadrift.sql.migrate;

import io.schemadrift.model.Column;
import io.schemadrift.model.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The columns of a table or the fields of a struct, as a replay changes them. */
final class Fields {
  /** One column or field. */
  static final class Field {
    String key;

    /** Its name in the earlier snapshot, if its data was there. */
    @Nullable String origin;

    boolean renamed;
    boolean placed;
    @Nullable Fields nested;

    private Field(String key) {
      this.key = key;
    }
  }

  private final List<Field> inOrder = new ArrayList<>();
  private final Map<String, Field> byKey = new HashMap<>();

  /** The names that steps have ended, which even an open table then lacks. */
  private final Set<String> ended = new HashSet<>();

  /** Whether it may have others. */
  private final boolean open;

  private Fields(boolean open) {
    this.open = open;
  }

  static Fields of(List<Column> columns, Sides sides) {
    Fields fields = new Fields(columns.isEmpty());
    for (Column column : columns) {
      Field field = fields.add(sides.key(column.name()));
      field.origin = column.name();
      if (column.type().kind() == DataType.Kind.STRUCT) {
        field.nested = of(column.type().members(), sides);
      }
    }
    return fields;
  }

  static Fields named(List<String> keys) {
    Fields fields = new Fields(keys.isEmpty());
    keys.forEach(fields::add);
    return fields;
  }

  List<Field> all() {
    return inOrder;
  }

  /** Each field goes on from its namesake among the others. */
  void continueFrom(Fields others) {
    for (Field other : others.inOrder) {
      Field field = find(other.key);
      if (field != null) {
        field.origin = other.origin;
        field.renamed = other.renamed;
        field.nested = other.nested;
      }
    }
  }

  @Nullable Field get(String key) {
    return byKey.get(key);
  }

  /** The field, which is taken on trust if not all are known. */
  private @Nullable Field find(String key) {
    return open && !byKey.containsKey(key) ? add(key) : byKey.get(key);
  }

  Field add(String key) {
    Field field = new Field(key);
    inOrder.add(field);
    byKey.put(key, field);
    return field;
  }

  boolean remove(String key) {
    ended.add(key);
    return inOrder.remove(byKey.remove(key)) || open;
  }

  /** What holds the last part of a path. */
  Fields holderOf(List<String> path) {
    Fields holder = this;
    for (String key : path.subList(0, path.size() - 1)) {
      Field field = holder.get(key);
      holder = field == null || field.nested == null ? new Fields(true) : field.nested;
    }
    return holder;
  }

  /** Renames all at once, or none if a name is missing or taken. Returns whether it did. */
  boolean rename(Map<String, String> newNames) {
    if (!newNames.keySet().stream().allMatch(key -> find(key) != null)
        || newNames.values().stream()
            .anyMatch(key -> byKey.containsKey(key) && !newNames.containsKey(key))) {
      return false;
    }
    for (Field field : newNames.keySet().stream().map(byKey::remove).toList()) {
      ended.add(field.key);
      field.key = newNames.getOrDefault(field.key, field.key);
      field.renamed = true;
      byKey.put(field.key, field);
    }
    return true;
  }

  /** How these differ from a snapshot's columns. */
  Misfit against(List<Column> columns, Sides sides) {
    int shared = 0;
    Misfit misfit = Misfit.NONE;
    Map<String, Integer> places = new HashMap<>();
    columns.forEach(column -> places.put(sides.key(column.name()), places.size()));
    int last = -1;
    for (Field field : inOrder) {
      Integer place = places.get(field.key);
      if (place == null) {
        continue;
      }
      shared++;
      if (!field.placed && !open) {
        misfit = misfit.plus(new Misfit(0, place < last ? 1 : 0));
        last = place;
      }
      if (field.nested != null) {
        misfit = misfit.plus(field.nested.against(columns.get(place).type().members(), sides));
      }
    }
    long lacking =
        open
            ? ended.stream()
                .filter(key -> places.containsKey(key) && !byKey.containsKey(key))
                .count()
            : columns.size() - shared;
    return misfit.plus(inOrder.size() - shared + (int) lacking);
  }
}
