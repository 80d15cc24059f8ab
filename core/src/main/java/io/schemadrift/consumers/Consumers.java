package io.schemadrift.consumers;

import io.schemadrift.consumers.judge.ConsumerGraph;
import io.schemadrift.diff.Change;
import io.schemadrift.diff.Diff;
import io.schemadrift.model.Snapshot;
import java.io.Serializable;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The consumers of a schema. Says which of them a diff breaks, and stays quiet about the rest. */
public final class Consumers implements Serializable {
  private static final long serialVersionUID = 1;

  private final List<Consumer> consumers;
  private final Set<String> schemas;
  private final ConsumerGraph graph;

  private Consumers(Collection<Consumer> consumers, Collection<String> schemas) {
    this.consumers = List.copyOf(consumers);
    this.schemas = Set.copyOf(schemas);
    graph = new ConsumerGraph(this.consumers);
  }

  /** These consumers. */
  public static Consumers of(Consumer... consumers) {
    return of(List.of(consumers));
  }

  /** These consumers. */
  public static Consumers of(Collection<Consumer> consumers) {
    return new Consumers(consumers, List.of());
  }

  /**
   * Consumers whose names were resolved against a snapshot. They also feel a diff from that
   * snapshot to one whose schemas have other names.
   */
  public static Consumers of(Collection<Consumer> consumers, Snapshot resolvedAgainst) {
    return new Consumers(consumers, resolvedAgainst.schemas());
  }

  /** These consumers and the others, which may read each other's outputs. */
  public Consumers and(Consumers others) {
    return new Consumers(
        Stream.concat(consumers.stream(), others.consumers.stream()).distinct().toList(),
        Stream.concat(schemas.stream(), others.schemas.stream()).toList());
  }

  /** The consumers that are {@linkplain Consumer#isListed listed}, in the order given. */
  public List<Consumer> all() {
    return consumers.stream().filter(Consumer::isListed).toList();
  }

  /** Those that could not be parsed or resolved, each with its place and its problem. */
  public List<Consumer> unresolved() {
    return consumers.stream().filter(consumer -> consumer.problem().isPresent()).toList();
  }

  /**
   * The consumers that the diff breaks or puts at risk: worst first, and then each after those that
   * it reads. A waived change counts like any other.
   */
  public List<Affected> affectedBy(Diff diff) {
    return graph.affectedBy(diff, schemas);
  }

  /** The changes that reach none of the consumers, in the diff's order. */
  public List<Change> harmlessIn(Diff diff) {
    Set<Change> felt = new HashSet<>();
    affectedBy(diff).forEach(affected -> felt.addAll(affected.changes()));
    return diff.changes().stream().filter(change -> !felt.contains(change)).toList();
  }

  @Override
  public String toString() {
    return all().size() + " consumers, " + unresolved().size() + " unresolved";
  }
}
