package io.schemadrift.expect.gate;

import io.schemadrift.consumers.Affected;
import io.schemadrift.consumers.Consumers;
import io.schemadrift.consumers.Effect;
import io.schemadrift.consumers.Unresolved;
import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Impact;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.model.Warning;
import io.schemadrift.text.Printable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Decides which changes and warnings of one diff reach a gate's consumers. */
public final class ConsumerUse {
  /** A longer way loses its middle in a message. */
  private static final int LONGEST_WAY = 6;

  private record Reach(String consumer, Effect effect) {}

  private final List<Consumers> sets;
  private final Diff diff;
  private final List<Affected> affected;
  private final Map<Change, List<Reach>> byChange = new HashMap<>();
  private final Map<TableName, TableName> oldNames = new HashMap<>();

  public ConsumerUse(List<Consumers> sets, Diff diff) {
    this.sets = sets;
    this.diff = diff;
    affected =
        sets.stream()
            .flatMap(set -> set.affectedBy(diff).stream())
            .sorted(Comparator.comparing(Affected::impact).reversed())
            .toList();
    for (Affected consumer : affected) {
      for (Effect effect : consumer.effects()) {
        byChange
            .computeIfAbsent(effect.change(), change -> new ArrayList<>())
            .add(new Reach(consumer.name(), effect));
      }
    }
    for (Change change : diff.changes()) {
      if (change.type() == ChangeType.TABLE_RENAMED) {
        change
            .tableBefore()
            .ifPresent(was -> oldNames.put(change.table().orElseThrow(), was.name()));
      }
    }
  }

  public List<Affected> affected() {
    return affected;
  }

  /** A line for each consumer that the change hurts at least this much. */
  public List<String> hurtBy(Change change, Impact least) {
    return byChange.getOrDefault(change, List.of()).stream()
        .filter(reach -> reach.effect().impact().isAtLeast(least))
        .map(reach -> describe(reach.consumer(), reach.effect()))
        .toList();
  }

  private static String describe(String consumer, Effect effect) {
    List<String> via = effect.via();
    String way =
        via.size() <= LONGEST_WAY
            ? String.join(" -> ", via)
            : "%s -> %s others -> %s"
                .formatted(via.get(0), via.size() - 2, via.get(via.size() - 1));
    return Printable.line(
        (effect.impact() == Impact.BREAKING ? "breaks " : "may break ")
            + consumer
            + effect.location().map(place -> " (" + place + ")").orElse("")
            + (via.isEmpty() ? "" : ", via " + way)
            + ": "
            + effect.reason());
  }

  /** Whether a warning is about all that was compared, or about a table that a consumer uses. */
  public boolean heeds(Warning warning) {
    return !sets.isEmpty()
        && warning.table().map(table -> isUsed(oldNames.getOrDefault(table, table))).orElse(true);
  }

  private boolean isUsed(TableName table) {
    return sets.stream().anyMatch(set -> set.uses(table));
  }

  /** A sentence for a gate that passes, about those that may break unseen. Empty if none may. */
  public String caveat() {
    Set<String> names = affected.stream().map(Affected::name).collect(Collectors.toSet());
    String unclear =
        sets.stream()
            .flatMap(set -> set.unresolved().stream().map(Unresolved::name))
            .filter(names::contains)
            .collect(Collectors.joining(", "));
    return unclear.isEmpty() ? "" : Printable.line(". Not understood, and at risk: " + unclear);
  }

  /** Why finding no affected consumer proves nothing. */
  public List<String> doubts() {
    boolean nobody = !sets.isEmpty() && sets.stream().allMatch(set -> set.names().isEmpty());
    return nobody && diff.changes().stream().anyMatch(change -> change.waiver().isEmpty())
        ? List.of("There is no consumer to hold the changes to")
        : List.of();
  }

  /** A doubt for each used table that the later side no longer covers. */
  public List<String> leftOut(Snapshot before, Snapshot after) {
    boolean narrowed =
        diff.warnings().stream().anyMatch(warning -> warning.code().equals(Warning.SCOPE_NARROWED));
    Set<TableName> unlisted = Set.copyOf(after.unlistedTables());
    return before.tables().stream()
        .map(Table::name)
        .filter(table -> unlisted.contains(table) || (narrowed && !after.scope().contains(table)))
        .filter(table -> !oldNames.containsValue(table) && isUsed(table))
        .map(
            table ->
                Printable.line(
                    "The used table " + table + " lies in only one scope, so it was not compared"))
        .toList();
  }
}
