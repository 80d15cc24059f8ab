package io.schemadrift.jdbc.catalog;

import io.schemadrift.jdbc.CatalogSession;
import io.schemadrift.model.ObjectKind;
import io.schemadrift.model.SchemaObject;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.model.Warning;
import io.schemadrift.model.uses.ObjectUses;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A snapshot being put together from catalog rows. It decides which schemas and tables belong. */
public final class CatalogDraft {
  private final Scope scope;
  private final Snapshot.Builder builder;
  private final Map<String, String> schemas = new HashMap<>();
  private final Map<TableName, TableDraft> tables = new LinkedHashMap<>();
  private final Map<String, String> sharedText = new HashMap<>();
  private final Set<ObjectKind> objectKinds = EnumSet.noneOf(ObjectKind.class);
  private final List<SchemaObject> objects = new ArrayList<>();
  private @Nullable TableDraft lastFound;

  /** An empty draft for an engine, whose name is in lower case. */
  public CatalogDraft(String engine, Scope scope) {
    this.scope = scope;
    builder = Snapshot.builder().engine(engine).scope(scope);
  }

  /** Takes the database's name, the origin and warnings. */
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

  /** Whether one of these kinds is asked for. If so, they count as read. */
  public boolean wants(CatalogSession session, ObjectKind... kinds) {
    return wants(session, true, "", kinds);
  }

  /** The same for kinds that the account sees in full only with a privilege. It warns if not. */
  public boolean wants(
      CatalogSession session, boolean privileged, String privilege, ObjectKind... kinds) {
    if (Arrays.stream(kinds).noneMatch(session.objectKinds()::contains)) {
      return false;
    }
    objectKinds.addAll(List.of(kinds));
    if (!privileged) {
      cannotRead("The account lacks " + privilege, kinds);
    }
    return privileged;
  }

  /** Takes back that these kinds were read, with a warning. */
  public void cannotRead(String why, ObjectKind... kinds) {
    objectKinds.removeAll(List.of(kinds));
    String names =
        Arrays.stream(kinds).map(kind -> kind.id() + "s").collect(Collectors.joining(" and "));
    builder.warning(
        Warning.of(Warning.OBJECTS_UNKNOWN, why + ", so " + names + " are not compared"));
  }

  /**
   * Adds an object. It is kept if its table or its schema was added, or if such a table uses it.
   */
  public void addObject(SchemaObject object) {
    if (object.table().map(tables::containsKey).orElse(true)) {
      objects.add(object);
    }
  }

  /** The objects so far. */
  public List<SchemaObject> objects() {
    return objects;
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

  /** Whether the objects of this schema belong even if no table uses them. */
  public boolean bringsObjectsOf(String schema) {
    return schemas.containsKey(schema) && scope.containsWholeSchema(schema);
  }

  /** The tables as they stand. */
  public List<Table> buildTables() {
    return tables.values().stream().map(TableDraft::build).toList();
  }

  /** The snapshot. */
  public Snapshot build() {
    List<Table> built = buildTables();
    List<SchemaObject> kept =
        ObjectUses.added(objects, built).stream()
            .filter(
                one ->
                    one.schema().isEmpty()
                        || schemas.containsKey(one.schema())
                        || !one.usedBy().isEmpty())
            .toList();
    return builder.tables(built).objects(objectKinds, kept).build();
  }
}
