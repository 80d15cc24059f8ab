package io.schemadrift.tool.config;

import io.schemadrift.model.Scope;
import io.schemadrift.model.TableName;
import io.schemadrift.model.TablePattern;
import io.schemadrift.tool.text.Globs;
import io.schemadrift.tool.text.ToolException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Reads which tables a Sling monitor file tracks: its {@code defaults} and {@code objects}. */
final class TrackedObjects {
  private static final List<String> UNUSED_KEYS =
      List.of(
          "row_count",
          "body_md5",
          "freshness_threshold",
          "freshness_column",
          "anomaly_detection",
          "alert_on_change",
          "columns");
  private static final String[] KEYS =
      Stream.concat(Stream.of("metadata", "disabled"), UNUSED_KEYS.stream()).toArray(String[]::new);

  private record Entry(Place place, TablePattern pattern, boolean tracked) {}

  private final List<Entry> entries = new ArrayList<>();
  private final Set<String> unusedKeys = new TreeSet<>();

  TrackedObjects(Section file) {
    Section defaults = noted(file.section("defaults", KEYS));
    boolean disabledByDefault = defaults.flag("disabled").orElse(false);
    boolean metadataByDefault = defaults.flag("metadata").orElse(false);
    for (Setting object : file.members("objects")) {
      TablePattern pattern = object.keyAsValue().read(Globs::parse);
      Section own = noted(object.section(KEYS));
      Optional<Boolean> metadata = own.flag("metadata");
      if (own.flag("disabled").orElse(disabledByDefault) || !metadata.orElse(true)) {
        entries.add(new Entry(object.place(), pattern, false));
      } else if (metadata.orElse(metadataByDefault)) {
        entries.add(new Entry(object.place(), pattern, true));
      }
    }
  }

  private Section noted(Section section) {
    UNUSED_KEYS.stream().filter(key -> section.find(key).isPresent()).forEach(unusedKeys::add);
    return section;
  }

  /** Sling's keys in the file that have no effect here. */
  Set<String> unusedKeys() {
    return unusedKeys;
  }

  /** The tracked tables. Empty if no object has {@code metadata: true}. */
  Optional<Scope> scope() {
    List<Entry> includes = new ArrayList<>(entries.stream().filter(Entry::tracked).toList());
    List<Entry> excludes = new ArrayList<>();
    for (Entry off : entries.stream().filter(entry -> !entry.tracked()).toList()) {
      List<Entry> inside = includes.stream().filter(entry -> covers(off, entry)).toList();
      List<Entry> exceptions =
          inside.stream().filter(entry -> entries.indexOf(entry) > entries.indexOf(off)).toList();
      if (exceptions.isEmpty()) {
        excludes.add(off);
      } else {
        // A scope's excludes allow no exception, so instead nothing else may include these tables.
        includes.removeIf(entry -> inside.contains(entry) && !exceptions.contains(entry));
        for (Entry other : includes) {
          if (!inside.contains(other) && mayOverlap(other, off)) {
            throw twoExceptions(exceptions.get(0), off, other);
          }
        }
      }
    }
    return includes.isEmpty()
        ? Optional.empty()
        : Optional.of(Scope.include(globs(includes)).exclude(globs(excludes)));
  }

  private static ToolException twoExceptions(Entry exception, Entry off, Entry tracked) {
    return exception
        .place()
        .error(
            "%s is an exception to %s, which is itself an exception to %s. Narrow one of those two, or move this object to a monitor file of its own"
                .formatted(exception.pattern(), off.pattern(), tracked.pattern()));
  }

  private static String[] globs(List<Entry> entries) {
    return entries.stream().map(entry -> entry.pattern().toString()).toArray(String[]::new);
  }

  private static boolean covers(Entry wide, Entry narrow) {
    return wide.pattern()
        .matches(TableName.of(narrow.pattern().schemaGlob(), narrow.pattern().tableGlob()));
  }

  private static boolean mayOverlap(Entry tracked, Entry off) {
    return mayOverlap(tracked.pattern().schemaGlob(), off.pattern().schemaGlob())
        && mayOverlap(tracked.pattern().tableGlob(), off.pattern().tableGlob());
  }

  /** A name that fits two globs with wildcards must start and end as both of them do. */
  private static boolean mayOverlap(String one, String other) {
    List<String> first = literals(one);
    List<String> second = literals(other);
    if (first.size() == 1 || second.size() == 1) {
      return fits(one, other) || fits(other, one);
    }
    String end = first.get(first.size() - 1);
    String otherEnd = second.get(second.size() - 1);
    return (first.get(0).startsWith(second.get(0)) || second.get(0).startsWith(first.get(0)))
        && (end.endsWith(otherEnd) || otherEnd.endsWith(end));
  }

  /** The texts around a glob's wildcards. */
  private static List<String> literals(String glob) {
    return List.of(glob.toLowerCase(Locale.ROOT).split("[*?]", -1));
  }

  private static boolean fits(String name, String glob) {
    return TablePattern.parse("*." + glob).matches(TableName.of("any", name));
  }
}
