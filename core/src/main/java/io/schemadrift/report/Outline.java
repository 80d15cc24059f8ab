package io.schemadrift.report;

import io.schemadrift.diff.Audience;
import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Impact;
import io.schemadrift.diff.wording.Guesses;
import io.schemadrift.model.TableName;
import io.schemadrift.model.Warning;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** What a report says and in which order, whatever its format. */
final class Outline {
  /** The changes of one table, or of one schema itself. */
  record Group(String title, List<Change> changes) {}

  private record Subject(String schema, Optional<TableName> table) {}

  private final Diff diff;
  private final @Nullable Audience only;

  Outline(Diff diff, @Nullable Audience only) {
    this.diff = diff;
    this.only = only;
  }

  List<Audience> audiences() {
    return only == null ? List.of(Audience.values()) : List.of(only);
  }

  Impact impactOf(Change change) {
    return only == null ? change.impact() : change.impactOn(only);
  }

  List<Warning> warnings() {
    return diff.warnings();
  }

  List<Group> groups() {
    Comparator<Change> worstFirst =
        Comparator.comparing((Change change) -> change.waiver().isPresent())
            .thenComparing(this::impactOf, Comparator.reverseOrder());
    Map<Subject, List<Change>> bySubject = new LinkedHashMap<>();
    for (Change change : diff.changes().stream().sorted(worstFirst).toList()) {
      bySubject
          .computeIfAbsent(new Subject(change.schema(), change.table()), s -> new ArrayList<>())
          .add(change);
    }
    List<Group> groups = new ArrayList<>();
    bySubject.forEach(
        (subject, changes) ->
            groups.add(
                new Group(
                    subject
                        .table()
                        .map(TableName::toString)
                        .orElse(
                            subject.schema().isEmpty() ? "database" : "schema " + subject.schema()),
                    changes)));
    return groups;
  }

  String summary() {
    String warnings =
        diff.warnings().isEmpty() ? "" : "; " + count(diff.warnings().size(), "warning");
    if (diff.isEmpty()) {
      return (diff.comparedNothing() ? "Nothing was compared" : "No changes") + warnings;
    }
    long tables =
        diff.changes().stream().flatMap(change -> change.table().stream()).distinct().count();
    StringJoiner impacts = new StringJoiner(", ");
    for (Impact impact : List.of(Impact.BREAKING, Impact.RISKY, Impact.SAFE)) {
      long changes =
          diff.changes().stream()
              .filter(change -> impactOf(change) == impact && change.waiver().isEmpty())
              .count();
      if (changes > 0) {
        impacts.add(changes + " " + word(impact));
      }
    }
    long waived = diff.changes().stream().filter(change -> change.waiver().isPresent()).count();
    if (waived > 0) {
      impacts.add(waived + " waived");
    }
    return count(diff.changes().size(), "change")
        + (tables == 0 ? "" : " in " + count(tables, "table"))
        + ": "
        + impacts
        + (only == null ? "" : " (for " + word(only) + ")")
        + warnings;
  }

  /** What a reader should know of a change beside its description and its impact. */
  static List<String> notes(Change change) {
    List<String> notes = new ArrayList<>();
    String evidence =
        change.evidence().isEmpty() ? "" : ": " + String.join("; ", change.evidence());
    Guesses.caveat(change).ifPresent(caveat -> notes.add(caveat + evidence));
    if (!change.renameCandidates().isEmpty()) {
      boolean gone =
          change.type() == ChangeType.COLUMN_REMOVED || change.type() == ChangeType.TABLE_DROPPED;
      notes.add(
          "perhaps renamed "
              + (gone ? "to " : "from ")
              + String.join(" or ", change.renameCandidates()));
    }
    change.waiver().ifPresent(reason -> notes.add("waived: " + reason));
    if (change.mayBeLostAccess()) {
      notes.add("it may only be hidden, if the account lost its privileges");
    }
    return notes;
  }

  boolean audiencesAgree(Change change) {
    return only == null
        && change.impactOn(Audience.READERS) == change.impactOn(Audience.WRITERS)
        && change.reasonFor(Audience.READERS).equals(change.reasonFor(Audience.WRITERS));
  }

  static String word(Enum<?> value) {
    return value.name().toLowerCase(Locale.ROOT);
  }

  private static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }
}
