package io.schemadrift.diff;

import io.schemadrift.diff.load.Route;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One table of a {@link LoadCheck} of whole schemas, and the table that its rows go to. */
public final class TableLoad implements Serializable {
  private static final long serialVersionUID = 1;

  private final Route route;

  TableLoad(Route route) {
    this.route = route;
  }

  /** The source's table, without the columns that are ignored. */
  public Table source() {
    return route.source();
  }

  /** The name that the target's table has, or would have. */
  public TableName targetName() {
    return route.targetName();
  }

  /** The target's table, if there is one. */
  public Optional<Table> target() {
    return Optional.ofNullable(route.target());
  }

  /** Why its rows may not fit. */
  public List<LoadProblem> problems() {
    return route.misfits().stream().map(misfit -> new LoadProblem(targetName(), misfit)).toList();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof TableLoad that && route.equals(that.route);
  }

  @Override
  public int hashCode() {
    return targetName().hashCode();
  }

  @Override
  public String toString() {
    return source().name() + " into " + targetName();
  }
}
