package io.schemadrift.diff.compare;

import io.schemadrift.diff.match.SchemaMapping;
import io.schemadrift.diff.match.SharedScope;
import io.schemadrift.diff.match.TableMatcher;
import io.schemadrift.diff.wording.ScopeHints;
import io.schemadrift.model.ObjectKind;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.model.Warning;
import io.schemadrift.model.names.MigrationTables;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Warns where two snapshots cover less than their scopes make one think. */
public final class Coverage {
  private static final int NAMES_IN_A_WARNING = 3;

  private final Snapshot before;
  private final Snapshot after;

  private Coverage(SharedScope scope) {
    before = scope.before();
    after = scope.after();
  }

  static List<Warning> warnings(SharedScope scope, TableMatcher.Result tables, boolean anyObjects) {
    Coverage coverage = new Coverage(scope);
    List<Warning> warnings = new ArrayList<>();
    // Scripts and golden files leave out their tool's records, and nobody misses those.
    List<TableName> leftOut =
        tables.outOfScope().stream().filter(table -> !MigrationTables.contains(table)).toList();
    if (!leftOut.isEmpty()) {
      warnings.add(coverage.narrowed(leftOut));
    }
    Stream.concat(tables.sameName().stream(), tables.rest().matches().stream())
        .filter(match -> !match.before().knowsColumns() && !match.after().knowsColumns())
        .forEach(match -> warnings.add(LostKnowledge.neverKnown(match.after())));
    warnings.addAll(
        unread(Arrays.stream(tables.rest().added()).mapToObj(tables.rest().after()::get)));
    for (TableName table : tables.unlisted()) {
      warnings.add(
          Warning.of(
              Warning.TABLE_UNLISTED,
              table,
              "it still exists, but is no longer compared, as it is now a partition, part of an extension or otherwise left out"));
    }
    if (!tables.sameName().isEmpty()
        || !tables.rest().after().isEmpty()
        || (anyObjects && tables.rest().before().isEmpty())) {
      warnings.addAll(new UnmatchedPatterns(scope).warnings());
    } else if (tables.rest().before().isEmpty()) {
      warnings.add(coverage.nothingCompared());
    } else {
      warnings.add(
          Warning.of(
              Warning.ALL_TABLES_VANISHED,
              "Every table is gone. Check that this is the right database, and that the account still has its privileges"));
    }
    return warnings;
  }

  /** The warnings of a snapshot by itself, in a diff's order. */
  public static List<Warning> warnings(Snapshot snapshot) {
    SharedScope scope = new SharedScope(snapshot, snapshot, SchemaMapping.none());
    List<Warning> ofScope =
        snapshot.tables().isEmpty()
                && snapshot.objects().stream()
                    .noneMatch(
                        one ->
                            one.kind() != ObjectKind.GRANT
                                && scope.hasWholeSchema(one.schema(), false))
            ? List.of(new Coverage(scope).nothingCompared())
            : new UnmatchedPatterns(scope).warnings();
    return Stream.of(ofScope, unread(snapshot.tables().stream()), snapshot.warnings())
        .flatMap(List::stream)
        .distinct()
        .sorted()
        .toList();
  }

  private static List<Warning> unread(Stream<Table> tables) {
    return tables.filter(table -> !table.knowsColumns()).map(LostKnowledge::neverKnown).toList();
  }

  private Warning narrowed(List<TableName> leftOut) {
    String some =
        leftOut.stream()
            .limit(NAMES_IN_A_WARNING)
            .map(TableName::toString)
            .collect(Collectors.joining(", "));
    int more = leftOut.size() - NAMES_IN_A_WARNING;
    return Warning.of(
        Warning.SCOPE_NARROWED,
        "The scope is now "
            + after.scope()
            + ", which leaves out "
            + some
            + (more > 0 ? " and " + more + " more" : ""));
  }

  private Warning nothingCompared() {
    String message;
    if (!before.scope().equals(after.scope())) {
      message = "No table lies in both scopes: " + before.scope() + ", and " + after.scope();
    } else if (after.scope().equals(Scope.all())) {
      message = "Neither snapshot has a table";
    } else {
      message = "No table lies in the scope " + after.scope();
    }
    return Warning.of(Warning.NOTHING_COMPARED, message + ScopeHints.of(after));
  }
}
