package io.schemadrift.expect;

import io.schemadrift.expect.fields.Finding;
import java.io.Serializable;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One way in which a table breaks an {@link ExpectedSchema}. */
public final class Violation implements Serializable {
  private static final long serialVersionUID = 1;

  /** The kinds of violation, in the order that they are checked. Later releases may add more. */
  public enum Kind {
    /** The table's columns could not be read, so nothing was checked. */
    UNKNOWN_COLUMNS,
    /** A required field is not there. */
    MISSING_FIELD,
    /** A field is not declared, and other fields are not allowed. */
    UNEXPECTED_FIELD,
    /** A field has another type. */
    WRONG_TYPE,
    /** A forbidden field is there. */
    FORBIDDEN_FIELD,
    /** A field has another nullability, or the source does not say which it has. */
    WRONG_NULLABILITY,
    /** The declared fields stand in another order. */
    WRONG_ORDER,
    /** The primary key is another one, is absent, or could not be read. */
    WRONG_PRIMARY_KEY,
    /** No key makes the columns unique, or the source does not say which keys there are. */
    MISSING_UNIQUE_KEY,
    /** The table that the contract names is not there. */
    MISSING_TABLE,
    /** Several tables have the name that the contract gives, so none was checked. */
    AMBIGUOUS_TABLE
  }

  private final Finding finding;

  Violation(Finding finding) {
    this.finding = finding;
  }

  /** What kind it is. */
  public Kind kind() {
    return finding.kind();
  }

  /**
   * The field, as the contract names it, or as the table does if it should not be there. Empty for
   * a violation of the table as a whole.
   */
  public Optional<String> field() {
    return Optional.ofNullable(finding.field());
  }

  /** What was expected and what was found, on one line that is safe to print. */
  public String message() {
    return finding.message();
  }

  /** The name that a missing field is likely to have now. It is a guess. */
  public Optional<String> suggestion() {
    return Optional.ofNullable(finding.suggestion());
  }

  String brief() {
    return finding.brief();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Violation that
        && field().equals(that.field())
        && message().equals(that.message());
  }

  @Override
  public int hashCode() {
    return message().hashCode();
  }

  @Override
  public String toString() {
    return finding.message();
  }
}
