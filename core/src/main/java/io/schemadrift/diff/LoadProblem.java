package io.schemadrift.diff;

import io.schemadrift.diff.load.ColumnMisfit;
import io.schemadrift.model.Column;
import io.schemadrift.model.TableName;
import io.schemadrift.text.Printable;
import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One reason why rows may not fit, found by a {@link LoadCheck}. */
public final class LoadProblem implements Serializable {
  private static final long serialVersionUID = 1;

  /** The kinds of problem. Later releases may add more. */
  public enum Kind {
    /** The target requires a column that the source lacks, and cannot fill it. Breaking. */
    MISSING_COLUMN(Impact.BREAKING),
    /** The target has no place for a column of the source. Breaking. */
    EXTRA_COLUMN(Impact.BREAKING),
    /** The target generates a column that the source supplies. Breaking. */
    GENERATED_COLUMN(Impact.BREAKING),
    /** The types are of different families. Breaking. */
    INCOMPATIBLE_TYPE(Impact.BREAKING),
    /** Some values may be refused, cut or rounded. Risky. */
    NARROWING(Impact.RISKY),
    /** The source may hold null, and the target refuses it. Risky. */
    NULLABILITY(Impact.RISKY),
    /** Values may change their meaning, as when a time zone comes or goes. Risky. */
    CONVERSION(Impact.RISKY),
    /** Too little is known of one side to tell. Risky. */
    UNKNOWN(Impact.RISKY),
    /** The target has no table for one of the source's. Breaking. */
    MISSING_TABLE(Impact.BREAKING),
    /** Several tables of the source would go into one of the target's. Breaking. */
    SHARED_TABLE(Impact.BREAKING),
    /** The source lacks a column of the target, so rows load with null there. Risky. */
    NULL_FILLED(Impact.RISKY);

    private final Impact impact;

    Kind(Impact impact) {
      this.impact = impact;
    }
  }

  private final @Nullable TableName table;
  private final ColumnMisfit misfit;

  LoadProblem(@Nullable TableName table, ColumnMisfit misfit) {
    this.table = table;
    this.misfit = misfit;
  }

  /** The kind of problem. */
  public Kind kind() {
    return misfit.kind();
  }

  /** Breaking if the load as a whole has to change, and risky if it depends on the rows. */
  public Impact impact() {
    return kind().impact;
  }

  /** The target's name for the table, in a check of whole schemas. */
  public Optional<TableName> table() {
    return Optional.ofNullable(table);
  }

  /**
   * The names that lead to the column or nested field: the target's, where it has them. It is empty
   * for a problem of the whole table.
   */
  public List<String> columnPath() {
    return misfit.columnPath();
  }

  /** The source's column or field, if it has one. */
  public Optional<Column> source() {
    return Optional.ofNullable(misfit.source());
  }

  /** The target's column or field, if it has one. */
  public Optional<Column> target() {
    return Optional.ofNullable(misfit.target());
  }

  /** Why it is a problem, in a phrase. */
  public String reason() {
    return misfit.reason();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof LoadProblem that
        && table().equals(that.table())
        && kind() == that.kind()
        && columnPath().equals(that.columnPath())
        && source().equals(that.source())
        && target().equals(that.target());
  }

  @Override
  public int hashCode() {
    return Objects.hash(kind().name(), columnPath());
  }

  /** The impact, the place and the reason on one line, safe to print. */
  @Override
  public String toString() {
    String place = table == null ? "" : table + ": ";
    String column = columnPath().isEmpty() ? "" : String.join(".", columnPath()) + ": ";
    return Printable.line(
        impact().name().toLowerCase(Locale.ROOT) + ": " + place + column + reason());
  }
}
