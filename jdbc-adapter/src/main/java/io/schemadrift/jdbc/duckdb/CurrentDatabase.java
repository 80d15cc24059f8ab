package io.schemadrift.jdbc.duckdb;

import io.schemadrift.jdbc.CatalogSession;
import io.schemadrift.jdbc.catalog.CatalogDraft;
import io.schemadrift.jdbc.catalog.ScopeCondition;
import io.schemadrift.jdbc.catalog.TableDraft;
import io.schemadrift.jdbc.catalog.TableRowHandler;
import io.schemadrift.jdbc.catalog.TypePool;
import io.schemadrift.model.Column;
import io.schemadrift.model.Fact;
import io.schemadrift.model.ObjectKind;
import io.schemadrift.model.Observed;
import io.schemadrift.model.SchemaObject;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.sql.Quotes;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The schemas, tables and views in scope. DuckDB's catalog spans every attached database. */
final class CurrentDatabase {
  /** Schemas nest, and name their parent, from DuckDB 2.0 on. */
  private static final String SCHEMAS =
      "SELECT * FROM duckdb_schemas() WHERE database_name = current_database()";

  private static final String RELATIONS =
      """
      SELECT table_oid, schema_oid, table_name, is_view, comment, sql
      FROM (SELECT database_name, schema_oid, schema_name, table_oid, table_name,
                   false AS is_view, internal, comment, sql
            FROM duckdb_tables()
            UNION ALL
            SELECT database_name, schema_oid, schema_name, view_oid, view_name,
                   true, internal, comment, sql
            FROM duckdb_views())
      WHERE NOT internal AND {scope}
      """;

  private final CatalogSession session;
  private final CatalogDraft catalog;
  private final Map<Long, Schema> schemas = new HashMap<>();
  private final Map<Long, Relation> relations = new LinkedHashMap<>();
  private final TypePool<Types.Declared> types = new TypePool<>(Types::read);
  private String name = "";

  private CurrentDatabase(CatalogSession session) {
    this.session = session;
    catalog = new CatalogDraft("duckdb", session.scope());
  }

  static CurrentDatabase read(CatalogSession session) throws SQLException {
    CurrentDatabase database = new CurrentDatabase(session);
    session.query(SCHEMAS, database::addSchema);
    database.catalog.builder().database(database.name);
    for (long oid : database.schemas.keySet()) {
      database.catalog.addSchema(database.schemaName(oid), false);
    }
    database.query(RELATIONS, database::addRelation);
    return database;
  }

  /** Each schema's name in a snapshot, with its name in SQL. */
  static Map<String, String> qualifiedSchemas(CatalogSession session) throws SQLException {
    CurrentDatabase database = new CurrentDatabase(session);
    session.query(SCHEMAS, database::addSchema);
    Map<String, String> names = new HashMap<>();
    for (long oid : database.schemas.keySet()) {
      names.put(database.schemaName(oid), database.qualifiedSchema(oid));
    }
    return names;
  }

  private void addSchema(ResultSet row) throws SQLException {
    name = row.getString("database_name");
    Long parent = null;
    for (int i = 1; i <= row.getMetaData().getColumnCount(); i++) {
      if (row.getMetaData().getColumnName(i).equals("parent_schema_oid")
          && row.getObject(i) != null) {
        parent = row.getLong(i);
      }
    }
    schemas.put(row.getLong("oid"), new Schema(row.getString("schema_name"), parent));
  }

  String schemaName(long oid) {
    return String.join(".", path(oid));
  }

  /** Starts with the database, since a schema that is named like one is ambiguous without. */
  String qualifiedSchema(long oid) {
    List<String> path = path(oid);
    path.add(0, name);
    return path.stream().map(Quotes::name).collect(Collectors.joining("."));
  }

  private List<String> path(long oid) {
    Schema schema = Objects.requireNonNull(schemas.get(oid));
    List<String> path = schema.parent() == null ? new ArrayList<>() : path(schema.parent());
    path.add(schema.name());
    return path;
  }

  private void addRelation(ResultSet row) throws SQLException {
    long schema = row.getLong("schema_oid");
    String table = row.getString("table_name");
    Table.Kind kind = row.getBoolean("is_view") ? Table.Kind.VIEW : Table.Kind.TABLE;
    TableDraft draft = catalog.addTable(schemaName(schema), table, kind);
    if (draft != null) {
      draft.builder().knows(Fact.KEY_COMMENT).comment(TableDraft.comment(row.getString("comment")));
      String qualified = qualifiedSchema(schema) + "." + Quotes.name(table);
      String sql = Objects.requireNonNullElse(row.getString("sql"), "");
      relations.put(row.getLong("table_oid"), new Relation(draft, qualified, sql));
    }
  }

  List<Relation> views() {
    return relations.values().stream().filter(Relation::isView).toList();
  }

  /** Runs a query whose first column is {@code table_oid}. */
  void forEachRow(String sql, TableRowHandler<Relation> handler) throws SQLException {
    query(sql, handler.findingTableBy(row -> relations.get(row.getLong(1))));
  }

  private void query(String sql, CatalogSession.RowHandler handler) throws SQLException {
    ScopeCondition inScope = ScopeCondition.of(session.scope(), "schema_name", "table_name");
    StringJoiner wanted =
        new StringJoiner(" OR schema_oid = ", "database_name = current_database() AND (", ")");
    wanted.add(inScope.sql());
    // A row holds only the last part of a nested schema's name.
    schemas.forEach(
        (oid, schema) -> {
          if (schema.parent() != null) {
            wanted.add(oid.toString());
          }
        });
    session.query(sql.replace("{scope}", wanted.toString()), inScope.parameters(), handler);
  }

  /** Starts a column. The collation is unknown for that of a view. */
  Column.Builder column(String column, String type, Observed<String> collation) {
    return Column.builder(catalog.shared(column), types.get(new Types.Declared(type, collation)));
  }

  boolean wants(ObjectKind kind) {
    return catalog.wants(session, kind);
  }

  void add(SchemaObject.Builder object) {
    catalog.addObject(object.build());
  }

  Snapshot snapshot() {
    return catalog.build();
  }

  private record Schema(String name, @Nullable Long parent) {}
}
