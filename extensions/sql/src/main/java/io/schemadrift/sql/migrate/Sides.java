package io.schemadrift.sql.migrate;

import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.sql.text.Dialect;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The two snapshots, with their tables under the keys by which scripts name them. */
final class Sides {
  private final Snapshot before;
  private final Snapshot after;
  private final Dialect dialect;
  private final Set<String> schemas = new HashSet<>();
  private final Map<String, Map<String, Table>> earlier = new HashMap<>();
  private final Map<String, Map<String, Table>> later = new HashMap<>();

  Sides(Snapshot before, Snapshot after) {
    this.before = before;
    this.after = after;
    dialect = Dialect.of(Dialect.of(after).engine(), before);
    before.schemas().forEach(schema -> schemas.add(key(schema)));
    after.schemas().forEach(schema -> schemas.add(key(schema)));
    before.tables().forEach(table -> index(earlier, table));
    after.tables().forEach(table -> index(later, table));
  }

  private void index(Map<String, Map<String, Table>> tables, Table table) {
    tables
        .computeIfAbsent(key(table.name().table()), name -> new TreeMap<>())
        .put(key(table.name().schema()), table);
  }

  /**
   * Two copies of a database can hold their tables in schemas of different names. They count as
   * one, unless the scripts move a table into the later one.
   */
  void joinCopies(Set<String> schemasMovedTo) {
    List<String> gone = onlyIn(before, after);
    List<String> appeared = onlyIn(after, before);
    if (gone.size() == 1 && appeared.size() == 1 && !schemasMovedTo.contains(appeared.get(0))) {
      for (Map<String, Table> bySchema : later.values()) {
        Optional.ofNullable(bySchema.remove(appeared.get(0)))
            .ifPresent(table -> bySchema.put(gone.get(0), table));
      }
    }
  }

  private List<String> onlyIn(Snapshot one, Snapshot other) {
    Set<String> others = other.schemas().stream().map(this::key).collect(Collectors.toSet());
    return one.schemas().stream().map(this::key).filter(name -> !others.contains(name)).toList();
  }

  Dialect dialect() {
    return dialect;
  }

  String key(String stored) {
    return dialect.keyOfStored(stored);
  }

  TableName key(Table table) {
    return TableName.of(key(table.name().schema()), key(table.name().table()));
  }

  boolean hasSchema(String key) {
    return schemas.contains(key);
  }

  Set<String> tableKeys() {
    return earlier.keySet();
  }

  /** The earlier tables of a name, by their schemas. */
  Map<String, Table> before(String table) {
    return earlier.getOrDefault(table, Map.of());
  }

  Map<String, Table> after(String table) {
    return later.getOrDefault(table, Map.of());
  }

  @Nullable Table before(TableName key) {
    return before(key.table()).get(key.schema());
  }

  @Nullable Table after(TableName key) {
    return after(key.table()).get(key.schema());
  }
}
