package io.schemadrift.sql.migrate;

import io.schemadrift.model.TableName;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The steps that concern one table, under all its names. Nothing says which of them ran between the
 * two snapshots, so each run of them is tried, and those that fit best are believed.
 */
final class Storyline {
  /**
   * How well a run of steps fits. Less is better.
   *
   * @param result what it makes of the earlier snapshot, against the later one
   * @param past what the steps before it leave, against the earlier snapshot
   * @param cuts how many of its two ends lie within a script
   * @param resets it starts by dropping a table, and such a run fits whenever it ran
   */
  private record Fit(Misfit result, Misfit past, int cuts, boolean resets) {
    static final Comparator<Fit> ORDER =
        Comparator.comparing(Fit::result)
            .thenComparing(Fit::past)
            .thenComparing(Fit::cuts)
            .thenComparing(Fit::resets);
  }

  /** The renames on which all the best runs so far agree. */
  private static final class Verdict {
    Fit fit;
    List<Rename> renames = List.of();

    Verdict(Fit fit) {
      this.fit = fit;
    }

    void weigh(Fit other, boolean isWhole, Supplier<List<Rename>> found) {
      int order = Fit.ORDER.compare(other, fit);
      // If nothing speaks against it, all the scripts ran in between.
      if (order < 0 || (order == 0 && isWhole)) {
        fit = other;
        renames = found.get();
      } else if (order == 0 && !renames.isEmpty()) {
        renames = renames.stream().filter(Set.copyOf(found.get())::contains).toList();
      }
    }
  }

  private final Sides sides;
  private final List<Step.Scripted> steps;
  private final String schema;

  private Storyline(Sides sides, List<Step.Scripted> steps, String schema) {
    this.sides = sides;
    this.steps = steps;
    this.schema = schema;
  }

  /**
   * The storylines in which something is renamed. A script with bare names may have run in any
   * schema that has its tables, as it does for each tenant.
   */
  static List<Storyline> of(List<Step.Scripted> steps, Sides sides) {
    List<Storyline> storylines = new ArrayList<>();
    for (List<Step.Scripted> namesakes : linked(steps, Name::table)) {
      Set<String> schemas = new TreeSet<>();
      for (Name name :
          names(namesakes).filter(name -> name.schema().isEmpty()).collect(Collectors.toSet())) {
        schemas.addAll(sides.before(name.table()).keySet());
        schemas.addAll(sides.after(name.table()).keySet());
      }
      Set<List<Step.Scripted>> seen = new HashSet<>();
      for (String schema : schemas.isEmpty() ? Set.of("") : schemas) {
        for (List<Step.Scripted> line : linked(namesakes, name -> name.in(schema))) {
          if (names(line).anyMatch(name -> name.schema().isEmpty()) || seen.add(line)) {
            storylines.add(new Storyline(sides, line, schema));
          }
        }
      }
    }
    return storylines;
  }

  private static Stream<Name> names(List<Step.Scripted> steps) {
    return steps.stream().flatMap(scripted -> scripted.step().tables().stream());
  }

  /** Groups the steps whose tables a rename links, and keeps the groups that have one. */
  private static List<List<Step.Scripted>> linked(
      List<Step.Scripted> steps, Function<Name, Object> key) {
    Map<Object, Object> links = new HashMap<>();
    for (Step.Scripted scripted : steps) {
      for (Name name : scripted.step().tables()) {
        Object first = root(links, key.apply(scripted.step().table()));
        Object other = root(links, key.apply(name));
        if (!other.equals(first)) {
          links.put(other, first);
        }
      }
    }
    Map<Object, List<Step.Scripted>> groups = new LinkedHashMap<>();
    for (Step.Scripted scripted : steps) {
      groups
          .computeIfAbsent(
              root(links, key.apply(scripted.step().table())), root -> new ArrayList<>())
          .add(scripted);
    }
    return groups.values().stream()
        .filter(line -> line.stream().anyMatch(scripted -> scripted.step().renames()))
        .toList();
  }

  private static Object root(Map<Object, Object> links, Object key) {
    Object root = key;
    while (links.containsKey(root)) {
      root = links.get(root);
    }
    return root;
  }

  List<Rename> renames() {
    Set<TableName> keys =
        names(steps).map(name -> name.in(schema)).collect(Collectors.toCollection(TreeSet::new));
    List<Misfit> past = new ArrayList<>(List.of(Misfit.NONE));
    Replay history = Replay.fromNothing(sides, keys, schema);
    for (Step.Scripted step : steps) {
      history.run(step);
      past.add(history.misfit());
    }
    Verdict verdict = new Verdict(new Fit(new Misfit(Integer.MAX_VALUE, 0), Misfit.NONE, 0, false));
    for (int start = steps.size(); start >= 0; start--) {
      // The steps after a run's end have yet to run, so they must be possible too.
      Replay replay = Replay.fromBefore(sides, keys, schema);
      int impossible = 0;
      for (int i = start; i < steps.size() && impossible <= verdict.fit.result().names(); i++) {
        impossible += replay.run(steps.get(i));
      }
      if (impossible > verdict.fit.result().names()) {
        continue;
      }
      Replay run = Replay.fromBefore(sides, keys, schema);
      for (int end = start; end <= steps.size(); end++) {
        if (end > start) {
          run.run(steps.get(end - 1));
        }
        boolean resets = end > start && steps.get(start).step() instanceof Step.Drop;
        verdict.weigh(
            new Fit(
                run.misfit().plus(impossible), past.get(start), cuts(start) + cuts(end), resets),
            start == 0 && end == steps.size(),
            run::renames);
      }
    }
    return verdict.renames;
  }

  private int cuts(int step) {
    return step > 0
            && step < steps.size()
            && steps.get(step - 1).script() == steps.get(step).script()
        ? 1
        : 0;
  }
}
