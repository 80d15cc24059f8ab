package io.schemadrift.expect;

import io.schemadrift.consumers.Consumers;
import io.schemadrift.diff.Audience;
import io.schemadrift.diff.Change;
import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Differ;
import io.schemadrift.diff.Impact;
import io.schemadrift.diff.match.LoneFiles;
import io.schemadrift.expect.gate.BaselineFile;
import io.schemadrift.expect.gate.BaselineFile.Drift;
import io.schemadrift.expect.gate.ConsumerUse;
import io.schemadrift.expect.gate.TableUse;
import io.schemadrift.expect.gate.UsedColumns;
import io.schemadrift.expect.golden.KeptSnapshot;
import io.schemadrift.expect.mismatch.BlindSpots;
import io.schemadrift.expect.mismatch.Wording;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.Warning;
import io.schemadrift.model.names.Names;
import io.schemadrift.source.SnapshotException;
import io.schemadrift.text.Printable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Stops a pipeline at a change that would hurt it. A gate is immutable: each setting gives a copy.
 *
 * <pre>{@code
 * DriftGate.failOn(Impact.BREAKING)
 *     .onlyFor(Audience.READERS)
 *     .using("public.orders", "id", "total")
 *     .enforce(baseline, current);
 * }</pre>
 *
 * <p>It also stops where it cannot tell: when nothing was compared, when a table's columns or some
 * of its files cannot be read, or when a name that it uses or that the scope spells out exists on
 * neither side. A waived change never stops it.
 */
public final class DriftGate {
  private final Impact least;
  private final List<Audience> audiences;
  private final List<TableUse> uses;
  private final List<Resolver> consumers;
  private final Differ differ;
  private final boolean filesMustAgree;

  /** Gives consumers for the earlier side, which is null if there is only a diff. */
  private interface Resolver {
    Consumers resolve(@Nullable Snapshot before);
  }

  private DriftGate(
      Impact least,
      List<Audience> audiences,
      List<TableUse> uses,
      List<Resolver> consumers,
      Differ differ,
      boolean filesMustAgree) {
    this.filesMustAgree = filesMustAgree;
    this.least = Objects.requireNonNull(least, "least");
    this.audiences = audiences;
    this.uses = uses;
    this.consumers = consumers;
    this.differ = Objects.requireNonNull(differ, "differ");
  }

  /** A gate that stops at any change with this impact or a worse one, on readers or on writers. */
  public static DriftGate failOn(Impact least) {
    return new DriftGate(
        least, List.of(Audience.values()), List.of(), List.of(), Differ.standard(), false);
  }

  /**
   * This gate, heeding only the impact on one audience. It does not narrow consumers, each of which
   * is judged by what it reads and writes.
   */
  public DriftGate onlyFor(Audience audience) {
    return new DriftGate(least, List.of(audience), uses, consumers, differ, filesMustAgree);
  }

  /**
   * This gate, heeding only what is named in this call and others like it. For writers it also
   * heeds a column that they would now have to supply.
   *
   * @param table {@code schema.table}, or a table's name in any schema, in any letter case
   * @param columns columns or paths of nested fields. With none, the whole table is used.
   */
  public DriftGate using(String table, String... columns) {
    TableUse use = new TableUse(Objects.requireNonNull(table, "table"), List.of(columns));
    return new DriftGate(
        least,
        audiences,
        Stream.concat(uses.stream(), Stream.of(use)).toList(),
        consumers,
        differ,
        filesMustAgree);
  }

  /**
   * This gate, heeding only the changes that affect these consumers, and what other calls of {@code
   * using} name. What counts is the impact on the consumer, and not the change's own.
   *
   * @param consumers resolved against the earlier side
   */
  public DriftGate using(Consumers consumers) {
    Objects.requireNonNull(consumers, "consumers");
    return with(before -> consumers);
  }

  /**
   * Like {@link #using(Consumers)}, with consumers that are resolved against the earlier side of
   * each comparison. For {@link #enforceAndRecord} that is the stored baseline. Such a gate cannot
   * judge a diff alone.
   */
  public DriftGate using(Function<Snapshot, Consumers> consumers) {
    Objects.requireNonNull(consumers, "consumers");
    return with(
        before -> {
          if (before == null) {
            throw new IllegalStateException(
                "A diff has no snapshot to resolve the consumers against. Give the gate both sides, or consumers that are resolved");
          }
          return Objects.requireNonNull(consumers.apply(before), "the consumers are null");
        });
  }

  private DriftGate with(Resolver more) {
    return new DriftGate(
        least,
        audiences,
        uses,
        Stream.concat(consumers.stream(), Stream.of(more)).toList(),
        differ,
        filesMustAgree);
  }

  /**
   * This gate, which also stops at a folder on the later side whose files do not all have one
   * schema, however small their differences are.
   */
  public DriftGate filesMustAgree() {
    return new DriftGate(least, audiences, uses, consumers, differ, true);
  }

  /** This gate with another differ than the standard one. */
  public DriftGate differ(Differ differ) {
    return new DriftGate(least, audiences, uses, consumers, differ, filesMustAgree);
  }

  /**
   * Compares two snapshots, and stops at what the gate does not let through.
   *
   * @throws SchemaBreachException with every reason to stop
   */
  public void enforce(Snapshot before, Snapshot after) {
    evaluate(before, after).enforce();
  }

  /** Like {@link #enforce(Snapshot, Snapshot)}, for two tables, whatever their names. */
  public void enforce(Table before, Table after) {
    evaluate(before, after).enforce();
  }

  /**
   * Like {@link #enforce(Snapshot, Snapshot)}, for a diff. That does not list what stayed the same,
   * so a mistyped name in {@link #using(String, String...)} mostly goes unnoticed: prefer the forms
   * with both sides.
   */
  public void enforce(Diff diff) {
    evaluate(diff).enforce();
  }

  /**
   * Holds a snapshot to the one in a file, and if it passes, puts it there for the next run. The
   * first run only writes the file, so keep it where it lasts. To accept a change, delete it. The
   * two are compared {@linkplain Differ#diffOverTime over time}, and a table that a wider scope
   * brings in is recorded as it is. What the snapshot could not read keeps its last known value, so
   * a change made meanwhile is found once it can be read again.
   *
   * @return the changes that were let through, or empty if there was no file to compare with
   * @throws SchemaBreachException with every reason to stop, also on the first run if the snapshot
   *     has no table, lacks one that the gate or the scope names, or cannot read one's columns. The
   *     file is then as it was.
   * @throws SnapshotException if the file cannot be read or written
   */
  public Optional<Diff> enforceAndRecord(Path baseline, Snapshot current) {
    Optional<Drift> drift = new BaselineFile(baseline).compareWith(current, differ);
    if (drift.isPresent()) {
      evaluate(drift.get().heeded(), drift.get().baseline(), current)
          .enforce("\n" + Printable.line("To accept the schema as it is now, delete " + baseline));
    } else {
      evaluate(Diff.of(List.of(), Differ.warnings(current)), current, current).enforce();
    }
    KeptSnapshot.write(drift.map(found -> found.remembering(current)).orElse(current), baseline);
    return drift.map(Drift::diff);
  }

  /** What {@link #enforce(Snapshot, Snapshot)} would decide, without an exception. */
  public GateResult evaluate(Snapshot before, Snapshot after) {
    return LoneFiles.areNamedApart(List.of(before, after))
        ? evaluate(before.tables().get(0), after.tables().get(0))
        : evaluate(differ.diff(before, after), before, after);
  }

  private GateResult evaluate(Diff diff, Snapshot before, Snapshot after) {
    List<UsedColumns> used = uses.stream().map(use -> use.in(diff, before, after)).toList();
    boolean emptyBaseline =
        before.tables().isEmpty() && before.objects().isEmpty() && !diff.comparedNothing();
    List<String> doubts =
        new ArrayList<>(emptyBaseline ? List.of(BlindSpots.noTable(before)) : List.of());
    ConsumerUse reached = reach(diff, before);
    doubts.addAll(reached.leftOut(before, after));
    return decide(diff, used, reached, doubts);
  }

  /** What {@link #enforce(Table, Table)} would decide, without an exception. */
  public GateResult evaluate(Table before, Table after) {
    // Changes bear the later name, and consumers know the table by the earlier one.
    Diff diff =
        differ.diff(
            before, consumers.isEmpty() ? after : after.toBuilder().name(before.name()).build());
    return decide(
        diff,
        uses.stream().map(use -> use.in(diff, before, after)).toList(),
        reach(diff, consumers.isEmpty() ? null : Snapshot.of(before)),
        List.of());
  }

  /** What {@link #enforce(Diff)} would decide, without an exception. */
  public GateResult evaluate(Diff diff) {
    return decide(
        diff, uses.stream().map(use -> use.in(diff)).toList(), reach(diff, null), List.of());
  }

  private ConsumerUse reach(Diff diff, @Nullable Snapshot before) {
    return new ConsumerUse(consumers.stream().map(each -> each.resolve(before)).toList(), diff);
  }

  private GateResult decide(
      Diff diff, List<UsedColumns> used, ConsumerUse reached, List<String> known) {
    List<String> reasons = new ArrayList<>(known);
    for (Warning warning : BlindSpots.of(diff)) {
      if (heeds(warning, used) || reached.heeds(warning)) {
        reasons.add(BlindSpots.describe(warning));
      }
    }
    used.forEach(use -> use.doubts().forEach(doubt -> reasons.add(Printable.line(doubt))));
    reasons.addAll(reached.doubts());
    List<String> doubts = reasons.stream().distinct().toList();
    List<String> disagreements =
        diff.warnings().stream()
            .filter(warning -> filesMustAgree && warning.code().equals(Warning.FILES_DISAGREE))
            .filter(warning -> heeds(warning, used) || reached.heeds(warning))
            .map(BlindSpots::describe)
            .toList();
    reasons.addAll(disagreements);
    List<Change> stopping = new ArrayList<>();
    for (Change change : diff.changes()) {
      List<Audience> hurt = audiences.stream().filter(who -> hurts(change, who, used)).toList();
      List<String> named = change.waiver().isEmpty() ? reached.hurtBy(change, least) : List.of();
      if (!hurt.isEmpty() || !named.isEmpty()) {
        stopping.add(change);
        reasons.add(describe(change, hurt, named));
      }
    }
    String message =
        reasons.isEmpty()
            ? "Found " + this + reached.caveat()
            : Wording.list("Expected " + this, reasons.stream().distinct().toList());
    return new GateResult(diff, stopping, reached.affected(), doubts, disagreements, message);
  }

  private boolean heedsEverything() {
    return uses.isEmpty() && consumers.isEmpty();
  }

  private boolean heeds(Warning warning, List<UsedColumns> used) {
    return heedsEverything()
        || warning
            .table()
            .map(table -> used.stream().anyMatch(use -> use.heeds(warning, table)))
            .orElse(!warning.code().equals(Warning.UNMATCHED_PATTERN));
  }

  private boolean hurts(Change change, Audience audience, List<UsedColumns> used) {
    return change.waiver().isEmpty()
        && change.impactOn(audience).isAtLeast(least)
        && (heedsEverything() || used.stream().anyMatch(use -> use.feels(change, audience)));
  }

  private static String describe(Change change, List<Audience> hurt, List<String> named) {
    record Harm(Impact impact, String reason) {}
    Map<Harm, String> victims = new LinkedHashMap<>();
    for (Audience audience : hurt) {
      Harm harm = new Harm(change.impactOn(audience), change.reasonFor(audience));
      if (harm.impact() != Impact.SAFE) {
        victims.merge(harm, word(audience), (first, second) -> first + " and " + second);
      }
    }
    StringBuilder text = new StringBuilder(Wording.of(change));
    victims.forEach(
        (harm, who) -> {
          text.append(harm.impact() == Impact.BREAKING ? "\nbreaks " : "\nmay break ");
          text.append(who).append(": ").append(Printable.line(harm.reason()));
        });
    named.forEach(line -> text.append('\n').append(line));
    return text.toString();
  }

  private static String word(Audience audience) {
    return Names.fold(audience.name());
  }

  /** What the gate asks for, such as {@code no change that breaks readers}. */
  @Override
  public String toString() {
    return demand() + (filesMustAgree ? ", and no files that disagree" : "");
  }

  private String demand() {
    String who = audiences.stream().map(DriftGate::word).collect(Collectors.joining(" or "));
    String where = uses.stream().map(TableUse::toString).collect(Collectors.joining(", "));
    String ofTables = noChange(who) + (uses.isEmpty() ? "" : " in " + Printable.line(where));
    if (consumers.isEmpty()) {
      return ofTables;
    }
    String ofConsumers =
        least == Impact.SAFE ? "no change that affects a consumer" : noChange("a consumer");
    return uses.isEmpty() ? ofConsumers : ofConsumers + ", and " + ofTables;
  }

  private String noChange(String who) {
    return switch (least) {
      case SAFE -> "no change";
      case RISKY -> "no change that may break " + who;
      case BREAKING -> "no change that breaks " + who;
    };
  }
}
