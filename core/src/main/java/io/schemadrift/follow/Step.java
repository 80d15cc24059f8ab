package io.schemadrift.follow;

import io.schemadrift.follow.planning.PlannedStep;
import io.schemadrift.model.TableName;
import io.schemadrift.text.Printable;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One change that a {@link Plan} makes to its target. */
public final class Step implements Serializable {
  private static final long serialVersionUID = 1;

  private final PlannedStep planned;

  Step(PlannedStep planned) {
    this.planned = planned;
  }

  /** What kind of change it is. */
  public Action action() {
    return planned.action();
  }

  /** The target's table that it is for, by the name that the table has afterwards. */
  public TableName table() {
    return planned.table();
  }

  /** What it does, in a phrase without the table's name. Names in it are not escaped. */
  public String description() {
    return planned.description();
  }

  /** The statements, in their order and without semicolons. */
  public List<String> statements() {
    return planned.statements();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Step that && planned.equals(that.planned);
  }

  @Override
  public int hashCode() {
    return statements().hashCode();
  }

  /** The table and the description on one line, safe to print. */
  @Override
  public String toString() {
    return Printable.line(table() + ": " + description());
  }
}
