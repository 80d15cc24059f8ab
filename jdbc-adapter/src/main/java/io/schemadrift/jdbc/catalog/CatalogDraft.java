package io.schemadrift.jdbc.catalog;

import io.schemadrift.model.SchemaObject;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A snapshot being put together from catalog rows. It decides which schemas and tables belong. */
public final class CatalogDraft {
  private final Scope scope;
  private final Snapshot.Builder builder;
  private final Map<String, String> schemas = new HashMap<>();
  private final Map<TableName, TableDraft> tables = new LinkedHashMap<>();
  private final Map<String, String> sharedText = new HashMap<>();
  private @Nullable TableDraft lastFound;

  /** An empty draft for an engine, whose name is in lower case. */
  public CatalogDraft(String engine, Scope scope) {
    this.scope = scope;
    builder = Snapshot.builder().engine(engine).scope(scope);
  }

  /** Takes the database's name, the origin, warnings and the kinds of object that were read. */
  public Snapshot.Builder builder() {
    return builder;
  }

  /** Adds a schema if it belongs, and says so. A system schema does only if the scope names it. */
  public boolean addSchema(String name, boolean system) {
    if (!scope.containsSchema(name) || (system && !scope.namesSchema(name))) {
      return false;
    }
    schemas.put(name, name);
    if (system) {
      builder.systemSchema(name);
    } else {
      builder.schema(name);
    }
    return true;
  }

  /** Adds a table, or returns null if its schema was not added or it lies outside the scope. */
  public @Nullable TableDraft addTable(String schema, String table, Table.Kind kind) {
    String added = schemas.get(schema);
    if (added == null) {
      return null;
    }
    TableName name = TableName.of(added, table);
    if (!scope.contains(name)) {
      return null;
    }
    TableDraft draft = new TableDraft(name, kind);
    tables.put(name, draft);
    return draft;
  }

  /** Whether the schema was added. */
  public boolean hasSchema(String name) {
    return schemas.containsKey(name);
  }

  /**
   * Adds an object, unless its table or its schema was not added. One that a table uses may lie in
   * any schema. The snapshot then keeps those that the scope brings.
   */
  public void addObject(SchemaObject object) {
    boolean belongs =
        object
            .table()
            .map(tables::containsKey)
            .orElseGet(
                () ->
                    object.schema().isEmpty()
                        || hasSchema(object.schema())
                        || object.usedBy().stream().anyMatch(tables::containsKey));
    if (belongs) {
      builder.object(object);
    }
  }

  /** The table that a row is about, or null if it was not added. Fastest for runs of one table. */
  public @Nullable TableDraft find(String schema, String table) {
    TableDraft last = lastFound;
    if (last == null
        || !last.name().table().equals(table)
        || !last.name().schema().equals(schema)) {
      lastFound = tables.get(TableName.of(schema, table));
    }
    return lastFound;
  }

  /** The tables, in the order in which they were added. */
  public Collection<TableDraft> tables() {
    return tables.values();
  }

  /** One instance for equal strings, since most column names and defaults recur in many tables. */
  public String shared(String text) {
    String first = sharedText.putIfAbsent(text, text);
    return first == null ? text : first;
  }

  /** The snapshot. */
  public Snapshot build() {
    return builder.tables(tables.values().stream().map(TableDraft::build).toList()).build();
  }
}
