package io.schemadrift.expect;

import static io.schemadrift.expect.fields.KeyLookup.does;

import io.schemadrift.diff.rules.Keys;
import io.schemadrift.diff.sql.DefaultValue;
import io.schemadrift.expect.fields.KeyLookup;
import io.schemadrift.expect.gate.TableUse;
import io.schemadrift.expect.mismatch.IndexCover;
import io.schemadrift.expect.mismatch.Listing;
import io.schemadrift.expect.mismatch.Mismatch;
import io.schemadrift.expect.mismatch.Mismatches;
import io.schemadrift.expect.mismatch.SqlMatch;
import io.schemadrift.expect.mismatch.Wording;
import io.schemadrift.model.Column;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.Constraint.Action;
import io.schemadrift.model.Constraint.Kind;
import io.schemadrift.model.Table;
import io.schemadrift.text.Printable;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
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
    return satisfies(
        self ->
            contract
                .violations(actual)
                .forEach(one -> fail(one.message() + nearest(one), contract)));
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

  /** Asserts that these are all the columns, in any order. */
  public TableAssert hasOnlyColumns(String... names) {
    ExpectedSchema.Builder contract = ExpectedSchema.builder().allowOtherFields(false);
    List.of(names).forEach(contract::field);
    return matches(contract.build());
  }

  /** Asserts that the column has a default, other than null. */
  public TableAssert hasDefault(String column) {
    return hasDefault(column, "a default", found -> DefaultValue.of(found).isPresent());
  }

  /**
   * Asserts that the column has this default, given as SQL: {@code 0}, {@code 'new'} or {@code
   * now()}. The casts and parentheses that an engine adds do not count.
   */
  public TableAssert hasDefault(String column, String sql) {
    return hasDefault(
        column, "the default " + sql, found -> SqlMatch.isDefault(actual, found, sql));
  }

  private TableAssert hasDefault(String name, String wanted, Predicate<Column> test) {
    Column column = actual.findColumn(name).orElse(null);
    if (column == null) {
      return satisfies(self -> hasColumn(name));
    }
    if (!column.defaultValue().isKnown()) {
      return fail("The source does not say whether " + name + " has " + wanted);
    }
    String has = column.defaultValue().value().map(sql -> "the default " + sql).orElse("none");
    return test.test(column)
        ? this
        : fail(
            "The column %s should have %s, but has %s".formatted(name, wanted, has), wanted, has);
  }

  /**
   * Asserts that a check in force has this name, or this condition, such as {@code qty > 0}. The
   * casts, quotes and parentheses that an engine adds do not count.
   */
  public TableAssert hasCheck(String nameOrCondition) {
    List<Constraint> checks =
        actual.constraints().stream().filter(one -> one.kind() == Kind.CHECK).toList();
    for (Constraint check : checks) {
      if (Keys.isEnforced(check)
          && (check.name().filter(nameOrCondition::equalsIgnoreCase).isPresent()
              || SqlMatch.sameCondition(
                  actual, nameOrCondition, check.expression().orElseThrow()))) {
        return this;
      }
    }
    return lacks(
        "check " + nameOrCondition, actual.knowsConstraints(Kind.CHECK), checks, "no check");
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
    return new KeyLookup(actual).hasUniqueKey(List.of(columns))
        ? this
        : lacks("unique key " + List.of(columns), actual.knowsConstraints(Kind.UNIQUE));
  }

  /**
   * Asserts that an index, or a key that has one, has exactly these columns, in this order. It may
   * be partial. To ask whether a search is fast, use {@link #hasIndexServing}.
   */
  public TableAssert hasIndex(String... columns) {
    return new KeyLookup(actual).hasIndex(List.of(columns))
        ? this
        : lacks("index " + List.of(columns), actual.knowsIndexes());
  }

  /**
   * Asserts that a search for values of these columns is served by an index: a key, or an index
   * that is not partial, starts with them, in any order.
   */
  public TableAssert hasIndexServing(String column, String... more) {
    List<String> columns = Stream.concat(Stream.of(column), Stream.of(more)).toList();
    return IndexCover.serves(actual, columns)
        ? this
        : lacks("index that serves " + columns, actual.knowsIndexes());
  }

  /** Asserts that a foreign key of exactly these columns, in this order, refers to that table. */
  public TableAssert hasForeignKey(List<String> columns, String referencedTable) {
    return hasForeignKey(columns, referencedTable, "", key -> true);
  }

  /**
   * Asserts that there is such a foreign key, which does this on delete. {@code NO_ACTION} and
   * {@code RESTRICT} count as one, since some engines store the one as the other.
   */
  public TableAssert hasForeignKey(List<String> columns, String referencedTable, Action onDelete) {
    return hasForeignKey(
        columns, referencedTable, " on delete " + onDelete, key -> does(key.onDelete(), onDelete));
  }

  /** Asserts that there is such a foreign key, which does this on delete and that on update. */
  public TableAssert hasForeignKey(
      List<String> columns, String referencedTable, Action onDelete, Action onUpdate) {
    return hasForeignKey(
        columns,
        referencedTable,
        " on delete " + onDelete + " on update " + onUpdate,
        key -> does(key.onDelete(), onDelete) && does(key.onUpdate(), onUpdate));
  }

  private TableAssert hasForeignKey(
      List<String> columns, String referencedTable, String actions, Predicate<Constraint> acts) {
    return new KeyLookup(actual)
            .foreignKeys(columns)
            .filter(acts)
            .flatMap(key -> key.referencedTable().stream())
            .anyMatch(name -> TableUse.names(referencedTable, name))
        ? this
        : lacks(
            "foreign key " + columns + " to " + referencedTable + actions,
            actual.knowsConstraints(Kind.FOREIGN_KEY));
  }

  private TableAssert keeps(ExpectedField field) {
    ExpectedSchema contract = ExpectedSchema.builder().field(field).build();
    for (Violation violation : contract.violations(actual)) {
      if (violation.kind() == Violation.Kind.MISSING_FIELD) {
        String hint = violation.suggestion().map(name -> ". Is it now " + name + "?").orElse("");
        fail("There is no column " + field.name() + hint + nearest(violation), contract);
      } else {
        fail(violation.message(), contract);
      }
    }
    return this;
  }

  private TableAssert lacks(String what, boolean known) {
    List<Object> keys =
        Stream.<Object>concat(
                actual.constraints().stream().filter(key -> !key.columns().isEmpty()),
                actual.indexes().stream())
            .toList();
    return lacks(what, known, keys, "no key or index");
  }

  private TableAssert lacks(String what, boolean known, List<?> others, String none) {
    if (!known) {
      return fail("The source does not say whether it has the " + what);
    }
    String has =
        others.isEmpty()
            ? none
            : others.stream().map(Object::toString).collect(Collectors.joining("; "));
    return fail("There is no " + what + ". It has " + has, what, has);
  }

  private void fail(String message, ExpectedSchema contract) {
    fail(message, Listing.lines(contract.fields()), Listing.lines(actual.columns()));
  }

  private String nearest(Violation violation) {
    boolean lost =
        violation.kind() == Violation.Kind.MISSING_FIELD && violation.suggestion().isEmpty();
    List<String> columns = actual.columns().stream().map(Column::name).toList();
    return lost ? Wording.nearest(violation.field().orElseThrow(), columns) : "";
  }

  private TableAssert fail(String message) {
    return fail(message, "", "");
  }

  private TableAssert fail(String message, String expected, String found) {
    mismatches.report(
        new Mismatch(Printable.line(actual.name() + ": " + message), expected, found));
    return this;
  }
}
