package io.schemadrift.consumers.judge;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Impact;
import io.schemadrift.model.ObjectKind;
import io.schemadrift.model.SchemaObject;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.model.names.Names;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;

/** Carries one diff's changes through the consumers that they reach, and through no others. */
public final class Propagation {
  private final Graph graph;
  private final Map<TableName, List<Change>> changes = new HashMap<>();
  private final Map<TableName, List<Mark>> direct = new HashMap<>();
  private final Map<String, List<Cause>> routines = new HashMap<>();
  private final Map<String, Boolean> gone = new HashMap<>();
  private final Map<TableName, List<Mark>> passedOn = new HashMap<>();
  private final Map<TableName, Table> results = new HashMap<>();
  private final Map<TableName, Optional<Table>> altered = new HashMap<>();
  private final Comparator<Node> inOrder = Comparator.comparingInt(Node::place);
  private final TreeSet<Node> waiting = new TreeSet<>(inOrder);
  private final Map<Node, List<Hit>> hits = new TreeMap<>(inOrder);

  private Propagation(Graph graph) {
    this.graph = graph;
  }

  /** For each affected consumer in the graph's order, one hit for each change, worst first. */
  public static Map<Node, List<Hit>> of(Graph graph, Diff diff) {
    Propagation run = new Propagation(graph);
    run.start(diff.changes());
    while (!run.waiting.isEmpty()) {
      Node next = run.waiting.first();
      run.waiting.remove(next);
      run.judge(next);
    }
    return run.hits;
  }

  private void start(List<Change> all) {
    Map<TableName, TableName> oldNames = new HashMap<>();
    for (int i = 0; i < all.size(); i++) {
      Change change = all.get(i);
      Cause cause = new Cause(change, i);
      change
          .objectBefore()
          .filter(Propagation::isRoutine)
          .map(object -> Names.fold(object.name()))
          .ifPresent(
              name -> {
                routines.computeIfAbsent(name, key -> new ArrayList<>()).add(cause);
                waiting.addAll(graph.callersOf(name));
              });
      TableName name = change.table().orElse(null);
      if (name == null || change.type() == ChangeType.TABLE_CREATED) {
        continue;
      }
      // A diff lists a table's rename before its other changes, which all have the new name.
      if (change.type() == ChangeType.TABLE_RENAMED) {
        change.tableBefore().ifPresent(before -> oldNames.put(name, before.name()));
      }
      boolean dropped = change.type() == ChangeType.TABLE_DROPPED;
      for (TableName table : graph.meantBy(dropped ? name : oldNames.getOrDefault(name, name))) {
        changes.computeIfAbsent(table, key -> new ArrayList<>()).add(change);
        direct.computeIfAbsent(table, key -> new ArrayList<>()).addAll(Mark.leftBy(cause, table));
        waiting.addAll(graph.readersOf(table));
        graph.producerOf(table).ifPresent(waiting::add);
      }
    }
  }

  private void judge(Node node) {
    TableName result = node.consumer().produces().orElse(null);
    List<Mark> marks = new ArrayList<>();
    for (TableName input : node.consumer().inputs()) {
      marks.addAll(direct.getOrDefault(input, List.of()));
      if (!input.equals(result)) {
        marks.addAll(passedOn.getOrDefault(input, List.of()));
      }
    }
    List<Mark> own = result == null ? List.of() : direct.getOrDefault(result, List.of());
    Trial trial =
        new Trial(
            node,
            ViewState.of(node, own),
            marks,
            name -> name.equals(result) ? graph.stored(name).map(this::alter) : after(name));
    node.usage()
        .routines
        .forEach(
            (name, line) ->
                routines
                    .getOrDefault(name, List.of())
                    .forEach(
                        cause ->
                            trial.calls(cause, line, gone.computeIfAbsent(name, this::isGone))));
    List<Hit> found = trial.hits();
    // A cycle ends here, since a consumer can only be hit so often and so hard.
    if (weight(found) <= weight(hits.getOrDefault(node, List.of()))) {
      return;
    }
    hits.put(node, found);
    if (result != null) {
      passedOn.put(result, trial.passedOn());
      // Where the diff tells a view's new columns, the engine has worked them out.
      if (node.view().isEmpty() || own.stream().noneMatch(Mark::reshapes)) {
        trial.result().ifPresent(table -> results.put(result, table));
      }
      altered.remove(result);
      waiting.addAll(graph.readersOf(result));
    }
  }

  private boolean isGone(String routine) {
    long lost =
        routines.getOrDefault(routine, List.of()).stream()
            .filter(cause -> cause.change().type() != ChangeType.OBJECT_CHANGED)
            .count();
    return lost
        >= graph.snapshot().objects().stream()
            .filter(object -> isRoutine(object) && Names.fold(object.name()).equals(routine))
            .count();
  }

  private static boolean isRoutine(SchemaObject object) {
    return object.kind() == ObjectKind.FUNCTION || object.kind() == ObjectKind.PROCEDURE;
  }

  private static int weight(List<Hit> hits) {
    return hits.stream().mapToInt(hit -> hit.impact() == Impact.BREAKING ? 2 : 1).sum();
  }

  private Optional<Table> after(TableName name) {
    return altered.computeIfAbsent(
        name,
        key -> Optional.ofNullable(results.get(name)).or(() -> graph.table(name)).map(this::alter));
  }

  private Table alter(Table table) {
    return Alterations.apply(table, changes.getOrDefault(table.name(), List.of()));
  }
}
