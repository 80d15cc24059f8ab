package io.schemadrift.jdbc.postgresql;

import static io.schemadrift.jdbc.catalog.CatalogChangedException.unlessPresent;

import io.schemadrift.jdbc.CatalogSession;
import io.schemadrift.jdbc.catalog.CatalogDraft;
import io.schemadrift.jdbc.catalog.Identifiers;
import io.schemadrift.jdbc.catalog.SqlArrays;
import io.schemadrift.jdbc.postgresql.Relations.Relation;
import io.schemadrift.jdbc.postgresql.concurrency.PrintedNames;
import io.schemadrift.model.Fact;
import io.schemadrift.model.Index;
import io.schemadrift.model.Warning;
import io.schemadrift.model.sql.Quotes;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads indexes from plain catalog columns. Only expressions need functions that take a lock. */
final class Indexes {
  private static final String INDEXES =
      """
      SELECT i.indexrelid::bigint AS id, i.indrelid::bigint AS table_id, c.relname AS name,
             CASE WHEN c.relam <> (SELECT oid FROM pg_am WHERE amname = 'btree')
                  THEN (SELECT amname FROM pg_am WHERE oid = c.relam) END AS method,
             i.indisunique AS is_unique, i.indisvalid AS valid, %s AS nulls_equal,
             i.indisreplident AS identifies,
             i.indkey AS columns, i.indoption AS orders,
             i.indclass AS classes, i.indcollation AS collations,
             i.indpred IS NOT NULL AS partial, pg_get_expr(i.indpred, i.indrelid) AS predicate,
             CASE WHEN i.indexprs IS NOT NULL THEN
               ARRAY(SELECT coalesce(pg_get_indexdef(i.indexrelid, k, false), '')
                     FROM generate_series(1, i.indnkeyatts) k ORDER BY k) END AS expressions
      FROM pg_index i,
           LATERAL (SELECT relname, relam FROM pg_class WHERE oid = i.indexrelid OFFSET 0) c
      WHERE i.indrelid = ANY (?::oid[])
      """;

  private static final String OPERATOR_CLASSES =
      "SELECT oid AS id, opcname AS name FROM pg_opclass WHERE NOT opcdefault";

  private static final int DESCENDING = 1;
  private static final int NULLS_FIRST = 2;

  private final Relations relations;
  private final Collations collations;
  private final PrintedNames printed;
  private final Map<Long, String> operatorClasses = new HashMap<>();
  private final Map<Long, IndexRow> byId = new LinkedHashMap<>();
  private final Map<String, long[]> vectors = new HashMap<>();
  private final Set<Long> collationsUsed = new HashSet<>();

  private Indexes(Relations relations, Collations collations, PrintedNames printed) {
    this.relations = relations;
    this.collations = collations;
    this.printed = printed;
  }

  static Indexes read(
      CatalogSession session, Relations relations, Collations collations, PrintedNames printed)
      throws SQLException {
    Indexes indexes = new Indexes(relations, collations, printed);
    int version = session.connection().getMetaData().getDatabaseMajorVersion();
    session.query(
        INDEXES.replace("%s", version >= 15 ? "i.indnullsnotdistinct" : "false"),
        List.of(relations.ids()),
        indexes::add);
    session.query(
        OPERATOR_CLASSES,
        row -> indexes.operatorClasses.put(row.getLong("id"), row.getString("name")));
    collations.load(indexes.collationsUsed);
    return indexes;
  }

  private void add(ResultSet row) throws SQLException {
    Relation relation = relations.get(row.getLong("table_id"));
    long[] columns = vector(row, "columns");
    long[] orders = vector(row, "orders");
    long[] classes = vector(row, "classes");
    long[] keyCollations = vector(row, "collations");
    List<String> expressions = SqlArrays.strings(row, "expressions");
    List<KeyRow> keys = new ArrayList<>(orders.length);
    for (int i = 0; i < orders.length; i++) {
      String expression = columns[i] == 0 ? expressions.get(i) : null;
      keys.add(new KeyRow(columns[i], expression, orders[i], classes[i], keyCollations[i]));
      collationsUsed.add(keyCollations[i]);
    }
    if (row.getBoolean("identifies")) {
      List<String> names = relation.attributes().names(Arrays.copyOf(columns, orders.length));
      relation
          .table()
          .builder()
          .fact(Fact.REPLICA_IDENTITY, "using index " + Constraints.list(names));
    }
    String predicate = row.getBoolean("partial") ? unlessPresent(row.getString("predicate")) : null;
    if (predicate != null || !expressions.isEmpty()) {
      printed.columnsOf(relation.id(), predicate + " " + expressions);
      printed.textOf("pg_class", row.getLong("id"));
    }
    byId.put(
        row.getLong("id"),
        new IndexRow(
            relation,
            row.getString("name"),
            row.getString("method"),
            row.getBoolean("is_unique"),
            row.getBoolean("valid"),
            row.getBoolean("nulls_equal"),
            keys,
            relation.attributes().names(Arrays.copyOfRange(columns, orders.length, columns.length)),
            predicate));
  }

  /** Few vectors differ, so each is parsed once. */
  private long[] vector(ResultSet row, String column) throws SQLException {
    return vectors.computeIfAbsent(row.getString(column), SqlArrays::numbers);
  }

  /** Hands an index over to the constraint that it backs, so that it is not listed itself. */
  IndexRow claim(long id) throws SQLException {
    return unlessPresent(byId.remove(id));
  }

  /** Adds the indexes that no constraint has claimed to their tables. */
  void addTo(CatalogDraft catalog, Comments comments) throws SQLException {
    for (Map.Entry<Long, IndexRow> entry : byId.entrySet()) {
      IndexRow index = entry.getValue();
      if (index.valid()) {
        index
            .relation()
            .table()
            .builder()
            .index(
                build(index)
                    .fact(Fact.KEY_COMMENT, comments.text("pg_class", entry.getKey()))
                    .build());
      } else {
        String message =
            "The index " + index.name() + " is invalid or still being built, and is left out";
        catalog
            .builder()
            .warning(Warning.of(Warning.INVALID_INDEX, index.relation().table().name(), message));
      }
    }
  }

  private Index.Builder build(IndexRow row) throws SQLException {
    Index.Builder index =
        Index.builder()
            .name(row.name())
            .unique(row.unique())
            .method(row.method())
            .includedColumns(row.included())
            .predicate(row.predicate());
    if (row.nullsEqual()) {
      index.option("NULLS NOT DISTINCT");
    }
    for (KeyRow key : row.keys()) {
      index.key(key(key, row.relation().attributes()));
    }
    return index;
  }

  private Index.Key key(KeyRow row, Attributes attributes) throws SQLException {
    Index.Key key;
    String inherited = null;
    if (row.expression() != null) {
      key = Index.Key.expression(row.expression());
    } else {
      Attributes.Attribute column = attributes.get(row.column());
      key = Index.Key.column(column.name);
      inherited = collations.name(column.type.collation());
    }
    List<String> options = new ArrayList<>();
    String collation = collations.name(row.collation());
    if (row.collation() != Collations.NOT_COLLATABLE && !Objects.equals(collation, inherited)) {
      options.add("COLLATE " + Quotes.name(collation == null ? "default" : collation));
    }
    String operatorClass = operatorClasses.get(row.operatorClass());
    if (operatorClass != null) {
      options.add(Identifiers.readable(operatorClass));
    }
    boolean descending = (row.order() & DESCENDING) != 0;
    boolean nullsFirst = (row.order() & NULLS_FIRST) != 0;
    if (nullsFirst != descending) {
      options.add(nullsFirst ? "NULLS FIRST" : "NULLS LAST");
    }
    return key.descending(descending).options(options.isEmpty() ? null : String.join(" ", options));
  }

  record IndexRow(
      Relation relation,
      String name,
      @Nullable String method,
      boolean unique,
      boolean valid,
      boolean nullsEqual,
      List<KeyRow> keys,
      List<String> included,
      @Nullable String predicate) {}

  record KeyRow(
      long column, @Nullable String expression, long order, long operatorClass, long collation) {}
}
