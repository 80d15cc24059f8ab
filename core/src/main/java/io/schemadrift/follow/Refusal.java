package io.schemadrift.follow;

import io.schemadrift.follow.planning.PlannedRefusal;
import io.schemadrift.model.TableName;
import io.schemadrift.text.Printable;
import java.io.Serializable;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Something that the source's rows need, and that a {@link Plan} does not do. */
public final class Refusal implements Serializable {
  private static final long serialVersionUID = 1;

  private final PlannedRefusal planned;

  Refusal(PlannedRefusal planned) {
    this.planned = planned;
  }

  /** The name that the target's table has, or would have. */
  public TableName table() {
    return planned.table();
  }

  /** The column, unless it is about the whole table. */
  public Optional<String> column() {
    return Optional.ofNullable(planned.column());
  }

  /** What is not done, and why. */
  public String reason() {
    return planned.reason();
  }

  /** What a person can do about it. */
  public String suggestion() {
    return planned.suggestion();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Refusal that && planned.equals(that.planned);
  }

  @Override
  public int hashCode() {
    return planned.hashCode();
  }

  /** The table, the reason and the suggestion on one line, safe to print. */
  @Override
  public String toString() {
    return Printable.line(table() + ": " + reason() + ". " + suggestion());
  }
}
