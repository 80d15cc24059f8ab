package io.schemadrift.diff.wording;

import io.schemadrift.model.Column;
import io.schemadrift.model.Fact;
import io.schemadrift.model.Table;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Puts into words the facts that a change is about. */
final class FactWording {
  private static final List<Fact> OF_A_COUNTER =
      List.of(
          Fact.COUNTER_STEP,
          Fact.COUNTER_MINIMUM,
          Fact.COUNTER_MAXIMUM,
          Fact.COUNTER_CYCLES,
          Fact.DEFAULT_ON_NULL);

  private FactWording() {}

  /** Each fact of the table that differs, such as {@code replica identity from full to nothing}. */
  static List<String> differences(Table before, Table after) {
    return Arrays.stream(Fact.values())
        .filter(fact -> fact.role() != Fact.Role.CONTEXT || fact == Fact.TAKES_WRITES)
        .filter(
            fact ->
                before.knows(fact)
                    && after.knows(fact)
                    && !value(before, fact).equals(value(after, fact)))
        .map(
            fact ->
                fact.displayName() + " from " + value(before, fact) + " to " + value(after, fact))
        .toList();
  }

  private static String value(Table table, Fact fact) {
    String absent =
        switch (fact) {
          case REPLICA_IDENTITY, VIEW_SECURITY -> "default";
          case TAKES_WRITES -> "no";
          default -> "none";
        };
    return table.facts().getOrDefault(fact, absent);
  }

  static String defaultOf(Column column) {
    if (column.facts().containsKey(Fact.NO_DEFAULT)) {
      return "none (not even null)";
    }
    return column.defaultValue()
        + (column.facts().containsKey(Fact.DEFAULT_ON_NULL) ? " (also for null)" : "");
  }

  static String generationOf(Column column) {
    List<String> settings =
        OF_A_COUNTER.stream()
            .filter(column.facts()::containsKey)
            .map(
                fact ->
                    fact.displayName()
                        + (Fact.YES.equals(column.facts().get(fact))
                            ? ""
                            : " " + column.facts().get(fact)))
            .toList();
    return column.generation()
        + (settings.isEmpty() ? "" : " (" + String.join(", ", settings) + ")");
  }

  /** A key's definition, with the clauses that its own text leaves out. */
  static String withClauses(Object key, Map<Fact, String> facts) {
    return key + (facts.containsKey(Fact.KEY_CLAUSES) ? " " + facts.get(Fact.KEY_CLAUSES) : "");
  }
}
