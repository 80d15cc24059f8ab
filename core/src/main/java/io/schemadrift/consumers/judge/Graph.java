package io.schemadrift.consumers.judge;

import io.schemadrift.consumers.spi.Consumer;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.model.names.Names;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Every consumer, bound after those that it reads, and who reads what. */
public final class Graph implements Serializable {
  private static final long serialVersionUID = 1;

  private final Snapshot snapshot;
  private final List<Node> nodes = new ArrayList<>();

  /** The snapshot's tables, and one of unknown columns for each result that it lacks. */
  private final Map<TableName, Table> stored = new HashMap<>();

  private final Map<TableName, Table> results = new HashMap<>();

  private final Map<TableName, List<Node>> readers = new HashMap<>();
  private final Map<TableName, Node> producers = new HashMap<>();
  private final Map<String, List<Node>> callers = new HashMap<>();

  public Graph(Snapshot snapshot, Collection<Consumer> consumers) {
    this.snapshot = snapshot;
    snapshot.tables().forEach(table -> stored.put(table.name(), table));
    Map<TableName, Consumer> makers = new HashMap<>();
    for (Consumer consumer : consumers) {
      TableName result = consumer.produces().orElse(null);
      if (result != null) {
        Consumer other = makers.put(result, consumer);
        if (other != null) {
          throw new IllegalArgumentException(
              "Both %s and %s produce %s".formatted(other.name(), consumer.name(), result));
        }
        stored.computeIfAbsent(result, name -> Table.builder(name).unknownColumns().build());
      }
    }
    inputsFirst(consumers, makers).forEach(this::bind);
  }

  /** A depth-first order, with a stack of its own since a chain of models can be long. */
  private static List<Consumer> inputsFirst(
      Collection<Consumer> consumers, Map<TableName, Consumer> makers) {
    record Visit(Consumer consumer, Iterator<TableName> inputs) {}
    List<Consumer> order = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    Deque<Visit> stack = new ArrayDeque<>();
    for (Consumer root : consumers) {
      Consumer next = root;
      do {
        if (next != null && seen.add(next.name())) {
          stack.push(new Visit(next, next.inputs().iterator()));
        }
        Visit top = stack.peek();
        next = null;
        if (top != null && top.inputs().hasNext()) {
          next = makers.get(top.inputs().next());
        } else if (top != null) {
          order.add(stack.pop().consumer());
        }
      } while (!stack.isEmpty());
    }
    return order;
  }

  private void bind(Consumer consumer) {
    Node node = new Node(consumer, nodes.size(), this::table);
    nodes.add(node);
    consumer.produces().ifPresent(result -> producers.put(result, node));
    if (node.view().isEmpty()) {
      node.result(node.usage()).ifPresent(result -> results.put(result.name(), result));
    }
    for (TableName input : consumer.inputs()) {
      readers.computeIfAbsent(input, name -> new ArrayList<>()).add(node);
    }
    for (String routine : node.usage().routines.keySet()) {
      callers.computeIfAbsent(routine, name -> new ArrayList<>()).add(node);
    }
  }

  public List<Node> nodes() {
    return nodes;
  }

  Snapshot snapshot() {
    return snapshot;
  }

  Optional<Table> table(TableName name) {
    return Optional.ofNullable(results.get(name)).or(() -> stored(name));
  }

  /** What a model that reads itself finds: the table of its last run, and not its own result. */
  Optional<Table> stored(TableName name) {
    return Optional.ofNullable(stored.get(name));
  }

  /** The tables that a diff's name may mean. A diff that maps schemas does not say so. */
  List<TableName> meantBy(TableName name) {
    if (table(name).isPresent()) {
      return List.of(name);
    }
    Optional<Table> inOtherCase = snapshot.findTable(name);
    if (inOtherCase.isPresent() || snapshot.schemas().contains(name.schema())) {
      return inOtherCase.map(Table::name).stream().toList();
    }
    return snapshot.tables().stream()
        .map(Table::name)
        .filter(other -> Names.fold(other.table()).equals(Names.fold(name.table())))
        .toList();
  }

  public boolean isUsed(TableName table) {
    return meantBy(table).stream().anyMatch(readers::containsKey);
  }

  List<Node> readersOf(TableName table) {
    return readers.getOrDefault(table, List.of());
  }

  Optional<Node> producerOf(TableName table) {
    return Optional.ofNullable(producers.get(table));
  }

  List<Node> callersOf(String foldedName) {
    return callers.getOrDefault(foldedName, List.of());
  }
}
