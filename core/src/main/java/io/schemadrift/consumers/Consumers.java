package io.schemadrift.consumers;

import io.schemadrift.consumers.judge.Declared;
import io.schemadrift.consumers.judge.Graph;
import io.schemadrift.consumers.judge.Hit;
import io.schemadrift.consumers.judge.Node;
import io.schemadrift.consumers.judge.Propagation;
import io.schemadrift.consumers.spi.Consumer;
import io.schemadrift.diff.Diff;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.TableName;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The things of yours that use a schema, resolved against one snapshot of it. It is immutable, and
 * judges any number of diffs from that snapshot.
 *
 * <pre>{@code
 * Consumers mine = Consumers.builder(before).reads("export", "public.orders", "id", "total").build();
 * for (Affected affected : mine.affectedBy(diff)) { ... }
 * }</pre>
 *
 * <p>The extension {@code schemadrift-sql} finds consumers in SQL, views and dbt manifests.
 */
public final class Consumers implements Serializable {
  private static final long serialVersionUID = 1;

  private final Graph graph;

  private Consumers(Graph graph) {
    this.graph = graph;
  }

  /** Starts a set of consumers whose names resolve against this snapshot. */
  public static Builder builder(Snapshot before) {
    return new Builder(Objects.requireNonNull(before, "before"));
  }

  /** The name of each consumer, sorted. */
  public List<String> names() {
    return graph.nodes().stream().map(node -> node.consumer().name()).sorted().toList();
  }

  /** Whether a consumer reads or writes this table, or is unresolved and mentions it. */
  public boolean uses(TableName table) {
    return graph.isUsed(table);
  }

  /** The consumers that could not be parsed or resolved, each once, by name. */
  public List<Unresolved> unresolved() {
    List<Unresolved> all = new ArrayList<>();
    for (Node node : graph.nodes()) {
      node.usage()
          .trouble()
          .map(fault -> new Unresolved(node.name(), node.location(fault.line()), fault.cause()))
          .ifPresent(all::add);
    }
    return all.stream().sorted(Comparator.comparing(Unresolved::name)).toList();
  }

  /**
   * The consumers that the diff breaks or puts at risk: worst first, and then each after those that
   * it reads. One that is safe is not listed. A waived change counts like any other.
   */
  public List<Affected> affectedBy(Diff diff) {
    List<Affected> all = new ArrayList<>();
    Propagation.of(graph, diff)
        .forEach(
            (node, hits) ->
                all.add(
                    new Affected(
                        node.name(), hits.stream().map(hit -> effect(node, hit)).toList())));
    return all.stream().sorted(Comparator.comparing(Affected::impact).reversed()).toList();
  }

  private static Effect effect(Node node, Hit hit) {
    return new Effect(
        hit.cause().change(),
        hit.impact(),
        hit.cause().via(),
        node.location(hit.line()),
        hit.reason());
  }

  /** Collects {@link Consumers}. */
  public static final class Builder {
    private final Snapshot before;
    private final Map<String, Consumer> consumers = new LinkedHashMap<>();

    private Builder(Snapshot before) {
      this.before = before;
    }

    /**
     * Says that the consumer of this name reads columns of a table. Call it once for each table.
     *
     * @param table {@code schema.table}, or a table's name in any schema, in any letter case
     * @param columns columns or paths of nested fields. With none, it names every column.
     */
    public Builder reads(String name, String table, String... columns) {
      return declare(name, table, columns, false);
    }

    /** Like {@link #reads}, for a consumer that inserts rows with just these columns. */
    public Builder writes(String name, String table, String... columns) {
      return declare(name, table, columns, true);
    }

    private Builder declare(String name, String table, String[] columns, boolean writes) {
      Declared known =
          consumers.get(name) instanceof Declared it ? it : new Declared(name, List.of());
      consumers.remove(name, known);
      return add(known.and(before, table, List.of(columns), writes));
    }

    /**
     * Adds a consumer of any kind.
     *
     * @throws IllegalArgumentException if another has its name
     */
    public Builder add(Consumer consumer) {
      if (consumers.putIfAbsent(consumer.name(), consumer) != null) {
        throw new IllegalArgumentException("Two consumers are named " + consumer.name());
      }
      return this;
    }

    /**
     * Resolves every consumer.
     *
     * @throws IllegalArgumentException if two of them produce the same table
     */
    public Consumers build() {
      return new Consumers(new Graph(before, consumers.values()));
    }
  }
}
