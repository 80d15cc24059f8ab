package io.schemadrift.expect;

import io.schemadrift.diff.Diff;
import io.schemadrift.expect.mismatch.BlindSpots;
import io.schemadrift.expect.mismatch.Mismatches;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import java.util.Objects;

/**
 * The start of every assertion. They throw a plain {@link AssertionError}, so they work in any test
 * framework, and they fail when there is nothing to check.
 *
 * <pre>{@code
 * assertThatSchema(source.snapshot()).matchesGoldenFile(Path.of("src/test/resources/schema.json"));
 * }</pre>
 */
public final class SchemaAssertions {
  private SchemaAssertions() {}

  /**
   * Assertions on a snapshot.
   *
   * @throws AssertionError if it has no table
   */
  public static SnapshotAssert assertThatSchema(Snapshot snapshot) {
    if (snapshot.tables().isEmpty()) {
      throw new AssertionError(BlindSpots.noTable(snapshot));
    }
    return new SnapshotAssert(snapshot);
  }

  /** Assertions on one table. */
  public static TableAssert assertThatTable(Table table) {
    return new TableAssert(Objects.requireNonNull(table, "table"), new Mismatches());
  }

  /** Assertions on a diff. Each fails if the diff compared nothing. */
  public static DiffAssert assertThatDiff(Diff diff) {
    return new DiffAssert(Objects.requireNonNull(diff, "diff"));
  }
}
