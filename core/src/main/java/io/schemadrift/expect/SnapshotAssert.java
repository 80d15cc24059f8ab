package io.schemadrift.expect;

import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Differ;
import io.schemadrift.expect.gate.TableUse;
import io.schemadrift.expect.golden.GoldenFile;
import io.schemadrift.expect.mismatch.Mismatches;
import io.schemadrift.expect.mismatch.ObjectLookup;
import io.schemadrift.expect.mismatch.SnapshotMatch;
import io.schemadrift.expect.mismatch.TableList;
import io.schemadrift.expect.mismatch.Wording;
import io.schemadrift.expect.support.SchemaSupport;
import io.schemadrift.model.ObjectKind;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.model.TablePattern;
import io.schemadrift.text.Printable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Assertions on a snapshot. A table is named as {@link Snapshot#findTable(String)} takes it: with
 * or without its schema, exactly or else in any letter case.
 */
public final class SnapshotAssert {
  private static final Differ OF_TWO_DATABASES = Differ.builder().separateDatabases().build();
  private static final Differ IN_ANY_COLUMN_ORDER =
      Differ.builder().separateDatabases().ignore(ChangeType.COLUMN_MOVED).build();

  private final Snapshot actual;
  private final Mismatches mismatches = new Mismatches();

  SnapshotAssert(Snapshot actual) {
    this.actual = actual;
  }

  /** Runs all these assertions, and then fails with every mismatch that they found. */
  public SnapshotAssert satisfies(Consumer<SnapshotAssert> assertions) {
    mismatches.gather(() -> assertions.accept(this));
    return this;
  }

  /** Asserts that there is such a table or view. */
  public SnapshotAssert hasTable(String name) {
    return hasTable(name, table -> {});
  }

  /** Asserts that there is such a table, and fails with every mismatch that is found in it. */
  public SnapshotAssert hasTable(String name, Consumer<TableAssert> assertions) {
    Table table;
    try {
      table = actual.table(name);
    } catch (NoSuchElementException e) {
      return fail(String.valueOf(e.getMessage()));
    }
    new TableAssert(table, mismatches).satisfies(assertions);
    return this;
  }

  /** Asserts that there is such a table, and that it keeps the contract. */
  public SnapshotAssert hasTable(String name, ExpectedSchema contract) {
    return hasTable(name, table -> table.matches(contract));
  }

  /** Asserts that every table that has a contract is there, and keeps it. */
  public SnapshotAssert meets(Contracts contracts) {
    ContractResult result = contracts.evaluate(actual);
    if (!result.passed()) {
      mismatches.report(result.message());
    }
    return this;
  }

  /**
   * Asserts that no table has this name or matches it as a {@link TablePattern}, though the scope
   * would show one.
   */
  public SnapshotAssert hasNoTable(String name) {
    TablePattern pattern = TablePattern.parse(name);
    List<TableName> found =
        actual.tables().stream()
            .map(Table::name)
            .filter(one -> TableUse.names(name, one) || pattern.matches(one))
            .toList();
    if (!found.isEmpty()) {
      return fail("There should be no table " + name + ", but there is " + found);
    }
    String table = pattern.tableGlob();
    List<String> schemas =
        pattern.schemaGlob().equals("*") ? actual.schemas() : List.of(pattern.schemaGlob());
    return schemas.stream().anyMatch(schema -> actual.scope().contains(TableName.of(schema, table)))
        ? this
        : fail("The table " + name + " lies outside the snapshot's scope: " + actual.scope());
  }

  /**
   * Asserts that these are all the tables and views, in any order. A migration tool's own need not
   * be named.
   */
  public SnapshotAssert hasOnlyTables(String... names) {
    TableList.mismatch(List.of(names), actual).ifPresent(mismatches::report);
    return this;
  }

  /**
   * Asserts that this schema stores every row that the entities can write, and gives it back. Wider
   * types, and further tables, indexes and columns that fill themselves, are fine.
   *
   * @param entities the schema that the program is written for, such as a database of the same
   *     engine that Hibernate created
   */
  public SnapshotAssert supports(Snapshot entities) {
    return supports(entities, new Tolerance[0]);
  }

  /**
   * Like {@link #supports(Snapshot)}, but lets some limits pass that the entities do not declare.
   */
  public SnapshotAssert supports(Snapshot entities, Tolerance... tolerated) {
    return supports(entities, SchemaSupport.usualDiffer(entities, actual), tolerated);
  }

  /**
   * Like {@link #supports(Snapshot, Tolerance...)}, with the differ's mapped schemas and ignored
   * columns, and in any letter case if it ignores that.
   */
  public SnapshotAssert supports(Snapshot entities, Differ differ, Tolerance... tolerated) {
    List<String> problems =
        SchemaSupport.problems(entities, actual, differ, Set.copyOf(List.of(tolerated)));
    if (!problems.isEmpty()) {
      mismatches.report(
          Wording.list(
              "The schema does not support a program written for the expected one", problems));
    }
    return this;
  }

  /**
   * Asserts that the schema keeps these {@link Rules}, and fails with every breach of each.
   *
   * @throws IllegalArgumentException if there is no rule
   */
  public SnapshotAssert follows(Rule... rules) {
    if (rules.length == 0) {
      throw new IllegalArgumentException("Give at least one rule, such as Rules.primaryKeys()");
    }
    List<String> failures = new ArrayList<>();
    for (Rule rule : rules) {
      rule.failure(actual).ifPresent(failures::add);
    }
    if (!failures.isEmpty()) {
      mismatches.report(String.join("\n", failures));
    }
    return this;
  }

  /** Asserts that there is such a sequence, named with or without its schema. */
  public SnapshotAssert hasSequence(String name) {
    return hasObject(ObjectKind.SEQUENCE, name);
  }

  /** Asserts that there is such a function: {@code total}, or {@code public.total(integer)}. */
  public SnapshotAssert hasFunction(String name) {
    return hasObject(ObjectKind.FUNCTION, name);
  }

  /** Asserts that there is such a trigger: {@code audit}, or {@code orders.audit}. */
  public SnapshotAssert hasTrigger(String name) {
    return hasObject(ObjectKind.TRIGGER, name);
  }

  /** Asserts that the table has such a trigger. */
  public SnapshotAssert hasTrigger(String table, String name) {
    return hasTrigger(table + "." + name);
  }

  /**
   * Asserts that there is such an object. Its schema, its table and its signature may be left out
   * of the name, and letter case does not count.
   */
  public SnapshotAssert hasObject(ObjectKind kind, String name) {
    return ObjectLookup.absence(actual, kind, name).map(this::fail).orElse(this);
  }

  /** Asserts that nothing differs from another snapshot, which may be of another database. */
  public SnapshotAssert matches(Snapshot expected) {
    return matches(expected, OF_TWO_DATABASES);
  }

  /** Like {@link #matches(Snapshot)}, but columns and nested fields may stand in any order. */
  public SnapshotAssert matchesIgnoringColumnOrder(Snapshot expected) {
    return matches(expected, IN_ANY_COLUMN_ORDER);
  }

  /**
   * Asserts that this differ finds nothing changed from {@code expected}, but what it waives. A
   * table that was made again in the same shape matches.
   */
  public SnapshotAssert matches(Snapshot expected, Differ differ) {
    SnapshotMatch.mismatch("The schema differs from the expected one", expected, actual, differ)
        .ifPresent(mismatches::report);
    return this;
  }

  /**
   * Asserts that nothing differs from a snapshot file that is kept in version control. With the
   * system property {@code schemadrift.updateGolden} set to {@code true}, it writes the file.
   *
   * <p>The file holds nothing that varies between runs or machines, and leaves out Flyway's and
   * Liquibase's own tables.
   */
  public SnapshotAssert matchesGoldenFile(Path file) {
    return matchesGoldenFile(file, OF_TWO_DATABASES);
  }

  /** Like {@link #matchesGoldenFile(Path)}, with a differ that maps schemas or ignores changes. */
  public SnapshotAssert matchesGoldenFile(Path file, Differ differ) {
    new GoldenFile(file).check(actual, differ).ifPresent(mismatches::report);
    return this;
  }

  private SnapshotAssert fail(String message) {
    mismatches.report(Printable.line(message));
    return this;
  }
}
