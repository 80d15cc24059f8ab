package io.schemadrift.jdbc.postgresql;

import static io.schemadrift.jdbc.catalog.CatalogChangedException.unlessPresent;

import io.schemadrift.jdbc.CatalogSession;
import io.schemadrift.jdbc.catalog.CatalogDraft;
import io.schemadrift.jdbc.catalog.SqlArrays;
import io.schemadrift.jdbc.postgresql.Relations.Relation;
import io.schemadrift.jdbc.postgresql.concurrency.BriefLocks;
import io.schemadrift.jdbc.postgresql.concurrency.PrintedNames;
import io.schemadrift.model.ObjectAttribute;
import io.schemadrift.model.ObjectKind;
import io.schemadrift.model.SchemaObject;
import io.schemadrift.model.TableName;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Makes an object of each row of a query, so that a kind costs only its SQL. A row has {@code
 * kind}, {@code catalog}, {@code id}, {@code name}, and {@code schema} or {@code table_id}. It may
 * have {@code signature}, {@code definition}, {@code used_by} and any attribute.
 */
final class ObjectRows {
  private static final Map<String, ObjectAttribute> ATTRIBUTES =
      Arrays.stream(ObjectAttribute.values())
          .collect(Collectors.toMap(ObjectAttribute::id, attribute -> attribute));

  private final CatalogSession session;
  private final CatalogDraft catalog;
  private final Relations relations;
  private final Comments comments;
  private final PrintedNames printed;
  private final Map<String, SchemaObject> byId = new HashMap<>();

  ObjectRows(
      CatalogSession session,
      CatalogDraft catalog,
      Relations relations,
      Comments comments,
      PrintedNames printed) {
    this.session = session;
    this.catalog = catalog;
    this.relations = relations;
    this.comments = comments;
    this.printed = printed;
  }

  /** Runs a query that keeps no lock, if one of its kinds is wanted. */
  void read(String sql, ObjectKind... kinds) throws SQLException {
    if (catalog.wants(session, kinds)) {
      query(sql, this::add);
    }
  }

  /** Runs a query whose {@code ?} stands for the oids of objects. */
  void readEach(String sql, List<Long> ids) throws SQLException {
    BriefLocks.query(session, sql, ids, this::add);
  }

  /** Runs a query in which each {@code ?} stands for the tables' oids. */
  void query(String sql, CatalogSession.RowHandler handler) throws SQLException {
    int marks = (int) sql.chars().filter(c -> c == '?').count();
    session.query(sql, Collections.nCopies(marks, relations.ids()), handler);
  }

  private void add(ResultSet row) throws SQLException {
    ObjectKind kind = ObjectKind.valueOf(row.getString("kind").toUpperCase(Locale.ROOT));
    String id = row.getString("catalog") + row.getLong("id");
    SchemaObject.Builder object =
        SchemaObject.builder(kind, "", row.getString("name"))
            .identity(id)
            .comment(comments.on(row.getString("catalog"), row.getLong("id")));
    ResultSetMetaData columns = row.getMetaData();
    for (int i = 1; i <= columns.getColumnCount(); i++) {
      String label = columns.getColumnLabel(i);
      ObjectAttribute attribute = ATTRIBUTES.get(label);
      if (attribute != null && attribute.shape().isPlural()) {
        object.attribute(attribute, SqlArrays.strings(row, label));
      } else if (attribute != null) {
        object.attribute(attribute, row.getString(i));
      }
      switch (label) {
        case "schema" -> object.schema(row.getString(i));
        case "table_id" -> object.table(relations.get(row.getLong(i)).table().name());
        case "signature" -> object.signature(row.getString(i));
        case "definition" -> object.definition(unlessPresent(row.getString(i)));
        case "used_by" -> object.usedBy(tables(SqlArrays.numbers(row.getString(i))));
        default -> {}
      }
    }
    SchemaObject built = object.build();
    if (built.table().isPresent() && !built.values(ObjectAttribute.CONDITION).isEmpty()) {
      printed.nameOf("pg_class", row.getLong("table_id"));
      printed.columnsOf(row.getLong("table_id"));
    }
    if (kind != ObjectKind.SEQUENCE && kind != ObjectKind.EXTENSION) {
      printed.textOf(row.getString("catalog"), row.getLong("id"));
    }
    byId.put(id, built);
    catalog.addObject(built);
  }

  private List<TableName> tables(long[] ids) {
    List<TableName> names = new ArrayList<>();
    for (long id : ids) {
      Relation table = relations.find(id);
      if (table != null) {
        names.add(table.table().name());
      }
    }
    return names;
  }

  /** The object that was made of a row of that catalog. */
  @Nullable SchemaObject find(String catalog, long id) {
    return byId.get(catalog + id);
  }
}
