package io.schemadrift.diff;

import io.schemadrift.diff.load.ColumnFit;
import io.schemadrift.model.Table;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Whether the rows of one table fit another, of any engine or format.
 *
 * <pre>{@code
 * LoadCheck check = LoadCheck.of(source, target);
 * if (!check.fits()) {
 *   throw new IllegalStateException(check.toString());
 * }
 * }</pre>
 *
 * <p>Columns match by name, or by a former name that the target gives; between engines, in any
 * letter case. Keys and check constraints are not looked at, since only the rows can tell.
 */
public final class LoadCheck implements Serializable {
  private static final long serialVersionUID = 1;

  private final List<LoadProblem> problems;

  private LoadCheck(List<LoadProblem> problems) {
    this.problems = List.copyOf(problems);
  }

  /** Checks a load of the rows of {@code source} into {@code target}. */
  public static LoadCheck of(Table source, Table target) {
    Objects.requireNonNull(source, "source");
    Objects.requireNonNull(target, "target");
    return new LoadCheck(
        ColumnFit.problems(source, target).stream().map(LoadProblem::new).toList());
  }

  /** Whether every row that the source can hold fits, with nothing lost. */
  public boolean fits() {
    return problems.isEmpty();
  }

  /** The worst problem's impact, and {@link Impact#SAFE} if there is none. */
  public Impact impact() {
    return problems.stream().map(LoadProblem::impact).reduce(Impact.SAFE, Impact::orWorse);
  }

  /** Every problem, in the order of the target's columns and then of the source's extra ones. */
  public List<LoadProblem> problems() {
    return problems;
  }

  /** This check without some kinds of problem, as for a load that drops extra columns. */
  public LoadCheck ignoring(LoadProblem.Kind... kinds) {
    List<LoadProblem.Kind> ignored = List.of(kinds);
    return new LoadCheck(problems.stream().filter(p -> !ignored.contains(p.kind())).toList());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof LoadCheck that && problems.equals(that.problems);
  }

  @Override
  public int hashCode() {
    return problems.hashCode();
  }

  /** One line for each problem. */
  @Override
  public String toString() {
    return fits()
        ? "every row fits"
        : problems.stream().map(LoadProblem::toString).collect(Collectors.joining("\n"));
  }
}
