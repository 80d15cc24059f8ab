package io.schemadrift.jdbc.postgresql;

import io.schemadrift.jdbc.CatalogSession;
import io.schemadrift.jdbc.catalog.CatalogDraft;
import io.schemadrift.model.ObjectKind;
import io.schemadrift.model.SchemaObject;
import io.schemadrift.model.Table;
import io.schemadrift.model.uses.ObjectUses;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;

/**
 * Lists objects by name, and has only those printed that the scope holds or uses. Printing any
 * other could wait for a lock or trip over DDL that does not concern the scope.
 */
final class ObjectList {
  /**
   * How to read a kind of object.
   *
   * @param list gives the kind, oid, schema and name of each, where {@code ?} stands for the
   *     tables' oids. The schema is null for a part of a table.
   * @param details gives the {@link ObjectRows} for an array of oids
   */
  record Source(String list, String details, List<ObjectKind> kinds) {}

  private record Entry(Source source, long id, SchemaObject bare) {}

  private final CatalogDraft catalog;
  private final ObjectRows rows;
  private final List<Source> sources;
  private final Map<Source, List<Long>> due = new HashMap<>();
  private List<Entry> outside = new ArrayList<>();

  private ObjectList(CatalogDraft catalog, ObjectRows rows, List<Source> sources) {
    this.catalog = catalog;
    this.rows = rows;
    this.sources = sources;
  }

  /** Comes after the tables and their triggers, which tell what is in use. */
  static void read(
      CatalogSession session, CatalogDraft catalog, ObjectRows rows, List<Source> sources)
      throws SQLException {
    List<Source> wanted =
        sources.stream()
            .filter(source -> catalog.wants(session, source.kinds().toArray(ObjectKind[]::new)))
            .toList();
    if (!wanted.isEmpty()) {
      new ObjectList(catalog, rows, wanted).read();
    }
  }

  private void read() throws SQLException {
    StringJoiner list = new StringJoiner(" UNION ALL ");
    for (int i = 0; i < sources.size(); i++) {
      list.add("SELECT " + i + " AS source, * FROM (" + sources.get(i).list() + ") listed");
    }
    rows.query(list.toString(), this::add);
    printDue();
    List<Table> tables = outside.isEmpty() ? List.of() : catalog.buildTables();
    // What has just been printed may name more.
    while (!outside.isEmpty() && findUsed(tables)) {
      printDue();
    }
  }

  private void add(ResultSet row) throws SQLException {
    Source source = sources.get(row.getInt(1));
    String schema = row.getString(4);
    if (schema == null || catalog.bringsObjectsOf(schema)) {
      makeDue(source, row.getLong(3));
    } else {
      ObjectKind kind = ObjectKind.valueOf(row.getString(2).toUpperCase(Locale.ROOT));
      SchemaObject bare = SchemaObject.builder(kind, schema, row.getString(5)).build();
      outside.add(new Entry(source, row.getLong(3), bare));
    }
  }

  private void makeDue(Source source, long id) {
    due.computeIfAbsent(source, key -> new ArrayList<>()).add(id);
  }

  private boolean findUsed(List<Table> tables) {
    List<SchemaObject> all =
        Stream.concat(outside.stream().map(Entry::bare), catalog.objects().stream()).toList();
    List<SchemaObject> withUsers = ObjectUses.added(all, tables);
    List<Entry> unused = new ArrayList<>();
    for (int i = 0; i < outside.size(); i++) {
      Entry entry = outside.get(i);
      if (withUsers.get(i).usedBy().isEmpty()) {
        unused.add(entry);
      } else {
        makeDue(entry.source(), entry.id());
      }
    }
    outside = unused;
    return !due.isEmpty();
  }

  private void printDue() throws SQLException {
    for (Source source : sources) {
      rows.readEach(source.details(), due.getOrDefault(source, List.of()));
    }
    due.clear();
  }
}
