package io.schemadrift.consumers;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.Impact;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What one change does to one consumer. */
public final class Effect implements Serializable {
  private static final long serialVersionUID = 1;

  private final Change change;
  private final Impact impact;
  private final List<String> via;
  private final @Nullable String location;
  private final String reason;

  Effect(Change change, Impact impact, List<String> via, @Nullable String location, String reason) {
    this.change = change;
    this.impact = impact;
    this.via = List.copyOf(via);
    this.location = location;
    this.reason = reason;
  }

  /** The change, as it stands in the diff. */
  public Change change() {
    return change;
  }

  /** Breaking or risky. */
  public Impact impact() {
    return impact;
  }

  /**
   * The views and models between the change and the consumer, from the change on. Of several ways,
   * this is a shortest one with the worst impact. Each of them is affected by the change too.
   */
  public List<String> via() {
    return via;
  }

  /**
   * Where it meets the consumer: {@code file:line}, or {@code line N} of a statement without a
   * file.
   */
  public Optional<String> location() {
    return Optional.ofNullable(location);
  }

  /** Why, in a phrase. Names in it are not escaped. */
  public String reason() {
    return reason;
  }

  @Override
  public String toString() {
    return impact + " by " + change + ": " + reason;
  }
}
