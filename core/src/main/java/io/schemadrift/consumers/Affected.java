package io.schemadrift.consumers;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.Impact;
import java.io.Serializable;
import java.util.Comparator;
import java.util.List;

/** A consumer that a diff breaks or puts at risk. */
public final class Affected implements Serializable {
  private static final long serialVersionUID = 1;

  private final String name;
  private final List<Effect> effects;

  Affected(String name, List<Effect> effects) {
    this.name = name;
    this.effects = List.copyOf(effects);
  }

  /** The consumer's name. */
  public String name() {
    return name;
  }

  /** Breaking if it fails. Risky if its result may change, or if it is not understood. */
  public Impact impact() {
    return effects.get(0).impact();
  }

  /** The changes that reach it, worst first. */
  public List<Change> changes() {
    return effects.stream().map(Effect::change).toList();
  }

  /** The views and models between the changes and it, each once and from the changes on. */
  public List<String> via() {
    return effects.stream()
        .map(Effect::via)
        .sorted(Comparator.comparingInt(way -> -way.size()))
        .flatMap(List::stream)
        .distinct()
        .toList();
  }

  /** What each of its {@link #changes} does to it, in the same order. */
  public List<Effect> effects() {
    return effects;
  }

  @Override
  public String toString() {
    return impact() + " " + name + ": " + effects.get(0).reason();
  }
}
