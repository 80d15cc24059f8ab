package io.schemadrift.diff.impact;

import io.schemadrift.diff.Audience;
import io.schemadrift.diff.Change;
import io.schemadrift.diff.match.TablePair;
import io.schemadrift.model.Fact;
import io.schemadrift.model.Table;

/** A change's verdicts for both audiences. */
public record Judgement(Verdict readers, Verdict writers) {
  static Judgement both(Verdict verdict) {
    return new Judgement(verdict, verdict);
  }

  /** This judgement for a change in {@code table}, which may be a view that has no writers. */
  public Judgement in(Table table) {
    return ViewImpacts.takesWrites(table)
        ? this
        : new Judgement(readers, ViewImpacts.noWriters(table));
  }

  /** The same for a table that stays. A view's writers are those that it had, if that is known. */
  public Judgement in(TablePair pair) {
    return in(
        pair.after().kind().isView() && pair.before().knows(Fact.TAKES_WRITES)
            ? pair.before()
            : pair.after());
  }

  /** The worse verdict for each audience, or this one's if they are as bad. */
  public Judgement orWorse(Judgement other) {
    return new Judgement(readers.orWorse(other.readers), writers.orWorse(other.writers));
  }

  /** Finishes a change with these verdicts. */
  public Change of(Change.Builder change) {
    return change
        .impact(Audience.READERS, readers.impact(), readers.reason())
        .impact(Audience.WRITERS, writers.impact(), writers.reason())
        .build();
  }
}
