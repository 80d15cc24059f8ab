package io.schemadrift.expect;

import io.schemadrift.expect.fields.SideBySide;
import io.schemadrift.expect.mismatch.Wording;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.text.Printable;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The first kind of violation that a table has, as one finding about the table as a whole. */
public final class ShapeAnomaly implements Serializable {
  private static final long serialVersionUID = 1;

  private final ExpectedSchema contract;
  private final Table observed;
  private final List<Violation> violations;

  ShapeAnomaly(ExpectedSchema contract, Table observed, List<Violation> all) {
    this.contract = contract;
    this.observed = observed;
    violations = all.stream().filter(violation -> violation.kind() == all.get(0).kind()).toList();
  }

  /** The table that it belongs to. */
  public TableName table() {
    return observed.name();
  }

  /** The kind of violation that it reports. */
  public Violation.Kind kind() {
    return violations.get(0).kind();
  }

  /** One line that names every field with a violation of this kind. */
  public String message() {
    List<String> briefs = violations.stream().map(Violation::brief).toList();
    String fields = Wording.bracketed(briefs);
    return switch (kind()) {
      case MISSING_FIELD ->
          briefs.size() == 1
              ? "The required field " + fields + " is not present"
              : briefs.size() + " required fields " + fields + " are not present";
      case UNEXPECTED_FIELD -> "Unexpected fields " + fields + " are present";
      case WRONG_TYPE -> "The types of fields " + fields + " do not match the latest profile";
      case FORBIDDEN_FIELD -> "Forbidden fields " + fields + " are present";
      case WRONG_NULLABILITY ->
          "The nullability of fields " + fields + " does not match the contract";
      case UNKNOWN_COLUMNS,
          WRONG_ORDER,
          WRONG_PRIMARY_KEY,
          MISSING_UNIQUE_KEY,
          MISSING_TABLE,
          AMBIGUOUS_TABLE ->
          String.join(". ", briefs);
    };
  }

  /** The violations of this kind. {@link ExpectedSchema#violations} gives those of every kind. */
  public List<Violation> violations() {
    return violations;
  }

  /** The fields that the contract declares. */
  public List<ExpectedField> declaredFields() {
    return contract.fields();
  }

  /** The structure that was found. */
  public Table observed() {
    return observed;
  }

  /** The declared fields beside the observed ones, with {@code !} on each line that is at fault. */
  public String sideBySide() {
    return SideBySide.of(contract, observed);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ShapeAnomaly that
        && contract.equals(that.contract)
        && observed.equals(that.observed);
  }

  @Override
  public int hashCode() {
    return Objects.hash(contract, observed);
  }

  @Override
  public String toString() {
    return Printable.line(table() + ": ") + message();
  }
}
