package io.schemadrift.expect.fields;

import io.schemadrift.expect.ExpectedField;
import io.schemadrift.expect.ExpectedField.Presence;
import io.schemadrift.model.Table;
import io.schemadrift.model.names.Names;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Which of a table's fields each declared field stands for. None stands for two declared ones. */
final class FieldBinding {
  private final FieldLookup lookup;
  private final Map<ExpectedField, List<TableField>> bound = new HashMap<>();
  private final Set<TableField> taken = new HashSet<>();

  /** The structs, arrays and maps that the contract names a part of. */
  private final Set<TableField> entered = new HashSet<>();

  /**
   * The folded paths below which nothing is missed: absent and optional, JSON, or never sampled.
   */
  private final Set<String> excusing = new HashSet<>();

  FieldBinding(List<ExpectedField> declared, Table table) {
    lookup = new FieldLookup(table);
    for (ExpectedField field : declared) {
      if (field.presence() != Presence.FORBIDDEN) {
        lookup.exactly(field.name()).ifPresent(found -> bind(field, List.of(found)));
      }
    }
    declared.stream().filter(field -> !bound.containsKey(field)).forEach(this::bindInAnyCase);
    declared.stream().filter(field -> field.presence() != Presence.FORBIDDEN).forEach(this::enter);
    declared.stream()
        .filter(this::hidesItsParts)
        .forEach(field -> excusing.add(Names.fold(field.name())));
    lookup.all().stream()
        .filter(SampledFields::isEmpty)
        .forEach(field -> excusing.add(Names.fold(field.path())));
  }

  private boolean hidesItsParts(ExpectedField field) {
    return of(field).isEmpty()
        ? field.presence() == Presence.OPTIONAL
        : new TypeDemand(field).isMetAsAWhole(of(field).get(0).column().type());
  }

  private void bindInAnyCase(ExpectedField field) {
    List<TableField> alike = lookup.inAnyCase(field.name());
    if (alike.isEmpty()) {
      alike = lookup.exactly(field.name()).stream().toList();
    }
    // Case twins are no answer to a required field, but each of them could be one that is not.
    if (alike.size() == 1 || field.presence() != Presence.REQUIRED) {
      bind(field, alike.stream().filter(found -> !taken.contains(found)).toList());
    }
  }

  private void bind(ExpectedField field, List<TableField> found) {
    bound.put(field, found);
    taken.addAll(found);
  }

  private void enter(ExpectedField field) {
    for (TableField found : of(field)) {
      for (TableField outer = found.parent(); outer != null; outer = outer.parent()) {
        entered.add(outer);
      }
    }
    if (of(field).isEmpty()) {
      String name = field.name();
      for (int dot = name.indexOf('.'); dot != -1; dot = name.indexOf('.', dot + 1)) {
        entered.addAll(lookup.inAnyCase(name.substring(0, dot)));
      }
    }
  }

  FieldLookup lookup() {
    return lookup;
  }

  /** What the field stands for. Only one that is not required can stand for several. */
  List<TableField> of(ExpectedField field) {
    return bound.getOrDefault(field, List.of());
  }

  boolean isMissing(ExpectedField field) {
    return field.presence() == Presence.REQUIRED
        && of(field).isEmpty()
        && !TableField.isBelowAny(field.name(), excusing);
  }

  /** The fields that the contract does not speak of, at any depth. */
  List<TableField> unclaimed() {
    return lookup.all().stream()
        .filter(field -> field.isNamed() && !taken.contains(field) && !entered.contains(field))
        .toList();
  }

  /** Those of the {@link #unclaimed} fields that are columns, or stand beside a declared field. */
  List<TableField> undeclared() {
    return unclaimed().stream()
        .filter(field -> field.parent() == null || entered.contains(field.parent()))
        .toList();
  }
}
