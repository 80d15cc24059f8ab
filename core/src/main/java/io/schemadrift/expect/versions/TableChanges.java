package io.schemadrift.expect.versions;

import static io.schemadrift.expect.versions.Verdict.breaksReaders;
import static io.schemadrift.expect.versions.Verdict.breaksWriters;
import static io.schemadrift.expect.versions.Verdict.risksReaders;

import io.schemadrift.expect.ExpectedSchema;
import io.schemadrift.model.names.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Compares two versions of one table's contract. */
final class TableChanges {
  private static final Verdict MAY_REPEAT = breaksReaders("its values may now repeat");
  private static final Verdict MUST_BE_UNIQUE = breaksWriters("its values must now be unique");
  private static final Verdict ORDER_GONE = breaksReaders("the old order is no longer promised");
  private static final Verdict ORDER_DUE = breaksWriters("they must now keep this order");

  private final String table;
  private final ExpectedSchema before;
  private final ExpectedSchema after;
  private final List<Difference> differences = new ArrayList<>();

  private TableChanges(ExpectedSchema before, ExpectedSchema after) {
    table = after.table().or(before::table).orElse("");
    this.before = before;
    this.after = after;
  }

  static List<Difference> between(ExpectedSchema before, ExpectedSchema after) {
    TableChanges changes = new TableChanges(before, after);
    FieldChanges fields = new FieldChanges(changes.table, before, after);
    changes.differences.addAll(fields.differences());
    changes.compareOtherFields();
    changes.compareOrder(fields);
    changes.compareDerivation(fields);
    changes.comparePrimaryKeys();
    changes.compareUniqueKeys();
    return changes.differences;
  }

  private void compareOtherFields() {
    if (before.allowsOtherFields() && !after.allowsOtherFields()) {
      add(
          "other fields are no longer allowed",
          breaksWriters("they may supply only the declared fields"));
    } else if (!before.allowsOtherFields() && after.allowsOtherFields()) {
      add(
          "other fields are now allowed",
          risksReaders("they may meet fields that they do not know"));
    }
  }

  private void compareOrder(FieldChanges fields) {
    if (before.requiresOrder() && !after.requiresOrder()) {
      add("the order of the fields is no longer required", ORDER_GONE);
    } else if (!before.requiresOrder() && after.requiresOrder()) {
      add("the order of the fields is now required", ORDER_DUE);
    } else if (after.requiresOrder() && !fields.keepOrder()) {
      add("the order of the fields changed", ORDER_GONE.and(ORDER_DUE));
    }
  }

  /** It only decides where not null is checked, so without one it changes nothing. */
  private void compareDerivation(FieldChanges fields) {
    if (before.mayBeDerived() == after.mayBeDerived() || !fields.keepANotNull()) {
      return;
    }
    if (after.mayBeDerived()) {
      add(
          "the table may now be made by a query",
          risksReaders("not null is not checked in such a table"));
    } else {
      add(
          "the table may no longer be made by a query",
          breaksWriters("it must now declare what is not null"));
    }
  }

  private void comparePrimaryKeys() {
    List<String> was = before.primaryKey();
    List<String> is = after.primaryKey();
    if (was.stream().map(Names::fold).toList().equals(is.stream().map(Names::fold).toList())) {
      return;
    }
    Verdict verdict = Verdict.SAFE;
    if (!was.isEmpty()) {
      verdict =
          makesUnique(after, was)
              ? risksReaders("the old key is still unique, but no longer the primary key")
              : breaksReaders("the old key's values may now repeat");
    }
    verdict = verdict.andIf(!is.isEmpty(), breaksWriters("the table must now have this key"));
    add(
        "primary key "
            + (was.isEmpty()
                ? is + " added"
                : is.isEmpty() ? was + " removed" : "changed from " + was + " to " + is),
        verdict);
  }

  private void compareUniqueKeys() {
    for (List<String> key : uniqueKeysOnlyOf(before, after)) {
      add(
          "unique key " + key + " removed",
          Verdict.SAFE.andIf(!makesUnique(after, key), MAY_REPEAT));
    }
    for (List<String> key : uniqueKeysOnlyOf(after, before)) {
      add(
          "unique key " + key + " added",
          Verdict.SAFE.andIf(!makesUnique(before, key), MUST_BE_UNIQUE));
    }
  }

  private static List<List<String>> uniqueKeysOnlyOf(ExpectedSchema one, ExpectedSchema other) {
    List<Set<String>> others = other.uniqueKeys().stream().map(TableChanges::folded).toList();
    return one.uniqueKeys().stream().filter(key -> !others.contains(folded(key))).toList();
  }

  private static boolean makesUnique(ExpectedSchema contract, List<String> columns) {
    return Stream.concat(Stream.of(contract.primaryKey()), contract.uniqueKeys().stream())
        .anyMatch(key -> !key.isEmpty() && folded(columns).containsAll(folded(key)));
  }

  private static Set<String> folded(List<String> columns) {
    return columns.stream().map(Names::fold).collect(Collectors.toSet());
  }

  private void add(String message, Verdict verdict) {
    differences.add(new Difference(table, null, message, verdict));
  }
}
