package io.schemadrift.report;

import io.schemadrift.consumers.Affected;
import io.schemadrift.consumers.Effect;
import io.schemadrift.diff.Audience;
import io.schemadrift.diff.Change;
import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Impact;
import io.schemadrift.diff.LoadCheck;
import io.schemadrift.diff.LoadProblem;
import io.schemadrift.diff.wording.Guesses;
import io.schemadrift.fleet.Fleet;
import io.schemadrift.fleet.FleetGroup;
import io.schemadrift.follow.Plan;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.TableName;
import io.schemadrift.model.names.Names;
import io.schemadrift.report.JUnitXml.Case;
import io.schemadrift.text.Printable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A verdict as JUnit XML, which CI servers show as a run of tests. Each table, consumer or member
 * is a test, and what is said twice under one name is one test. It is not safe to share between
 * threads.
 *
 * <pre>{@code
 * GateResult result = gate.evaluate(before, after);
 * String xml =
 *     JUnitReport.named("shop").tables(before, after).changes(result.diff(), result.changes()).xml();
 * }</pre>
 */
public final class JUnitReport {
  private final String suite;
  private final Map<String, Case> cases = new LinkedHashMap<>();
  private final List<String> notes = new ArrayList<>();

  private JUnitReport(String suite) {
    this.suite = Objects.requireNonNull(suite, "suite");
  }

  /** Starts a report whose suite has this name. */
  public static JUnitReport named(String suite) {
    return new JUnitReport(suite);
  }

  /**
   * Adds a test.
   *
   * @param failures a line for each reason that it fails. With none, it passes.
   * @param details any text to show with it
   */
  public JUnitReport test(String name, List<String> failures, String details) {
    Case test = cases.computeIfAbsent(name, Case::new);
    test.failures.addAll(failures);
    if (!details.isEmpty()) {
      test.details.append(details).append(details.endsWith("\n") ? "" : "\n");
    }
    return this;
  }

  /** Adds a test that came to no verdict. */
  public JUnitReport error(String name, String message) {
    cases.computeIfAbsent(name, Case::new).errors.add(message);
    return this;
  }

  /** Adds a line to the suite's own output. */
  private void note(String line) {
    notes.add(Printable.line(line));
  }

  /** Adds a test for each table that both snapshots have, so that unchanged ones show too. */
  public JUnitReport tables(Snapshot before, Snapshot after) {
    Set<String> known =
        before.tables().stream()
            .map(table -> Names.fold(table.name().table()))
            .collect(Collectors.toSet());
    after.tables().stream()
        .filter(table -> known.contains(Names.fold(table.name().table())))
        .forEach(table -> test(table.name().toString(), List.of(), ""));
    return this;
  }

  /** Adds a test for each table, object or schema that changed. It fails at a failing change. */
  public JUnitReport changes(Diff diff, Collection<Change> failing) {
    return changes(diff, failing, null);
  }

  /** The same, with the labels and reasons of one audience, or with null of both. */
  public JUnitReport changes(Diff diff, Collection<Change> failing, @Nullable Audience audience) {
    Set<Change> fails = Set.copyOf(failing);
    Map<String, List<Change>> byPlace = new LinkedHashMap<>();
    for (Change change : diff.changes()) {
      byPlace.computeIfAbsent(placeOf(change), place -> new ArrayList<>()).add(change);
    }
    byPlace.forEach(
        (place, changes) ->
            test(
                place,
                changes.stream().filter(fails::contains).map(JUnitReport::describe).toList(),
                DiffReport.of(Diff.of(changes, List.of())).audience(audience).text()));
    diff.warnings().forEach(warning -> note(warning.toString()));
    return this;
  }

  private static String placeOf(Change change) {
    return change
        .table()
        .map(TableName::toString)
        .or(() -> change.object().map(Object::toString))
        .orElse("schema " + change.schema());
  }

  private static String describe(Change change) {
    return change.description() + Guesses.caveat(change).map(text -> " (" + text + ")").orElse("");
  }

  /** Adds a test for each of these consumers. It fails if it is affected at least this much. */
  public JUnitReport consumers(Collection<String> names, List<Affected> affected, Impact least) {
    names.forEach(name -> test(name, List.of(), ""));
    for (Affected consumer : affected) {
      for (Effect effect : consumer.effects()) {
        String line = effect + effect.location().map(place -> " (" + place + ")").orElse("");
        boolean fails = effect.impact().isAtLeast(least) && effect.change().waiver().isEmpty();
        finding(consumer.name(), fails, line);
      }
    }
    return this;
  }

  /** Adds a test for each table of the target. It fails at a problem of at least this impact. */
  public JUnitReport load(LoadCheck check, Impact least) {
    check.tables().forEach(table -> test(table.targetName().toString(), List.of(), ""));
    for (LoadProblem problem : check.problems()) {
      String table = problem.table().map(TableName::toString).orElse(suite);
      finding(table, problem.impact().isAtLeast(least), problem.toString());
    }
    return this;
  }

  /** Adds a test for each table that the plan has a step or a refusal for. A refusal fails it. */
  public JUnitReport plan(Plan plan) {
    plan.steps().forEach(step -> finding(step.table().toString(), false, step.description()));
    plan.refusals().forEach(one -> finding(one.table().toString(), true, one.toString()));
    plan.warnings().forEach(warning -> note(warning.toString()));
    return this;
  }

  /** Adds a test for each member. It fails if a failing change is among its differences. */
  public JUnitReport fleet(Fleet fleet, Collection<Change> failing) {
    Set<Change> fails = Set.copyOf(failing);
    fleet.members().forEach(member -> test(member, List.of(), ""));
    for (FleetGroup group : fleet.odd()) {
      List<Change> changes = group.diff().changes();
      List<String> failures =
          IntStream.range(0, changes.size())
              .filter(i -> fails.contains(changes.get(i)))
              .mapToObj(group.differences()::get)
              .toList();
      String details =
          group.differences().stream().map(Printable::line).collect(Collectors.joining("\n"));
      // A group may have thousands of members, so only its first has every difference.
      String first = group.members().get(0);
      String pointer = "It differs as " + Printable.line(first) + " does";
      group.members().forEach(one -> test(one, failures, one.equals(first) ? details : pointer));
    }
    fleet.warnings().forEach(warning -> note(warning.toString()));
    return this;
  }

  private void finding(String name, boolean fails, String line) {
    test(name, fails ? List.of(line) : List.of(), Printable.line(line));
  }

  /** Lets every test so far pass, for a run that only informs. Their details stay. */
  public JUnitReport withoutFailures() {
    cases.values().forEach(test -> test.failures.clear());
    return this;
  }

  /** Whether a test fails. An error is no failure. */
  public boolean hasFailures() {
    return cases.values().stream().anyMatch(Case::fails);
  }

  /**
   * The document, to be stored as UTF-8. Control characters are spelled out, so it is valid for any
   * name. A report without tests gets one that passes, since CI servers refuse an empty one.
   */
  public String xml() {
    return JUnitXml.write(
        suite, cases.isEmpty() ? List.of(new Case(suite)) : cases.values(), notes);
  }
}
