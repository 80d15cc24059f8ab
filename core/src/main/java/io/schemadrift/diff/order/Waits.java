package io.schemadrift.diff.order;

import io.schemadrift.diff.order.Milestone.State;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The milestones that one change comes after, and those that it comes before. */
final class Waits {
  private final Set<Milestone> follows = new LinkedHashSet<>();
  private final Set<Milestone> precedes = new LinkedHashSet<>();

  void after(State state, Thing thing) {
    follows.add(new Milestone(state, thing));
  }

  void before(State state, Thing thing) {
    precedes.add(new Milestone(state, thing));
  }

  /** What the change makes uses these. */
  void needs(List<Thing> things) {
    for (Thing thing : things) {
      after(State.EXISTS, thing);
      after(State.DEFINED, thing);
    }
  }

  /** What the change takes away used these. */
  void releases(List<Thing> things) {
    things.forEach(thing -> before(State.UNUSED, thing));
  }

  /** The view's query that the change takes away read these. */
  void stopsReading(List<Thing> things) {
    releases(things);
    things.forEach(thing -> before(State.UNREAD, thing));
  }

  /** A thing that uses itself goes after its other users, and comes before them. */
  void addTo(Graph graph) {
    precedes.removeIf(one -> one.state() == State.UNUSED && follows.contains(one));
    follows.removeAll(precedes);
    graph.add(follows, precedes);
  }
}
