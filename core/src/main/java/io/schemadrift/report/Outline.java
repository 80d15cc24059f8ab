package io.schemadrift.report;

import io.schemadrift.diff.Audience;
import io.schemadrift.diff.Change;
import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Impact;
import io.schemadrift.model.Warning;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A diff as one audience or both see it: its labels and its summary. */
final class Outline {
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

  List<Change> changes() {
    return diff.changes();
  }

  Label labelOf(Change change) {
    return change.waiver().isPresent() ? Label.WAIVED : Label.valueOf(impactOf(change).name());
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
    for (Label label : Label.values()) {
      long changes = diff.changes().stream().filter(change -> labelOf(change) == label).count();
      if (changes > 0) {
        impacts.add(changes + " " + word(label));
      }
    }
    return count(diff.changes().size(), "change")
        + (tables == 0 ? "" : " in " + count(tables, "table"))
        + ": "
        + impacts
        + (only == null ? "" : " (for " + word(only) + ")")
        + warnings;
  }

  boolean audiencesAgree(Change change) {
    return only == null
        && change.impactOn(Audience.READERS) == change.impactOn(Audience.WRITERS)
        && change.reasonFor(Audience.READERS).equals(change.reasonFor(Audience.WRITERS));
  }

  static String word(Enum<?> value) {
    return value.name().toLowerCase(Locale.ROOT);
  }

  static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }
}
