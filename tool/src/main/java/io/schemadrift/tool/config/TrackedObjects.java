package io.schemadrift.tool.config;

import io.schemadrift.model.Scope;
import io.schemadrift.model.TableName;
import io.schemadrift.model.TablePattern;
import io.schemadrift.tool.text.Globs;
import java.util.ArrayList;
import java.util.List;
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
    List<String> includes = new ArrayList<>();
    List<String> excludes = new ArrayList<>();
    for (int i = 0; i < entries.size(); i++) {
      Entry entry = entries.get(i);
      if (entry.tracked()) {
        includes.add(entry.pattern().toString());
      } else if (!givesWay(entry, entries.subList(i + 1, entries.size()))) {
        excludes.add(entry.pattern().toString());
      }
    }
    return includes.isEmpty()
        ? Optional.empty()
        : Optional.of(
            Scope.include(includes.toArray(String[]::new))
                .exclude(excludes.toArray(String[]::new)));
  }

  /** Whether later entries pick tables out of one that is off, which is then not needed. */
  private boolean givesWay(Entry off, List<Entry> later) {
    List<Entry> picked =
        later.stream()
            .filter(entry -> entry.tracked() && covers(off.pattern(), entry.pattern()))
            .toList();
    if (picked.isEmpty()) {
      return false;
    }
    for (Entry other : entries) {
      if (other.tracked()
          && !picked.contains(other)
          && mayOverlap(other.pattern(), off.pattern())) {
        Place first = picked.get(0).place();
        throw first.error(
            "%s is an exception to %s, which is itself an exception to %s. Narrow one of those two, or move this object to a monitor file of its own"
                .formatted(picked.get(0).pattern(), off.pattern(), other.pattern()));
      }
    }
    return true;
  }

  private static boolean covers(TablePattern wide, TablePattern narrow) {
    return wide.matches(TableName.of(narrow.schemaGlob(), narrow.tableGlob()));
  }

  private static boolean mayOverlap(TablePattern one, TablePattern other) {
    return Stream.of(one.schemaGlob(), other.schemaGlob())
            .anyMatch(glob -> glob.contains("*") || glob.contains("?"))
        || one.schemaGlob().equalsIgnoreCase(other.schemaGlob());
  }
}
