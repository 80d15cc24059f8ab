package io.schemadrift.consumers;

import io.schemadrift.consumers.judge.Trail;
import io.schemadrift.diff.Change;
import io.schemadrift.diff.Impact;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** How one change reaches one consumer. */
public final class Cause implements Serializable {
  private static final long serialVersionUID = 1;

  private final Change change;
  private final Impact impact;
  private final String reason;
  private final List<String> via;
  private final int line;

  private Cause(Change change, Impact impact, String reason, List<String> via, int line) {
    this.change = Objects.requireNonNull(change, "change");
    this.impact = Objects.requireNonNull(impact, "impact");
    this.reason = Objects.requireNonNull(reason, "reason");
    this.via = via instanceof Trail ? via : List.copyOf(via);
    this.line = line;
  }

  /** A cause from its parts, for code that stores causes itself. A line of 0 is unknown. */
  public static Cause of(Change change, Impact impact, String reason, List<String> via, int line) {
    return new Cause(change, impact, reason, via, line);
  }

  /** The change. */
  public Change change() {
    return change;
  }

  /** What this change alone does to the consumer. */
  public Impact impact() {
    return impact;
  }

  /** Why, in one line. Names in it are not escaped. */
  public String reason() {
    return reason;
  }

  /** The views and models that the change passes through, from the change to the consumer. */
  public List<String> via() {
    return via;
  }

  /** The line of the consumer's source that feels the change, counting from 1. */
  public OptionalInt line() {
    return line > 0 ? OptionalInt.of(line) : OptionalInt.empty();
  }

  private List<Object> state() {
    return List.of(change, impact.name(), reason, via, line);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Cause that && state().equals(that.state());
  }

  @Override
  public int hashCode() {
    return state().hashCode();
  }

  @Override
  public String toString() {
    return change + " (" + reason + ")";
  }
}
