package io.schemadrift.tool.notify;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.monitor.FeedEntry;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Finds what came in the scan in which something went. An addition is mostly safe, so a filter
 * would leave it out, yet it is the first thing that the reader of a removal asks for.
 */
final class Replacements {
  private static final Map<ChangeType, ChangeType> OPPOSITES =
      Map.of(
          ChangeType.COLUMN_REMOVED, ChangeType.COLUMN_ADDED,
          ChangeType.CONSTRAINT_REMOVED, ChangeType.CONSTRAINT_ADDED,
          ChangeType.INDEX_REMOVED, ChangeType.INDEX_ADDED,
          ChangeType.TABLE_DROPPED, ChangeType.TABLE_CREATED,
          ChangeType.OBJECT_DROPPED, ChangeType.OBJECT_CREATED);

  private final Map<List<Object>, List<FeedEntry>> additions;

  /** Looks among these entries, which the alert does not list. */
  Replacements(List<FeedEntry> unlisted) {
    additions =
        unlisted.stream()
            .filter(entry -> OPPOSITES.containsValue(entry.changeType()))
            .collect(Collectors.groupingBy(entry -> place(entry.changeType(), entry)));
  }

  /** The additions beside a removal, those of the likest name first. */
  List<FeedEntry> of(FeedEntry removal) {
    ChangeType opposite = OPPOSITES.get(removal.changeType());
    if (opposite == null) {
      return List.of();
    }
    String gone = name(removal);
    Comparator<FeedEntry> likest = Comparator.comparing(added -> !akin(gone, name(added)));
    return additions.getOrDefault(place(opposite, removal), List.of()).stream()
        // A schema gains much that has nothing to do with what it lost.
        .filter(added -> isInTable(removal) || akin(gone, name(added)))
        .sorted(likest)
        .toList();
  }

  private static List<Object> place(ChangeType addition, FeedEntry entry) {
    Change change = entry.change();
    return List.of(
        addition,
        isInTable(entry) ? change.table() : change.schema(),
        change.object().map(object -> object.kind()));
  }

  private static boolean isInTable(FeedEntry entry) {
    return entry.change().table().isPresent()
        && entry.changeType() != ChangeType.TABLE_DROPPED
        && entry.changeType() != ChangeType.TABLE_CREATED;
  }

  private static String name(FeedEntry entry) {
    return entry.columnName().orElse(entry.objectName()).toLowerCase(Locale.ROOT);
  }

  private static boolean akin(String one, String other) {
    return one.contains(other) || other.contains(one);
  }
}
