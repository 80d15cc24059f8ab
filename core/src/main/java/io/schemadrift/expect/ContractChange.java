package io.schemadrift.expect;

import io.schemadrift.diff.Audience;
import io.schemadrift.diff.Impact;
import io.schemadrift.expect.versions.Difference;
import io.schemadrift.text.Printable;
import java.io.Serializable;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One difference between two versions of a contract. It hurts readers if a promise is gone, and
 * writers, who produce the table and its rows, if they must now meet more.
 */
public final class ContractChange implements Serializable {
  private static final long serialVersionUID = 1;

  private final Difference difference;

  ContractChange(Difference difference) {
    this.difference = difference;
  }

  /** The table, as the contract names it. Empty if neither version does. */
  public Optional<String> table() {
    return Optional.of(difference.table()).filter(name -> !name.isEmpty());
  }

  /** The field. Empty for a change of the contract as a whole. */
  public Optional<String> field() {
    return Optional.ofNullable(difference.field());
  }

  /** What changed, such as {@code field note removed}, on one line that is safe to print. */
  public String description() {
    return Printable.line(difference.message());
  }

  /** How much it hurts this audience. */
  public Impact impactOn(Audience audience) {
    return audience == Audience.READERS
        ? difference.verdict().readers()
        : difference.verdict().writers();
  }

  /** The worse of its impacts on readers and on writers. */
  public Impact impact() {
    Impact readers = impactOn(Audience.READERS);
    return readers.isAtLeast(impactOn(Audience.WRITERS)) ? readers : impactOn(Audience.WRITERS);
  }

  /** Why it hurts this audience. Empty if it is safe for them. */
  public Optional<String> reasonFor(Audience audience) {
    return Optional.of(
            audience == Audience.READERS
                ? difference.verdict().forReaders()
                : difference.verdict().forWriters())
        .filter(reason -> !reason.isEmpty());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ContractChange that && difference.equals(that.difference);
  }

  @Override
  public int hashCode() {
    return toString().hashCode();
  }

  @Override
  public String toString() {
    return table().map(name -> Printable.line(name) + ": ").orElse("") + description();
  }
}
