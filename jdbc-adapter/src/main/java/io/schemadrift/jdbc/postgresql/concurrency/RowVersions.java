package io.schemadrift.jdbc.postgresql.concurrency;

import io.schemadrift.jdbc.CatalogSession;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/**
 * Sums up catalog rows, so that a transaction that is only read committed can tell whether they
 * changed between two moments. Each new version of a row has a new xmin.
 */
public final class RowVersions {
  private static final String OF_RELATIONS =
      """
      SELECT xmin FROM lasting
      UNION ALL SELECT a.xmin FROM lasting c JOIN pg_attribute a ON a.attrelid = c.oid
      UNION ALL SELECT d.xmin FROM lasting c JOIN pg_attrdef d ON d.adrelid = c.oid
      UNION ALL SELECT i.xmin FROM lasting c JOIN pg_index i ON i.indrelid = c.oid
      UNION ALL SELECT r.xmin FROM lasting c JOIN pg_rewrite r ON r.ev_class = c.oid
      UNION ALL SELECT k.xmin FROM lasting c JOIN pg_constraint k ON k.conrelid = c.oid
      UNION ALL SELECT s.xmin FROM lasting c JOIN pg_sequence s ON s.seqrelid = c.oid
      UNION ALL SELECT t.xmin FROM lasting c JOIN pg_trigger t ON t.tgrelid = c.oid
      UNION ALL SELECT p.xmin FROM lasting c JOIN pg_policy p ON p.polrelid = c.oid
      """;

  /** Objects with a lower oid than 16384 come with the server. */
  private static final String OF_DATABASE =
      """
      WITH lasting AS (
        SELECT oid, xmin FROM pg_class WHERE oid >= 16384 AND relpersistence <> 't'
      ), versions(id) AS (
        {relations}
        UNION ALL SELECT xmin FROM pg_constraint WHERE conrelid = 0
        UNION ALL SELECT xmin FROM pg_type WHERE oid >= 16384 AND typrelid = 0 AND typelem = 0
        UNION ALL SELECT xmin FROM pg_description WHERE objoid >= 16384
        UNION ALL SELECT xmin FROM pg_enum
        UNION ALL SELECT xmin FROM pg_extension
        UNION ALL SELECT xmin FROM pg_publication
        UNION ALL SELECT xmin FROM pg_publication_rel
        UNION ALL SELECT xmin FROM pg_namespace
        UNION ALL SELECT xmin FROM pg_proc WHERE oid >= 16384
        UNION ALL SELECT xmin FROM pg_collation WHERE oid >= 16384
      )
      SELECT count(*) || '/' || sum(id::text::bigint) || '/'
             || (SELECT count(*) FROM unnest(?::oid[]) t(id)
                 WHERE NOT EXISTS (SELECT FROM pg_class c WHERE c.oid = t.id))
      FROM versions
      """
          .replace("{relations}", OF_RELATIONS);

  private static final String OF_SCOPE =
      """
      WITH RECURSIVE {printed}, tables(id) AS (SELECT unnest(?::oid[])), lasting AS (
        SELECT oid, xmin FROM pg_class
        WHERE oid IN (SELECT id FROM tables
                      UNION ALL SELECT indexrelid FROM tables JOIN pg_index ON indrelid = id)
      ), versions(id) AS (
        {relations}
        UNION ALL SELECT d.xmin FROM lasting c JOIN pg_description d ON d.objoid = c.oid
        UNION ALL SELECT written FROM printed_from
      )
      SELECT concat(count(*), '/', sum(id::text::bigint)) FROM versions
      """
          .replace("{relations}", OF_RELATIONS)
          .replace("{printed}", PrintedNames.ROWS);

  private RowVersions() {}

  /** Of everything. It also counts which of these tables are gone, as one may come and go. */
  public static String ofDatabase(CatalogSession session, String tableIds) throws SQLException {
    return value(session, OF_DATABASE, List.of(tableIds));
  }

  /** Of these tables, and of what their text was printed from. */
  public static String ofScope(CatalogSession session, String tableIds, PrintedNames printed)
      throws SQLException {
    List<String> parameters = new ArrayList<>(printed.parameters());
    parameters.add(tableIds);
    return value(session, OF_SCOPE, parameters);
  }

  private static String value(CatalogSession session, String sql, List<String> parameters)
      throws SQLException {
    List<String> answer = new ArrayList<>();
    session.query(sql, parameters, row -> answer.add(row.getString(1)));
    return answer.get(0);
  }
}
