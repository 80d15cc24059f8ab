package io.schemadrift.fleet.grouping;

import io.schemadrift.diff.Diff;
import io.schemadrift.fleet.member.Member;
import io.schemadrift.model.Warning;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/** Folds the warnings of all members and their diffs into few. */
final class FleetWarnings {
  /** What one member lacks is a finding, so these count only if they hold for all. */
  private static final Set<String> ONLY_OF_ALL =
      Set.of(Warning.UNUSED_DECLARATION, Warning.UNMATCHED_PATTERN);

  /** What only a comparison can tell. Its other warnings are the member's own, or of time. */
  private static final Set<String> OF_A_COMPARISON =
      Set.of(
          Warning.UNUSED_DECLARATION,
          Warning.ACCESS_LOST,
          Warning.BECAME_UNKNOWN,
          Warning.SCOPE_NARROWED,
          Warning.TABLE_UNLISTED);

  private record Kind(String code, Optional<String> table, String message) {}

  private record Shared(Warning first, Set<String> members) {}

  private FleetWarnings() {}

  static List<Warning> of(Map<Member, Diff> diffs) {
    Map<Kind, Shared> kinds = new LinkedHashMap<>();
    diffs.forEach(
        (member, diff) -> {
          List<Warning> all = new ArrayList<>(member.warnings());
          all.removeIf(warning -> warning.code().equals(Warning.NOTHING_COMPARED));
          diff.warnings().stream()
              .filter(w -> OF_A_COMPARISON.contains(w.code()))
              .forEach(all::add);
          for (Warning warning : all) {
            kinds
                .computeIfAbsent(
                    kind(warning, member), kind -> new Shared(warning, new LinkedHashSet<>()))
                .members()
                .add(member.name());
          }
        });

    SortedSet<Warning> warnings = new TreeSet<>();
    for (Shared shared : kinds.values()) {
      Warning first = shared.first();
      if (shared.members().size() == diffs.size() && first.table().isEmpty()) {
        warnings.add(first);
      } else if (!ONLY_OF_ALL.contains(first.code())) {
        String message = first.message() + " (in " + FleetWording.some(shared.members()) + ")";
        warnings.add(
            first
                .table()
                .map(table -> Warning.of(first.code(), table, message))
                .orElseGet(() -> Warning.of(first.code(), message)));
      }
    }
    if (diffs.values().stream().allMatch(Diff::comparedNothing)) {
      warnings.add(Warning.of(Warning.NOTHING_COMPARED, "No member has a table in its scope"));
    }
    return List.copyOf(warnings);
  }

  private static Kind kind(Warning warning, Member member) {
    boolean oneSchema = member.content().schemas().size() == 1;
    return new Kind(
        warning.code(),
        warning.table().map(table -> oneSchema ? table.table() : table.toString()),
        warning.message());
  }
}
