package io.schemadrift.diff.compare;

import io.schemadrift.diff.match.TablePair;
import io.schemadrift.model.Column;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.Fact;
import io.schemadrift.model.Nullability;
import io.schemadrift.model.Table;
import io.schemadrift.model.Warning;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Warns of what the earlier snapshot could see of a table and the later one cannot. */
public final class LostKnowledge {
  private static final String NEVER_KNOWN = "its columns could not be read, and were never known";

  private final Set<String> lost = new LinkedHashSet<>();

  private LostKnowledge() {}

  static Warning neverKnown(Table table) {
    return Warning.of(Warning.COLUMNS_UNKNOWN, table.name(), NEVER_KNOWN);
  }

  /** Whether the warning is of columns that no earlier snapshot could read either. */
  public static boolean isNeverKnown(Warning warning) {
    return warning.message().equals(NEVER_KNOWN);
  }

  static List<Warning> warningsFor(TablePair pair) {
    Table before = pair.before();
    Table after = pair.after();
    List<Warning> warnings = new ArrayList<>(0);
    if (before.knowsColumns() && !after.knowsColumns()) {
      warnings.add(
          Warning.of(Warning.COLUMNS_UNKNOWN, after.name(), "its columns could not be read"));
    }
    // Between engines, or against a declared table, one side is expected to know less.
    if (!pair.strictness().sameDialect()) {
      return warnings;
    }
    if (after.has(Table.Trait.NOT_SELECTABLE) && !before.has(Table.Trait.NOT_SELECTABLE)) {
      warnings.add(
          Warning.of(
              Warning.ACCESS_LOST, after.name(), "the account can no longer select from it"));
    }
    LostKnowledge knowledge = new LostKnowledge();
    if (before.kind() == after.kind()) {
      knowledge.ofTable(before, after);
      pair.columns()
          .ifPresent(
              tree -> tree.forEachMatchAtAnyDepth(m -> knowledge.ofColumn(m.before(), m.after())));
    }
    if (!knowledge.lost.isEmpty()) {
      String message = "could not be read, so not compared: " + String.join(", ", knowledge.lost);
      warnings.add(Warning.of(Warning.BECAME_UNKNOWN, after.name(), message));
    }
    return warnings;
  }

  private void ofTable(Table before, Table after) {

    for (Constraint.Kind kind : Constraint.Kind.values()) {
      if (before.knowsConstraints(kind) && !after.knowsConstraints(kind)) {
        lost.add(kind.name().toLowerCase(Locale.ROOT).replace('_', ' ') + " constraints");
      }
    }
    note(before.knowsIndexes(), after.knowsIndexes(), "indexes");
    note(before.viewDefinition().isKnown(), after.viewDefinition().isKnown(), "view definition");
    note(before.partitioning().isKnown(), after.partitioning().isKnown(), "partitioning");
    note(before.comment().isKnown(), after.comment().isKnown(), "comment");
    for (Fact fact : Fact.values()) {
      // A file of an earlier release may be the later side, and it knows no fact at all.
      if (fact.role() != Fact.Role.CONTEXT
          && before.knows(fact)
          && !after.knows(fact)
          && !after.has(Table.Trait.NOT_SELECTABLE)
          && Arrays.stream(Fact.values()).anyMatch(after::knows)) {
        lost.add(fact.displayName());
      }
    }
  }

  private void ofColumn(Column before, Column after) {
    note(
        before.nullability() != Nullability.UNKNOWN,
        after.nullability() != Nullability.UNKNOWN,
        "nullability");
    note(before.defaultValue().isKnown(), after.defaultValue().isKnown(), "defaults");
    note(before.generation().isKnown(), after.generation().isKnown(), "generation");
    note(before.comment().isKnown(), after.comment().isKnown(), "column comments");
  }

  private void note(boolean knownBefore, boolean knownAfter, String aspect) {
    if (knownBefore && !knownAfter) {
      lost.add(aspect);
    }
  }
}
