package io.schemadrift.report.fold;

import io.schemadrift.diff.Audience;
import io.schemadrift.diff.Change;
import io.schemadrift.diff.wording.Guesses;
import io.schemadrift.model.TableName;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Sorts changes into those that are equal apart from their schema. */
public final class Likeness {
  /** Two are quicker to read one by one. */
  private static final int FEWEST_SCHEMAS = 3;

  private Likeness() {}

  /**
   * Each change in exactly one group, in the order of the groups' first changes. A group has one
   * change, or one from each of several schemas.
   */
  public static List<List<Change>> groups(List<Change> changes) {
    return IntStream.range(0, changes.size())
        .boxed()
        .collect(Collectors.groupingBy(at -> place(changes.get(at))))
        .values()
        .stream()
        .flatMap(candidates -> split(candidates, changes))
        .sorted(Comparator.comparing(group -> group.get(0)))
        .map(group -> group.stream().map(changes::get).toList())
        .toList();
  }

  private static Stream<List<Integer>> split(List<Integer> candidates, List<Change> changes) {
    if (candidates.stream().map(at -> changes.get(at).schema()).distinct().count()
        < FEWEST_SCHEMAS) {
      return candidates.stream().map(List::of);
    }
    Map<List<Object>, Integer> repeats = new HashMap<>();
    Map<List<Object>, List<Integer>> groups = new LinkedHashMap<>();
    for (int at : candidates) {
      List<Object> content = content(changes.get(at));
      // A feed can hold a change twice for one schema, and that is two changes.
      int repeat = repeats.merge(List.of(content, changes.get(at).schema()), 1, Integer::sum);
      groups.computeIfAbsent(List.of(content, repeat), key -> new ArrayList<>()).add(at);
    }
    return groups.values().stream()
        .flatMap(all -> all.size() < FEWEST_SCHEMAS ? all.stream().map(List::of) : Stream.of(all));
  }

  /** What is cheap to compare, and tells most changes apart. */
  private static List<Object> place(Change change) {
    return List.of(
        change.type(),
        change.schema().isEmpty(),
        change.table().map(TableName::table),
        change.columnPath());
  }

  /** The values count as well as the words, which shorten a comment and never quote a query. */
  private static List<Object> content(Change change) {
    AnySchema any = new AnySchema(change.schema());
    return List.of(
        any.phrase(change.description()),
        change.tableBefore().map(any::table),
        change.tableAfter().map(any::table),
        change.columnBefore().map(any::column),
        change.columnAfter().map(any::column),
        change.constraintBefore().map(any::constraint),
        change.constraint().map(any::constraint),
        change.indexBefore().map(any::index),
        change.index().map(any::index),
        change.objectBefore().map(any::object),
        change.objectAfter().map(any::object),
        Guesses.caveat(change),
        change.evidence().stream().map(any::phrase).toList(),
        change.renameCandidates().stream().map(any::phrase).toList(),
        change.mayBeLostAccess(),
        change.waiver(),
        Stream.of(Audience.values())
            .map(who -> List.of(change.impactOn(who), any.phrase(change.reasonFor(who))))
            .toList());
  }
}
