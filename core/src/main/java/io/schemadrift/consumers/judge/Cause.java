package io.schemadrift.consumers.judge;

import io.schemadrift.diff.Change;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A change, and the way that it has come so far. */
public final class Cause {
  private final Change change;
  private final int place;
  private final @Nullable Cause earlier;
  private final String through;
  private final int steps;

  /** A change at its place in the diff. */
  Cause(Change change, int place) {
    this(change, place, null, "");
  }

  private Cause(Change change, int place, @Nullable Cause earlier, String through) {
    this.change = change;
    this.place = place;
    this.earlier = earlier;
    this.through = through;
    steps = earlier == null ? 0 : earlier.steps + 1;
  }

  Cause through(String consumer) {
    return new Cause(change, place, this, consumer);
  }

  public Change change() {
    return change;
  }

  public List<String> via() {
    String[] names = new String[steps];
    for (Cause step = this; step.earlier != null; step = step.earlier) {
      names[step.steps - 1] = step.through;
    }
    return List.of(names);
  }

  int place() {
    return place;
  }

  int steps() {
    return steps;
  }
}
