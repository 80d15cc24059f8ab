package io.schemadrift.expect;

import io.schemadrift.expect.fields.ContractCheck;
import io.schemadrift.expect.gate.TableUse;
import io.schemadrift.expect.mismatch.Mismatches;
import io.schemadrift.expect.mismatch.Wording;
import io.schemadrift.model.Column;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.Constraint.Kind;
import io.schemadrift.model.Index;
import io.schemadrift.model.Table;
import io.schemadrift.text.Printable;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Assertions on a table. A column is named as an {@link ExpectedField} is. An assertion on what the
 * source could not read fails.
 */
public final class TableAssert {
  private final Table actual;
  private final Mismatches mismatches;

  TableAssert(Table actual, Mismatches mismatches) {
    this.actual = actual;
    this.mismatches = mismatches;
  }

  /** Runs all these assertions, and then fails with every mismatch that they found. */
  public TableAssert satisfies(Consumer<TableAssert> assertions) {
    mismatches.gather(() -> assertions.accept(this));
    return this;
  }

  /** Asserts that the table keeps a contract. */
  public TableAssert matches(ExpectedSchema contract) {
    if (contract.asksNothing()) {
      return fail("The contract asks for nothing");
    }
    return satisfies(self -> contract.violations(actual).forEach(this::fail));
  }

  /** Asserts that there is such a column. */
  public TableAssert hasColumn(String name) {
    return keeps(ExpectedField.required(name));
  }

  /** Asserts that there is such a column, with a type of this family. */
  public TableAssert hasColumn(String name, FieldType type) {
    return keeps(ExpectedField.required(name).ofType(type));
  }

  /** Asserts that there is such a column, with this SQL type, such as {@code varchar(20)}. */
  public TableAssert hasColumn(String name, String exactType) {
    return keeps(ExpectedField.required(name).ofExactType(exactType));
  }

  /** Asserts that there is such a column, and that it allows null. */
  public TableAssert hasNullableColumn(String name) {
    return keeps(ExpectedField.required(name).nullable(true));
  }

  /** Asserts that there is such a column, and that it refuses null. */
  public TableAssert hasNotNullColumn(String name) {
    return keeps(ExpectedField.required(name).nullable(false));
  }

  /** Asserts that no column has this name in any letter case. */
  public TableAssert hasNoColumn(String name) {
    return keeps(ExpectedField.forbidden(name));
  }

  /** Asserts that the primary key has exactly these columns, in this order. */
  public TableAssert hasPrimaryKey(String... columns) {
    return matches(ExpectedSchema.builder().primaryKey(columns).build());
  }

  /**
   * Asserts that a primary key, a unique key or a unique index without a condition has exactly
   * these columns, in any order.
   */
  public TableAssert hasUniqueKey(String... columns) {
    List<String> wanted = stored(columns).stream().sorted().toList();
    Stream<Index> unique =
        actual.indexes().stream().filter(index -> index.isUnique() && index.predicate().isEmpty());
    return keysAnd(unique).anyMatch(key -> key.stream().sorted().toList().equals(wanted))
        ? this
        : lacks("unique key " + List.of(columns), actual.knowsConstraints(Kind.UNIQUE));
  }

  /** Asserts that an index, or a key that has one, has exactly these columns, in this order. */
  public TableAssert hasIndex(String... columns) {
    return keysAnd(actual.indexes().stream()).anyMatch(stored(columns)::equals)
        ? this
        : lacks("index " + List.of(columns), actual.knowsIndexes());
  }

  /** Asserts that a foreign key of exactly these columns, in this order, refers to that table. */
  public TableAssert hasForeignKey(List<String> columns, String referencedTable) {
    List<String> wanted = ContractCheck.storedNames(actual, columns);
    for (Constraint key : actual.constraints()) {
      if (key.referencedTable().filter(name -> TableUse.names(referencedTable, name)).isPresent()
          && ContractCheck.storedNames(actual, key.columns()).equals(wanted)) {
        return this;
      }
    }
    return lacks(
        "foreign key " + columns + " to " + referencedTable,
        actual.knowsConstraints(Kind.FOREIGN_KEY));
  }

  private TableAssert keeps(ExpectedField field) {
    for (Violation violation : ExpectedSchema.builder().field(field).build().violations(actual)) {
      if (violation.kind() == Violation.Kind.MISSING_FIELD) {
        String hint = violation.suggestion().map(name -> ". Is it now " + name + "?").orElse("");
        fail("There is no column " + field.name() + hint + nearest(violation));
      } else {
        fail(violation);
      }
    }
    return this;
  }

  private List<String> stored(String[] columns) {
    return ContractCheck.storedNames(actual, List.of(columns));
  }

  private Stream<List<String>> keysAnd(Stream<Index> indexes) {
    return Stream.concat(
            actual.constraints().stream()
                .filter(key -> key.kind() == Kind.PRIMARY_KEY || key.kind() == Kind.UNIQUE)
                .map(Constraint::columns),
            indexes.map(index -> index.keys().stream().map(Index.Key::text).toList()))
        .map(names -> ContractCheck.storedNames(actual, names));
  }

  private TableAssert lacks(String what, boolean known) {
    if (!known) {
      return fail("The source does not say whether it has the " + what);
    }
    String has =
        Stream.concat(
                actual.constraints().stream().filter(key -> !key.columns().isEmpty()),
                actual.indexes().stream())
            .map(Object::toString)
            .collect(Collectors.joining("; "));
    return fail("There is no " + what + ". It has " + (has.isEmpty() ? "no key or index" : has));
  }

  private void fail(Violation violation) {
    fail(violation.message() + nearest(violation));
  }

  private String nearest(Violation violation) {
    boolean lost =
        violation.kind() == Violation.Kind.MISSING_FIELD && violation.suggestion().isEmpty();
    List<String> columns = actual.columns().stream().map(Column::name).toList();
    return lost ? Wording.nearest(violation.field().orElseThrow(), columns) : "";
  }

  private TableAssert fail(String message) {
    mismatches.report(Printable.line(actual.name() + ": " + message));
    return this;
  }
}
