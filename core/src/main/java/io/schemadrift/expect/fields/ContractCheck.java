package io.schemadrift.expect.fields;

import static io.schemadrift.expect.mismatch.Wording.bracketed;

import io.schemadrift.expect.ExpectedField;
import io.schemadrift.expect.ExpectedField.Presence;
import io.schemadrift.expect.ExpectedSchema;
import io.schemadrift.expect.FieldType;
import io.schemadrift.expect.Violation.Kind;
import io.schemadrift.expect.mismatch.Wording;
import io.schemadrift.model.Column;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Index;
import io.schemadrift.model.Nullability;
import io.schemadrift.model.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Holds one table to one contract. */
public final class ContractCheck {
  private final Table table;
  private final boolean keepsLengths;
  private final FieldBinding binding;
  private final List<Finding> violations = new ArrayList<>();

  private ContractCheck(ExpectedSchema contract, Table table, boolean keepsLengths) {
    this.keepsLengths = keepsLengths;
    this.table = table;
    binding = new FieldBinding(contract.fields(), table);
  }

  /** The engine is the table's, or empty if that is not known. */
  public static List<Finding> violations(ExpectedSchema contract, Table table, String engine) {
    ContractCheck check = new ContractCheck(contract, table, !engine.equals("duckdb"));
    if (table.knowsColumns()) {
      check.run(contract);
    } else {
      check.ofTable(Kind.UNKNOWN_COLUMNS, "The columns could not be read, so nothing was checked");
    }
    return check.violations.stream().sorted(Comparator.comparing(Finding::kind)).toList();
  }

  /** Whether the table declares nothing but names and types, as one that a query made. */
  private boolean looksDerived() {
    return table.kind().isView()
        || (table.constraints().isEmpty()
            && table.columns().stream()
                .noneMatch(
                    column ->
                        column.nullability() == Nullability.REQUIRED
                            || column.defaultValue().value().isPresent()));
  }

  private void run(ExpectedSchema contract) {
    boolean showsNullability = !(contract.mayBeDerived() && looksDerived());
    List<ExpectedField> missing = contract.fields().stream().filter(binding::isMissing).toList();
    LikelyName guesses = new LikelyName(missing.isEmpty() ? List.of() : binding.unclaimed());
    for (int i = 0; i < missing.size(); i++) {
      missing(missing.get(i), guesses.of(missing.get(i), (double) i / missing.size()));
    }
    for (ExpectedField field : contract.fields()) {
      for (TableField found : binding.of(field)) {
        if (field.presence() == Presence.FORBIDDEN) {
          present(Kind.FORBIDDEN_FIELD, "forbidden", found);
        }
        checkType(field, found.column());
        if (showsNullability) {
          checkNullability(field, SampledFields.nullability(found, field.nullability()));
        }
      }
    }
    if (!contract.allowsOtherFields()) {
      binding.undeclared().forEach(found -> present(Kind.UNEXPECTED_FIELD, "unexpected", found));
    }
    if (contract.requiresOrder()) {
      checkOrder(contract.fields());
    }
    if (!contract.primaryKey().isEmpty()) {
      checkPrimaryKey(contract.primaryKey());
    }
    contract.uniqueKeys().forEach(this::checkUniqueKey);
  }

  private void missing(ExpectedField field, Optional<TableField> guess) {
    String name = field.name();
    String message = "The required field [" + name + "] is not present";
    List<String> twins = paths(binding.lookup().inAnyCase(name));
    String suggestion = null;
    if (twins.size() > 1) {
      message += ". " + bracketed(twins) + " differ only in case: name one of them exactly";
    } else {
      suggestion = guess.map(binding.lookup()::nameOf).orElse(null);
      message += suggestion == null ? "" : ". Is it now [" + suggestion + "]?";
    }
    violations.add(new Finding(Kind.MISSING_FIELD, name, message, name, suggestion));
  }

  private void present(Kind kind, String adjective, TableField found) {
    String name = binding.lookup().nameOf(found);
    String message = "The " + adjective + " field [" + name + "] is present";
    violations.add(new Finding(kind, name, message, name, null));
  }

  private void checkType(ExpectedField field, Column column) {
    DataType actual = column.type();
    TypeDemand demand =
        keepsLengths ? new TypeDemand(field) : new TypeDemand(field).withoutLengths();
    if (demand.accepts(column)) {
      if (!demand.acceptsLabels(actual) || !demand.acceptsLength(actual)) {
        differs(
            Kind.WRONG_TYPE,
            field,
            demand.toString(),
            actual.toString(),
            labelsOrType(field, actual));
      }
      return;
    }
    FieldType family = FieldType.of(actual);
    boolean byFamily = field.type().isPresent() && family != FieldType.OTHER;
    String loaded = byFamily ? family.toString() : actual.toString();
    String inFull = byFamily ? loaded + ": " + actual : loaded;
    differs(Kind.WRONG_TYPE, field, demand.toString(), loaded, "is " + inFull);
  }

  private static String labelsOrType(ExpectedField field, DataType actual) {
    if (field.labels().isEmpty() || !TypeDemand.hasLabels(actual)) {
      return "is " + actual;
    }
    if (actual.labels().isEmpty()) {
      return "the source does not say which labels it has";
    }
    List<String> lacking = without(field.labels(), actual.labels());
    List<String> extra = without(actual.labels(), field.labels());
    return (lacking.isEmpty() ? "" : "lacks " + lacking + (extra.isEmpty() ? "" : " and "))
        + (extra.isEmpty() ? "" : "also has " + extra);
  }

  /** The labels that are not among the others, in their order. */
  public static List<String> without(List<String> labels, List<String> others) {
    Set<String> unwanted = Set.copyOf(others);
    return labels.stream().filter(label -> !unwanted.contains(label)).toList();
  }

  private void checkNullability(ExpectedField field, Nullability actual) {
    if (field.nullability() != Nullability.UNKNOWN && field.nullability() != actual) {
      String loaded = Wording.of(actual);
      String inFull =
          actual == Nullability.UNKNOWN ? "the source does not say whether it is" : "is " + loaded;
      differs(Kind.WRONG_NULLABILITY, field, Wording.of(field.nullability()), loaded, inFull);
    }
  }

  private void differs(
      Kind kind, ExpectedField field, String expected, String loaded, String inFull) {
    String name = field.name();
    String message = "The field [" + name + "] should be " + expected + ", but " + inFull;
    String brief = name + "(expected:" + expected + ",loaded:" + loaded + ")";
    violations.add(new Finding(kind, name, message, brief, null));
  }

  private void checkOrder(List<ExpectedField> fields) {
    Map<Optional<TableField>, List<TableField>> siblings = new LinkedHashMap<>();
    for (ExpectedField field : fields) {
      if (field.presence() != Presence.FORBIDDEN) {
        for (TableField found : binding.of(field)) {
          siblings
              .computeIfAbsent(Optional.ofNullable(found.parent()), parent -> new ArrayList<>())
              .add(found);
        }
      }
    }
    for (List<TableField> expected : siblings.values()) {
      List<TableField> actual =
          expected.stream().sorted(Comparator.comparingInt(TableField::position)).toList();
      if (!actual.equals(expected)) {
        ofTable(
            Kind.WRONG_ORDER,
            "The fields should be in the order %s, but are in the order %s"
                .formatted(bracketed(paths(expected)), bracketed(paths(actual))));
      }
    }
  }

  private void checkPrimaryKey(List<String> expected) {
    Optional<List<String>> actual = table.primaryKey().map(Constraint::columns);
    if (actual.isEmpty()
        || !storedNames(table, actual.get()).equals(storedNames(table, expected))) {
      String none =
          table.knowsConstraints(Constraint.Kind.PRIMARY_KEY)
              ? "there is none"
              : "the source does not say what it is";
      ofTable(
          Kind.WRONG_PRIMARY_KEY,
          "The primary key should be %s, but %s"
              .formatted(bracketed(expected), actual.map(key -> "is " + key).orElse(none)));
    }
  }

  private void checkUniqueKey(List<String> expected) {
    List<String> columns = storedNames(table, expected);
    if (uniqueKeys(table).noneMatch(columns::containsAll)) {
      ofTable(
          Kind.MISSING_UNIQUE_KEY,
          "There should be a unique key on %s, but %s"
              .formatted(
                  bracketed(expected),
                  table.knowsConstraints(Constraint.Kind.UNIQUE)
                      ? "there is none"
                      : "the source does not say which keys there are"));
    }
  }

  /** The columns of each key and index that holds for every row. */
  static Stream<List<String>> uniqueKeys(Table table) {
    Set<Constraint.Kind> keys = Set.of(Constraint.Kind.PRIMARY_KEY, Constraint.Kind.UNIQUE);
    return Stream.concat(
        table.constraints().stream()
            .filter(constraint -> keys.contains(constraint.kind()))
            .map(Constraint::columns),
        table.indexes().stream()
            .filter(index -> index.isUnique() && index.predicate().isEmpty())
            .map(Index::keys)
            .filter(parts -> parts.stream().noneMatch(Index.Key::isExpression))
            .map(parts -> parts.stream().map(Index.Key::text).toList()));
  }

  /** The names as the table stores them. One that it lacks stays as it is. */
  public static List<String> storedNames(Table table, List<String> names) {
    return names.stream()
        .map(name -> table.findColumn(name).map(Column::name).orElse(name))
        .toList();
  }

  private void ofTable(Kind kind, String message) {
    violations.add(new Finding(kind, null, message, message, null));
  }

  private static List<String> paths(List<TableField> fields) {
    return fields.stream().map(TableField::path).toList();
  }
}
