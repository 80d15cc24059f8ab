package io.schemadrift.diff;

import io.schemadrift.diff.load.ColumnFit;
import io.schemadrift.diff.load.LoadRules;
import io.schemadrift.diff.load.SchemaFit;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Whether the rows of a table, or of whole schemas, fit a target of any engine or format.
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

  private final List<TableLoad> tables;
  private final List<LoadProblem> problems;

  private LoadCheck(List<TableLoad> tables, List<LoadProblem> problems) {
    this.tables = tables;
    this.problems = List.copyOf(problems);
  }

  /** Checks a load of the rows of {@code source} into {@code target}. */
  public static LoadCheck of(Table source, Table target) {
    Objects.requireNonNull(source, "source");
    Objects.requireNonNull(target, "target");
    return new LoadCheck(
        List.of(),
        ColumnFit.problems(source, target, LoadRules.between(source, target, false)).stream()
            .map(misfit -> new LoadProblem(null, misfit))
            .toList());
  }

  /** Checks a load of each table of {@code source} into the target's table of its name. */
  public static LoadCheck of(Snapshot source, Snapshot target) {
    return of(source, target, Differ.standard());
  }

  /**
   * Like {@link #of(Snapshot, Snapshot)}, with the differ's mapped schemas and ignored columns, and
   * in any letter case if it ignores that. A view of the source counts only if the target has a
   * table of its name, or if the source's scope names it.
   *
   * @throws IllegalArgumentException if the source has no table to load, or lacks a mapped schema
   */
  public static LoadCheck of(Snapshot source, Snapshot target, Differ differ) {
    Objects.requireNonNull(source, "source");
    Objects.requireNonNull(target, "target");
    List<TableLoad> tables =
        SchemaFit.routes(source, target, differ.options()).stream().map(TableLoad::new).toList();
    if (tables.isEmpty()) {
      throw new IllegalArgumentException("Nothing to load: the source has no table in its scope");
    }
    return new LoadCheck(tables, tables.stream().flatMap(t -> t.problems().stream()).toList());
  }

  /** Each table of the source with its target, in a check of whole schemas. */
  public List<TableLoad> tables() {
    return tables;
  }

  /**
   * Whether every row that the source can hold fits, with nothing lost. A column that is only
   * {@linkplain LoadProblem.Kind#NULL_FILLED filled with null} does not keep a row out.
   */
  public boolean fits() {
    return problems.stream().allMatch(problem -> problem.kind() == LoadProblem.Kind.NULL_FILLED);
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
    return new LoadCheck(
        tables, problems.stream().filter(p -> !ignored.contains(p.kind())).toList());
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
    if (!problems.isEmpty()) {
      return problems.stream().map(LoadProblem::toString).collect(Collectors.joining("\n"));
    }
    return tables.size() > 1 ? "every row of " + tables.size() + " tables fits" : "every row fits";
  }
}
