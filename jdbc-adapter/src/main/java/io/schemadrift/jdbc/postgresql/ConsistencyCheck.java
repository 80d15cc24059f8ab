package io.schemadrift.jdbc.postgresql;

import io.schemadrift.jdbc.CatalogSession;
import io.schemadrift.jdbc.catalog.CatalogChangedException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Notices DDL that would make a read show a state that never existed.
 *
 * <p>Repeatable read freezes the catalog's tables, but the functions that print SQL look names up
 * in the live catalog. So the rows behind those names must not have been replaced since, which
 * their {@code xmax} tells. Other DDL does no harm and causes no retry. In a caller's transaction
 * that is only read committed, nothing at all may change.
 */
final class ConsistencyCheck {
  /** Objects with a lower oid than 16384 come with the server. */
  private static final String NAMES_REPLACED =
      """
      WITH named_by_views AS (
        SELECT DISTINCT d.refobjid AS id
        FROM unnest(?::oid[]) v(id)
        JOIN pg_rewrite r ON r.ev_class = v.id
        JOIN pg_depend d ON d.classid = 'pg_rewrite'::regclass AND d.objid = r.oid
        WHERE d.refclassid = 'pg_class'::regclass
        UNION
        SELECT refobjid FROM pg_depend
        WHERE classid IN ('pg_policy'::regclass, 'pg_proc'::regclass, 'pg_publication_rel'::regclass)
          AND objid >= 16384 AND refclassid = 'pg_class'::regclass
      ), writers(id) AS (
        SELECT c.xmax
        FROM (SELECT id FROM named_by_views UNION ALL SELECT unnest(?::oid[])) r
        JOIN pg_class c ON c.oid = r.id
        UNION ALL
        SELECT a.xmax
        FROM (SELECT id FROM named_by_views UNION ALL SELECT unnest(?::oid[])) r
        JOIN pg_attribute a ON a.attrelid = r.id AND a.attnum > 0
        UNION ALL
        SELECT y.xmax FROM unnest(?::oid[]) u(id) JOIN pg_type y ON y.oid = u.id
        UNION ALL
        SELECT y.xmax FROM pg_type y
        WHERE y.oid >= 16384 AND y.typrelid = 0 AND y.typelem = 0 AND y.xmax <> '0'
        UNION ALL SELECT xmax FROM pg_enum
        UNION ALL SELECT xmax FROM pg_namespace
        UNION ALL SELECT xmax FROM pg_proc WHERE oid >= 16384
        UNION ALL SELECT xmax FROM pg_collation WHERE oid >= 16384
      ), recent AS MATERIALIZED (
        -- Widens each 32-bit id, counting from the oldest transaction that the snapshot misses.
        SELECT DISTINCT oldest, (id::text::bigint - oldest) & 4294967295 AS distance
        FROM writers, txid_snapshot_xmin(txid_current_snapshot()) oldest
        WHERE id <> '0'
      )
      SELECT 1 FROM recent
      WHERE CASE WHEN distance < 2147483648 THEN txid_status(oldest + distance) = 'committed' END
      """;

  /** Each new version of a row has a new xmin. */
  private static final String ROW_VERSIONS =
      """
      WITH lasting AS (
        SELECT oid, xmin, reltype FROM pg_class WHERE oid >= 16384 AND relpersistence <> 't'
      ), versions(id) AS (
        SELECT xmin FROM lasting
        UNION ALL SELECT a.xmin FROM lasting c JOIN pg_attribute a ON a.attrelid = c.oid
        UNION ALL SELECT d.xmin FROM lasting c JOIN pg_attrdef d ON d.adrelid = c.oid
        UNION ALL SELECT i.xmin FROM lasting c JOIN pg_index i ON i.indexrelid = c.oid
        UNION ALL SELECT r.xmin FROM lasting c JOIN pg_rewrite r ON r.ev_class = c.oid
        UNION ALL
        SELECT xmin FROM pg_constraint WHERE conrelid = 0 OR conrelid IN (SELECT oid FROM lasting)
        UNION ALL SELECT xmin FROM pg_type WHERE oid >= 16384 AND typrelid = 0 AND typelem = 0
        UNION ALL SELECT xmin FROM pg_description WHERE objoid >= 16384
        UNION ALL SELECT xmin FROM pg_enum
        UNION ALL SELECT s.xmin FROM lasting c JOIN pg_sequence s ON s.seqrelid = c.oid
        UNION ALL SELECT t.xmin FROM lasting c JOIN pg_trigger t ON t.tgrelid = c.oid
        UNION ALL SELECT xmin FROM pg_policy
        UNION ALL SELECT xmin FROM pg_extension
        UNION ALL SELECT xmin FROM pg_publication
        UNION ALL SELECT xmin FROM pg_publication_rel
        UNION ALL SELECT xmin FROM pg_namespace
        UNION ALL SELECT xmin FROM pg_proc WHERE oid >= 16384
        UNION ALL SELECT xmin FROM pg_collation WHERE oid >= 16384
      )
      SELECT count(*) || '/' || sum(id::text::bigint) AS versions,
             (SELECT count(*) FROM unnest(?::oid[]) t(id)
              WHERE NOT EXISTS (SELECT FROM pg_class c WHERE c.oid = t.id)) AS vanished
      FROM versions
      """;

  private final CatalogSession session;
  private final ReadTransaction transaction;
  private final Set<Long> printedRelations = new HashSet<>();
  private final Set<Long> printedColumnsOf = new HashSet<>();
  private final Set<Long> printedTypes = new HashSet<>();
  private String versionsAtStart = "";

  private ConsistencyCheck(CatalogSession session, ReadTransaction transaction) {
    this.session = session;
    this.transaction = transaction;
  }

  static ConsistencyCheck begin(CatalogSession session, ReadTransaction transaction)
      throws SQLException {
    ConsistencyCheck check = new ConsistencyCheck(session, transaction);
    if (!transaction.isRepeatable()) {
      check.versionsAtStart = check.rowVersions("{}");
    }
    return check;
  }

  /** Notes that some text holds the name of this relation, such as a default's sequence. */
  void printedRelation(long id) {
    printedRelations.add(id);
  }

  /** Notes that some text holds names of this relation's columns. */
  void printedColumnsOf(long id) {
    printedColumnsOf.add(id);
  }

  /** Notes that some text holds the name of this type. */
  void printedType(long id) {
    printedTypes.add(id);
  }

  void verify(Relations relations) throws SQLException {
    if (!transaction.isRepeatable()) {
      if (!rowVersions(relations.ids()).equals(versionsAtStart)) {
        throw new CatalogChangedException();
      }
      return;
    }
    printedColumnsOf.addAll(relations.partitionedIds());
    List<String> ids =
        List.of(
            SqlArrays.literal(relations.viewIds()),
            SqlArrays.literal(printedRelations),
            SqlArrays.literal(printedColumnsOf),
            SqlArrays.literal(printedTypes));
    session.query(
        NAMES_REPLACED,
        ids,
        row -> {
          throw transaction.isNested()
              ? new SQLException(
                  "the schema has changed since the connection's transaction began, and that"
                      + " transaction cannot see the change. End it, or use another connection")
              : new CatalogChangedException();
        });
  }

  private String rowVersions(String tablesRead) throws SQLException {
    List<String> answer = new ArrayList<>();
    session.query(
        ROW_VERSIONS,
        List.of(tablesRead),
        row -> answer.add(row.getString("versions") + " " + row.getLong("vanished")));
    return answer.get(0);
  }
}
