package io.schemadrift.diff.order;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Opens cycles, by splitting changes into steps that can be made at different times. */
final class Splits {
  /** The ways to split, from the one that costs least. */
  private enum Way {
    DETACH_FOREIGN_KEYS,
    DROP_AND_CREATE,
    SET_DROPPED_TABLE_ASIDE,
    RENAME_TWICE
  }

  private final Set<String> namesInUse = new HashSet<>();
  private final Set<String> temporaryNames = new HashSet<>();
  private final Set<Change> partsOfDrops = Collections.newSetFromMap(new IdentityHashMap<>());
  private int lastNumber;

  Splits(List<Change> changes) {
    for (Change change : changes) {
      namesOf(change).forEach(name -> namesInUse.add(lastStep(name)));
    }
  }

  boolean isTemporary(Thing name) {
    return temporaryNames.contains(lastStep(name));
  }

  /** Whether it is a step that removes a foreign key from a table that is then dropped. */
  boolean isPartOfADrop(Change change) {
    return partsOfDrops.contains(change);
  }

  /**
   * The changes with some of each cycle split, or nothing if none can be.
   *
   * @param allViews whether a view's split is extended to every redefined view
   */
  Optional<List<Change>> open(List<List<Change>> cycles, List<Change> changes, boolean allViews) {
    IdentityHashMap<Change, Way> chosen = new IdentityHashMap<>();
    cycles.forEach(cycle -> choose(cycle, chosen));
    if (chosen.isEmpty()) {
      return Optional.empty();
    }
    // Names come last, since a view that is created anew needs no rename.
    if (chosen.containsValue(Way.DROP_AND_CREATE)) {
      chosen.values().removeIf(way -> way.compareTo(Way.DROP_AND_CREATE) > 0);
    }
    if (allViews && chosen.containsValue(Way.DROP_AND_CREATE)) {
      changes.stream()
          .filter(change -> change.type() == ChangeType.VIEW_DEFINITION_CHANGED)
          .forEach(view -> chosen.put(view, Way.DROP_AND_CREATE));
    }
    Set<List<Object>> rebuilt =
        chosen.keySet().stream()
            .filter(change -> chosen.get(change) == Way.DROP_AND_CREATE)
            .map(Splits::subject)
            .collect(Collectors.toSet());
    List<Change> steps = new ArrayList<>();
    for (Change change : changes) {
      Way way = chosen.get(change);
      if (way == Way.DROP_AND_CREATE) {
        steps.addAll(Steps.dropAndCreate(change));
      } else if (!isCoveredBy(rebuilt, change)) {
        steps.addAll(way == null ? List.of(change) : split(change, way));
      }
    }
    return Optional.of(steps);
  }

  private void choose(List<Change> cycle, IdentityHashMap<Change, Way> chosen) {
    for (Way way : Way.values()) {
      List<Change> able = cycle.stream().filter(change -> canSplit(change, way)).toList();
      if (!able.isEmpty()) {
        boolean ringOfRenames = cycle.stream().allMatch(Splits::isRename);
        able.subList(0, ringOfRenames ? 1 : able.size()).forEach(one -> chosen.put(one, way));
        return;
      }
    }
  }

  private boolean canSplit(Change change, Way way) {
    ChangeType type = change.type();
    return switch (way) {
      case DETACH_FOREIGN_KEYS ->
          (type == ChangeType.TABLE_CREATED || type == ChangeType.TABLE_DROPPED)
              && !Steps.foreignKeys(change).isEmpty();
      case DROP_AND_CREATE ->
          type == ChangeType.VIEW_DEFINITION_CHANGED
              || type == ChangeType.TABLE_KIND_CHANGED
              || (type == ChangeType.OBJECT_CHANGED && change.table().isPresent());
      case SET_DROPPED_TABLE_ASIDE -> type == ChangeType.TABLE_DROPPED && canStepAside(change);
      case RENAME_TWICE -> isRename(change) && canStepAside(change);
    };
  }

  private boolean canStepAside(Change change) {
    return Steps.hasOldSide(change) && namesOf(change).noneMatch(this::isTemporary);
  }

  private List<Change> split(Change change, Way way) {
    if (way != Way.DETACH_FOREIGN_KEYS) {
      return Steps.throughName(change, newTemporaryName());
    }
    List<Change> steps = Steps.tableAndForeignKeys(change);
    steps.stream()
        .filter(step -> step.type() == ChangeType.CONSTRAINT_REMOVED)
        .forEach(partsOfDrops::add);
    return steps;
  }

  /** What is created anew has its new name, columns and comment without further changes. */
  private boolean isCoveredBy(Set<List<Object>> rebuilt, Change change) {
    if (change.type() == ChangeType.TABLE_DROPPED || isPartOfADrop(change)) {
      return false;
    }
    boolean goesWithItsTable =
        change.type() == ChangeType.OBJECT_DROPPED && rebuilt.contains(List.of(change.table()));
    return goesWithItsTable || rebuilt.contains(subject(change));
  }

  private static List<Object> subject(Change change) {
    return change.type().isOfObject()
        ? List.of(change.table(), change.objectAfter())
        : List.of(change.table());
  }

  private String newTemporaryName() {
    String name;
    do {
      name = "schemadrift_tmp_" + ++lastNumber;
    } while (namesInUse.contains(name));
    temporaryNames.add(name);
    return name;
  }

  private static boolean isRename(Change change) {
    return change.type().name().endsWith("_RENAMED");
  }

  private static Stream<Thing> namesOf(Change change) {
    return Stream.concat(HeldNames.vacated(change).stream(), HeldNames.taken(change).stream());
  }

  private static String lastStep(Thing name) {
    return name.name().get(name.name().size() - 1);
  }
}
