package io.schemadrift.expect;

import io.schemadrift.diff.Audience;
import io.schemadrift.diff.Change;
import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Impact;
import io.schemadrift.expect.mismatch.BlindSpots;
import io.schemadrift.expect.mismatch.DataLoss;
import io.schemadrift.expect.mismatch.ExpectedChange;
import io.schemadrift.expect.mismatch.Mismatches;
import io.schemadrift.expect.mismatch.Wording;
import java.util.ArrayList;
import java.util.List;

/** Assertions on a diff. Each fails if nothing was compared, or a table cannot be read. */
public final class DiffAssert {
  private final Diff actual;

  DiffAssert(Diff actual) {
    this.actual = actual;
  }

  /** Asserts that nothing changed, but for what is waived. */
  public DiffAssert hasNoChanges() {
    return passes(DriftGate.failOn(Impact.SAFE));
  }

  /** Asserts that no change breaks readers or writers. Risky and waived changes pass. */
  public DiffAssert breaksNothing() {
    return passes(DriftGate.failOn(Impact.BREAKING));
  }

  /** Asserts that no change breaks readers. Risky and waived changes pass. */
  public DiffAssert breaksNoReaders() {
    return passes(DriftGate.failOn(Impact.BREAKING).onlyFor(Audience.READERS));
  }

  /** Asserts that no change breaks writers. Risky and waived changes pass. */
  public DiffAssert breaksNoWriters() {
    return passes(DriftGate.failOn(Impact.BREAKING).onlyFor(Audience.WRITERS));
  }

  /**
   * Asserts that no table, column or nested field is dropped, made again or narrowed. A rename that
   * is only a guess fails, since it may be a drop. Views, indexes and computed columns hold no data
   * of their own, and waived changes pass.
   */
  public DiffAssert losesNoData() {
    List<String> losses = new ArrayList<>();
    BlindSpots.of(actual).forEach(warning -> losses.add(BlindSpots.describe(warning)));
    for (Change change : actual.changes()) {
      if (change.waiver().isEmpty()) {
        DataLoss.of(change).ifPresent(loss -> losses.add(Wording.of(change) + "\n" + loss));
      }
    }
    if (!losses.isEmpty()) {
      throw new AssertionError(Wording.list("Expected no change that loses data", losses));
    }
    return this;
  }

  /** Asserts that a gate lets the diff through. */
  public DiffAssert passes(DriftGate gate) {
    GateResult result = gate.evaluate(actual);
    if (!result.passed()) {
      throw new AssertionError(result.message());
    }
    return this;
  }

  /**
   * Asserts that these are all the changes, waived ones too, in any order. Each is a change type
   * and the new name of what changed, with or without its schema, in any letter case: {@code
   * "column_added orders.note"}, {@code "index_added public.orders"}. An index or a constraint may
   * be given by its name or its columns too: {@code "index_added orders.by_day"}, {@code
   * "index_added orders(day)"}.
   *
   * @throws IllegalArgumentException if one is not of that form
   */
  public DiffAssert hasExactly(String... changes) {
    ExpectedChange.mismatch(List.of(changes), actual).ifPresent(new Mismatches()::report);
    return this;
  }
}
