package io.schemadrift.consumers.judge;

import static io.schemadrift.diff.Impact.BREAKING;
import static io.schemadrift.diff.Impact.RISKY;
import static io.schemadrift.diff.Impact.SAFE;

import io.schemadrift.consumers.spi.Binding;
import io.schemadrift.diff.Audience;
import io.schemadrift.diff.Change;
import io.schemadrift.diff.impact.ViewImpacts;
import io.schemadrift.diff.rules.KeyNames;
import java.util.Optional;

/** What a mark on a table as a whole does to a consumer. */
final class TableVerdicts {
  private TableVerdicts() {}

  static Optional<Hit> of(Mark mark, TableUsage usage) {
    if (usage.line() == TableUsage.NOWHERE) {
      return Optional.empty();
    }
    String uses =
        (usage.readAt == TableUsage.NOWHERE ? "it writes to " : "it reads ") + mark.table();
    return switch (mark.kind()) {
      case GONE ->
          Optional.of(new Hit(mark.cause(), BREAKING, usage.line(), uses + ", which is gone"));
      case BROKEN ->
          Optional.of(new Hit(mark.cause(), BREAKING, usage.line(), uses + ", which is broken"));
      case OTHER -> ofWriter(mark, usage).or(() -> ofReader(mark, usage));
      default ->
          Optional.of(new Hit(mark.cause(), RISKY, usage.line(), uses + ", whose rows may change"));
    };
  }

  /** A key or an index is no part of what a query uses. */
  private static Optional<Hit> ofReader(Mark mark, TableUsage usage) {
    Change change = mark.change();
    if (usage.readAt == TableUsage.NOWHERE
        || isOfKey(change)
        || change.impactOn(Audience.READERS) == SAFE) {
      return Optional.empty();
    }
    return Optional.of(
        new Hit(mark.cause(), RISKY, usage.readAt, change.reasonFor(Audience.READERS)));
  }

  private static Optional<Hit> ofWriter(Mark mark, TableUsage usage) {
    Change change = mark.change();
    if (usage.writtenAt == TableUsage.NOWHERE
        || change.impactOn(Audience.WRITERS) == SAFE
        || (isOfKey(change) && usage.inserts.isEmpty() && !setsKey(change, usage))) {
      return Optional.empty();
    }
    boolean refused =
        change.tableAfter().filter(table -> !ViewImpacts.takesWrites(table)).isPresent();
    return Optional.of(
        new Hit(
            mark.cause(),
            refused ? BREAKING : RISKY,
            usage.writtenAt,
            change.reasonFor(Audience.WRITERS)));
  }

  private static boolean isOfKey(Change change) {
    return change.constraint().isPresent() || change.index().isPresent();
  }

  private static boolean setsKey(Change change, TableUsage usage) {
    KeyNames key = KeyNames.of(change);
    return usage.columns.entrySet().stream()
        .anyMatch(
            entry ->
                entry.getValue().has(Binding.Use.WRITTEN) && key.include(entry.getKey().path()));
  }
}
