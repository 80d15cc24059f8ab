package io.schemadrift.jdbc.postgresql;

import static io.schemadrift.jdbc.catalog.CatalogChangedException.unlessPresent;

import io.schemadrift.jdbc.CatalogSession;
import io.schemadrift.jdbc.catalog.CatalogDraft;
import io.schemadrift.jdbc.catalog.ScopeCondition;
import io.schemadrift.jdbc.catalog.SqlArrays;
import io.schemadrift.jdbc.catalog.TableDraft;
import io.schemadrift.jdbc.postgresql.concurrency.BriefLocks;
import io.schemadrift.jdbc.postgresql.concurrency.PrintedNames;
import io.schemadrift.model.Fact;
import io.schemadrift.model.Observed;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The schemas, tables and views in scope. */
final class Relations {
  private static final String SCHEMAS =
      """
      SELECT n.oid AS id, n.nspname AS name,
             has_schema_privilege(n.oid, 'USAGE') IS NOT FALSE AS usable,
             starts_with(n.nspname, 'pg_') OR n.nspname = 'information_schema'
               OR n.oid IN (SELECT objid FROM pg_depend
                            WHERE refclassid = 'pg_extension'::regclass AND deptype = 'e'
                              AND classid = 'pg_namespace'::regclass) AS system
      FROM pg_namespace n
      WHERE n.nspname !~ '^pg_(toast_)?temp_'
      """;

  private static final String TABLES =
      """
      SELECT c.oid::bigint AS id, c.relnamespace::bigint AS schema_id, c.relname AS name, c.relkind AS kind,
             has_any_column_privilege(c.oid, 'SELECT') IS NOT FALSE AS selectable,
             c.oid IN (SELECT objid FROM pg_depend
                       WHERE refclassid = 'pg_extension'::regclass AND deptype = 'e'
                         AND classid = 'pg_class'::regclass) AS in_extension,
             c.relispartition AS is_partition, {facts}
      FROM pg_class c
      JOIN pg_namespace n ON n.oid = c.relnamespace
      WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f')
        AND c.relnamespace = ANY (?::oid[]) AND
      """;

  /**
   * Apart from the list, so that a lock on an excluded table is never waited for. Whether a view of
   * a foreign table takes writes is not asked, since that runs the wrapper's code, which may fail.
   */
  private static final String DEFINITIONS =
      """
      WITH RECURSIVE of_foreign(id) AS (
        SELECT ftrelid FROM pg_foreign_table
        UNION
        SELECT r.ev_class FROM of_foreign f
        JOIN pg_depend d ON d.refclassid = 'pg_class'::regclass AND d.refobjid = f.id
        JOIN pg_rewrite r ON d.classid = 'pg_rewrite'::regclass AND r.oid = d.objid
      )
      SELECT id, coalesce(pg_get_viewdef(id), pg_get_partkeydef(id)) AS definition,
             CASE WHEN id IN (SELECT id FROM of_foreign) THEN NULL
                  WHEN pg_relation_is_updatable(id, false) <> 0 THEN 'yes'
                  WHEN pg_relation_is_updatable(id, true) <> 0 THEN 'by trigger'
                  ELSE 'no' END AS takes_writes
      FROM unnest(?::oid[]) id
      """;

  private final CatalogDraft catalog;
  private final Map<Long, Schema> schemas = new HashMap<>();
  private final Map<Long, Relation> byId = new LinkedHashMap<>();
  private final List<Long> viewsAndPartitioned = new ArrayList<>();
  private final List<Long> serialSequences = new ArrayList<>();
  private String ids = "{}";

  private Relations(CatalogDraft catalog) {
    this.catalog = catalog;
  }

  static Relations read(CatalogSession session, CatalogDraft catalog, PrintedNames printed)
      throws SQLException {
    Relations relations = new Relations(catalog);
    session.query(SCHEMAS, relations::addSchema);
    ScopeCondition inScope = ScopeCondition.of(session.scope(), "n.nspname", "c.relname");
    List<String> parameters = new ArrayList<>(inScope.parameters());
    parameters.add(0, SqlArrays.literal(relations.schemas.keySet()));
    int version = session.connection().getMetaData().getDatabaseMajorVersion();
    session.query(
        TABLES.replace("{facts}", TableFacts.columns(version)) + inScope.sql(),
        parameters,
        relations::addTable);
    relations.ids = SqlArrays.literal(relations.byId.keySet());
    BriefLocks.query(session, DEFINITIONS, relations.viewsAndPartitioned, relations::addDefinition);
    for (long id : relations.viewsAndPartitioned) {
      printed.textOf("pg_class", id);
      printed.columnsOf(id);
    }
    return relations;
  }

  private void addSchema(ResultSet row) throws SQLException {
    Schema schema =
        new Schema(row.getString("name"), row.getBoolean("usable"), row.getBoolean("system"));
    if (catalog.addSchema(schema.name(), schema.system())) {
      schemas.put(row.getLong("id"), schema);
    }
  }

  private void addTable(ResultSet row) throws SQLException {
    Schema schema = unlessPresent(schemas.get(row.getLong("schema_id")));
    if (row.getBoolean("is_partition") || (row.getBoolean("in_extension") && !schema.system())) {
      catalog.builder().unlistedTable(TableName.of(schema.name(), row.getString("name")));
      return;
    }
    String kind = row.getString("kind");
    TableDraft table = catalog.addTable(schema.name(), row.getString("name"), kind(kind));
    if (table == null) {
      return;
    }
    long id = row.getLong("id");
    table
        .builder()
        .identity(Long.toString(id))
        .trait(Table.Trait.FIXED_COLUMN_ORDER, table.kind() == Table.Kind.TABLE)
        .trait(Table.Trait.NOT_SELECTABLE, !schema.usable() || !row.getBoolean("selectable"));
    TableFacts.read(row, table);
    byId.put(id, new Relation(id, table, new Attributes()));
    if (table.kind().isView() || kind.equals("p")) {
      viewsAndPartitioned.add(id);
    }
  }

  private static Table.Kind kind(String letter) {
    return switch (letter) {
      case "v" -> Table.Kind.VIEW;
      case "m" -> Table.Kind.MATERIALIZED_VIEW;
      case "f" -> Table.Kind.FOREIGN_TABLE;
      default -> Table.Kind.TABLE;
    };
  }

  private void addDefinition(ResultSet row) throws SQLException {
    TableDraft table = get(row.getLong("id")).table();
    String sql = unlessPresent(row.getString("definition")).strip();
    if (table.kind().isView()) {
      String query = sql.endsWith(";") ? sql.substring(0, sql.length() - 1) : sql;
      table.builder().viewDefinition(Observed.of(query));
      String writes = row.getString("takes_writes");
      if (writes != null && table.kind() == Table.Kind.VIEW) {
        table.builder().fact(Fact.TAKES_WRITES, writes.equals("no") ? null : writes);
      }
    } else {
      table.builder().partitioning(Observed.of(sql));
    }
  }

  Relation get(long id) throws SQLException {
    return unlessPresent(byId.get(id));
  }

  @Nullable Relation find(long id) {
    return byId.get(id);
  }

  Collection<Relation> all() {
    return byId.values();
  }

  /** Every oid, as a value for an array parameter. */
  String ids() {
    return ids;
  }

  /** The sequences of serial columns, which {@link Columns} adds. */
  List<Long> serialSequences() {
    return serialSequences;
  }

  record Relation(long id, TableDraft table, Attributes attributes) {}

  private record Schema(String name, boolean usable, boolean system) {}
}
