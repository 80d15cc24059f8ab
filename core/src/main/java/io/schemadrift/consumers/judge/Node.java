package io.schemadrift.consumers.judge;

import io.schemadrift.consumers.spi.Consumer;
import io.schemadrift.model.Column;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import java.io.Serializable;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A consumer, bound to the tables as they were. */
public final class Node implements Serializable {
  private static final long serialVersionUID = 1;

  private final Consumer consumer;
  private final int place;
  private final Usage usage = new Usage();
  private final @Nullable Table view;

  /** By place, the names that a view's column list gives in place of those of its query. */
  private final Map<Integer, String> aliases = new HashMap<>();

  Node(Consumer consumer, int place, Function<TableName, Optional<Table>> tables) {
    this.consumer = consumer;
    this.place = place;
    consumer.bind(tables, usage);
    view = consumer.isView() ? consumer.produces().flatMap(tables).orElse(null) : null;
    if (view != null && view.columns().size() != usage.outputs.size()) {
      usage.outputs.clear();
    }
    for (int i = 0; view != null && i < usage.outputs.size(); i++) {
      String name = view.columns().get(i).name();
      if (!name.equals(usage.outputs.get(i).column().name())) {
        aliases.put(i, name);
      }
    }
    applyAliases(usage);
  }

  private void applyAliases(Usage bound) {
    for (int i = 0; i < bound.outputs.size(); i++) {
      String alias = aliases.get(i);
      if (alias != null) {
        bound.outputs.set(i, bound.outputs.get(i).named(alias));
      }
    }
  }

  Usage bindAgain(Function<TableName, Optional<Table>> tables) {
    Usage again = new Usage();
    consumer.bind(tables, again);
    applyAliases(again);
    return again;
  }

  public Consumer consumer() {
    return consumer;
  }

  public String name() {
    return consumer.name();
  }

  public Usage usage() {
    return usage;
  }

  /** It comes after the consumers that it reads, unless they form a cycle. */
  int place() {
    return place;
  }

  /** The snapshot's view that it is. */
  Optional<Table> view() {
    return Optional.ofNullable(view);
  }

  /** The table that others read, if this usage knows its columns. */
  Optional<Table> result(Usage bound) {
    if (bound.outputs.isEmpty()) {
      return Optional.empty();
    }
    return consumer
        .produces()
        .map(
            name -> {
              Map<String, Column> columns = new LinkedHashMap<>();
              bound.outputs.forEach(out -> columns.putIfAbsent(out.column().name(), out.column()));
              return Table.builder(name).columns(columns.values()).build();
            });
  }

  public @Nullable String location(int line) {
    boolean hasLine = line > 0 && view == null;
    return consumer
        .file()
        .map(file -> hasLine ? file + ":" + line : file)
        .orElse(hasLine ? "line " + line : null);
  }
}
