package io.schemadrift.expect;

import io.schemadrift.diff.Audience;
import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Impact;
import io.schemadrift.expect.mismatch.BlindSpots;
import io.schemadrift.expect.mismatch.ExpectedChange;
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
   * "column_added orders.note"}, {@code "index_added public.orders"}.
   *
   * @throws IllegalArgumentException if one is not of that form
   */
  public DiffAssert hasExactly(String... changes) {
    List<String> mismatches = new ArrayList<>();
    BlindSpots.of(actual).forEach(warning -> mismatches.add(BlindSpots.describe(warning)));
    mismatches.addAll(ExpectedChange.mismatches(List.of(changes), actual.changes()));
    if (!mismatches.isEmpty()) {
      throw new AssertionError(Wording.list("The changes are not the expected ones", mismatches));
    }
    return this;
  }
}
