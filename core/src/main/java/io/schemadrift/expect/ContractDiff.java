package io.schemadrift.expect;

import io.schemadrift.diff.Audience;
import io.schemadrift.diff.Impact;
import io.schemadrift.report.JUnitReport;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a newer version of contracts changes, and whom that breaks.
 *
 * <pre>{@code
 * ContractDiff diff = Contracts.read(released).diff(Contracts.read(proposed));
 * if (diff.impactOn(Audience.READERS) == Impact.BREAKING) {
 *   throw new IllegalStateException(ContractReport.text(diff));
 * }
 * }</pre>
 */
public final class ContractDiff implements Serializable {
  private static final long serialVersionUID = 1;

  private final List<ContractChange> changes;
  private final List<String> newerTables;
  private final @Nullable String note;

  ContractDiff(List<ContractChange> changes, List<String> newerTables, Optional<String> note) {
    this.changes = List.copyOf(changes);
    this.newerTables = List.copyOf(newerTables);
    this.note = note.orElse(null);
  }

  /** The changes, table by table. */
  public List<ContractChange> changes() {
    return changes;
  }

  /** The worst impact of any change on this audience, and {@link Impact#SAFE} without changes. */
  public Impact impactOn(Audience audience) {
    return worst(change -> change.impactOn(audience));
  }

  /** The worst impact of any change on either audience. */
  public Impact impact() {
    return worst(ContractChange::impact);
  }

  private Impact worst(Function<ContractChange, Impact> impact) {
    return changes.stream().map(impact).max(Impact::compareTo).orElse(Impact.SAFE);
  }

  /** One sentence that names what was {@linkplain Contracts#skipped skipped} in either version. */
  public Optional<String> note() {
    return Optional.ofNullable(note);
  }

  /**
   * Adds a test for each table to a report, and returns that report.
   *
   * @param least the least impact at which a change fails its table's test
   * @param audience for whom the changes are judged, or null for both
   */
  public JUnitReport addTo(JUnitReport report, Impact least, @Nullable Audience audience) {
    ContractReport words = new ContractReport(this, audience);
    newerTables.forEach(table -> report.test(table, List.of(), ""));
    for (ContractChange change : changes) {
      report.test(
          change.table().orElse("contract"),
          words.impactOf(change).isAtLeast(least) ? List.of(change.description()) : List.of(),
          words.describe(change));
    }
    return report;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ContractDiff that && changes.equals(that.changes);
  }

  @Override
  public int hashCode() {
    return changes.hashCode();
  }

  /** The same as {@link ContractReport#text(ContractDiff)}. */
  @Override
  public String toString() {
    return ContractReport.text(this);
  }
}
