package io.schemadrift.diff.impact;

import io.schemadrift.diff.Audience;
import io.schemadrift.diff.Change;
import io.schemadrift.model.Table;

/** A change's verdicts for both audiences. */
public record Judgement(Verdict readers, Verdict writers) {
  static Judgement both(Verdict verdict) {
    return new Judgement(verdict, verdict);
  }

  /** This judgement for a change in {@code table}, which has no writers if it is a view. */
  public Judgement in(Table table) {
    return table.kind().isView()
        ? new Judgement(readers, Verdict.safe("a view has no writers"))
        : this;
  }

  /** Finishes a change with these verdicts. */
  public Change of(Change.Builder change) {
    return change
        .impact(Audience.READERS, readers.impact(), readers.reason())
        .impact(Audience.WRITERS, writers.impact(), writers.reason())
        .build();
  }
}
