package io.schemadrift.jdbc.postgresql;

import io.schemadrift.model.ObjectKind;
import java.sql.SQLException;
import java.util.List;

/**
 * The queries for the objects that no table owns, but for routines. The lists span every schema,
 * since a table in scope may use an object from anywhere. What has a lower oid than 16384 comes
 * with the server.
 */
final class SchemaObjects {
  private static final String SEQUENCE_LIST =
      """
      SELECT 'sequence'::text, c.oid, n.nspname, c.relname
      FROM pg_sequence s,
           LATERAL (SELECT oid, relname, relnamespace FROM pg_class WHERE oid = s.seqrelid OFFSET 0) c
      JOIN pg_namespace n ON n.oid = c.relnamespace
      WHERE s.seqrelid >= 16384 AND s.seqrelid NOT IN (SELECT unnest('{serials}'::oid[]))
        AND n.nspname !~ '^pg_temp_'
      """;

  /** An identity's or a serial's sequence is part of its column. */
  private static final String SEQUENCES =
      """
      SELECT 'sequence' AS kind, 'pg_class' AS catalog, c.oid AS id, n.nspname AS schema,
             c.relname AS name, format_type(s.seqtypid, NULL) AS data_type, s.seqstart AS start,
             s.seqincrement AS step, s.seqmin AS minimum, s.seqmax AS maximum,
             CASE WHEN s.seqcycle THEN 'yes' ELSE 'no' END AS cycles,
             ARRAY['cache ' || nullif(s.seqcache, 1)] AS tuning
      FROM (SELECT * FROM pg_sequence s
            WHERE seqrelid IN (SELECT unnest(?::oid[]))
              AND NOT EXISTS (
                SELECT FROM pg_depend d
                WHERE d.classid = 'pg_class'::regclass AND d.objid = s.seqrelid
                  AND (d.deptype IN ('i', 'e') OR d.deptype = 'a' AND EXISTS (
                    SELECT FROM pg_attrdef f
                    WHERE f.adrelid = d.refobjid AND f.adnum = d.refobjsubid
                      AND CASE WHEN f.adbin::text NOT LIKE '%{VAR %' THEN pg_get_expr(f.adbin, 0)
                        = format('nextval(%L::regclass)', s.seqrelid::regclass) END))
                OFFSET 0) OFFSET 0) s,
           LATERAL (SELECT oid, relname, relnamespace FROM pg_class WHERE oid = s.seqrelid OFFSET 0) c
      JOIN pg_namespace n ON n.oid = c.relnamespace
      """;

  /** A table's row type and an array type depend on no schema, which spares a scan of them all. */
  private static final String TYPE_LIST =
      """
      SELECT 'type'::text, y.oid, n.nspname, y.typname
      FROM (SELECT DISTINCT objid FROM (SELECT classid, objid FROM pg_depend
                                        WHERE refclassid = 'pg_namespace'::regclass OFFSET 0) d
            WHERE classid = 'pg_type'::regclass AND objid >= 16384) d,
           LATERAL (SELECT * FROM pg_type WHERE oid = d.objid OFFSET 0) y
      JOIN pg_namespace n ON n.oid = y.typnamespace
      WHERE y.typarray <> 0 AND y.typtype <> 'm' AND n.nspname !~ '^pg_temp_'
        AND y.oid NOT IN (SELECT objid FROM pg_depend WHERE refclassid = 'pg_extension'::regclass
                                                        AND deptype = 'e')
      """;

  private static final String TYPES =
      """
      SELECT 'type' AS kind, 'pg_type' AS catalog, y.oid AS id, n.nspname AS schema, y.typname AS name,
             CASE y.typtype WHEN 'e' THEN 'enum' WHEN 'd' THEN 'domain' WHEN 'c' THEN 'composite'
                            WHEN 'r' THEN 'range' ELSE 'base' END AS form,
             CASE y.typtype WHEN 'd' THEN format_type(y.typbasetype, y.typtypmod)
                            WHEN 'r' THEN (SELECT format_type(rngsubtype, NULL) FROM pg_range
                                           WHERE rngtypid = y.oid) END AS data_type,
             ARRAY(SELECT enumlabel::text FROM pg_enum WHERE enumtypid = y.oid
                   ORDER BY enumsortorder) AS labels,
             ARRAY(SELECT quote_ident(attname) || ' ' || format_type(atttypid, atttypmod)
                   FROM pg_attribute WHERE attrelid = y.typrelid AND attnum > 0 AND NOT attisdropped
                   ORDER BY attnum) AS fields,
             ARRAY(SELECT pg_get_expr(conbin, 0) FROM pg_constraint
                   WHERE contypid = y.oid AND contype = 'c') AS checks,
             ARRAY[pg_get_expr(y.typdefaultbin, 0)] AS defaults,
             CASE WHEN y.typnotnull THEN 'yes' ELSE 'no' END AS required
      FROM unnest(?::oid[]) t(id), LATERAL (SELECT * FROM pg_type WHERE oid = t.id OFFSET 0) y
      JOIN pg_namespace n ON n.oid = y.typnamespace
      """;

  private static final String EXTENSIONS =
      """
      SELECT 'extension' AS kind, 'pg_extension' AS catalog, e.oid AS id, e.extname AS name,
             CASE WHEN n.nspname = 'pg_catalog'
                    OR n.oid IN (SELECT objid FROM pg_depend
                                 WHERE refclassid = 'pg_extension'::regclass AND refobjid = e.oid)
                  THEN '' ELSE n.nspname END AS schema,
             e.extversion AS version
      FROM pg_extension e JOIN pg_namespace n ON n.oid = e.extnamespace
      WHERE e.extname <> 'plpgsql'
      """;

  private static final String PUBLICATIONS =
      """
      SELECT 'publication' AS kind, 'pg_publication' AS catalog, p.oid AS id, p.pubname AS name,
             ARRAY[CASE WHEN p.pubinsert THEN 'insert' END, CASE WHEN p.pubupdate THEN 'update' END,
                   CASE WHEN p.pubdelete THEN 'delete' END,
                   CASE WHEN p.pubtruncate THEN 'truncate' END] AS events,
             ARRAY[CASE WHEN {via root} THEN 'publish_via_partition_root' END,
                   CASE WHEN {generated} THEN 'publish_generated_columns' END] AS options,
             ARRAY(SELECT 'all tables' WHERE p.puballtables
                   UNION ALL
                   SELECT 'all tables in ' || s.pnnspid::regnamespace FROM {schemas} s
                   WHERE s.pnpubid = p.oid
                   UNION ALL
                   SELECT r.prrelid::regclass::text || {columns and filter} FROM pg_publication_rel r
                   WHERE r.prpubid = p.oid) AS tables,
             ARRAY(SELECT prrelid FROM pg_publication_rel WHERE prpubid = p.oid
                   UNION
                   SELECT oid FROM pg_class
                   WHERE relkind IN ('r', 'p') AND relpersistence = 'p' AND oid >= 16384
                     AND (p.puballtables OR relnamespace IN (SELECT s.pnnspid FROM {schemas} s
                                                             WHERE s.pnpubid = p.oid))
                  )::text AS used_by
      FROM pg_publication p
      """;

  /** The filter takes a lock, so it is printed only for a table in scope. */
  private static final String COLUMNS_AND_FILTER =
      """
      coalesce((SELECT ' (' || string_agg(quote_ident(attname), ', ' ORDER BY attnum) || ')'
                FROM pg_attribute WHERE attrelid = r.prrelid AND attnum = ANY (r.prattrs)), '')
      || coalesce(CASE WHEN r.prqual IS NOT NULL AND r.prrelid = ANY (?::oid[])
                       THEN ' WHERE ' || pg_get_expr(r.prqual, r.prrelid) END, '')
      """;

  private SchemaObjects() {}

  /** The sequences that serial columns in scope have are known already, and need no look. */
  static ObjectList.Source sequences(String serialSequences) {
    return new ObjectList.Source(
        SEQUENCE_LIST.replace("{serials}", serialSequences),
        SEQUENCES,
        List.of(ObjectKind.SEQUENCE));
  }

  static ObjectList.Source types() {
    return new ObjectList.Source(TYPE_LIST, TYPES, List.of(ObjectKind.TYPE));
  }

  /** Reads what belongs to the whole database, and so to every scope. */
  static void read(ObjectRows rows, int version) throws SQLException {
    rows.read(EXTENSIONS, ObjectKind.EXTENSION);
    rows.read(
        PUBLICATIONS
            .replace("{via root}", version >= 13 ? "p.pubviaroot" : "false")
            .replace("{generated}", version >= 18 ? "p.pubgencols = 's'" : "false")
            .replace("{columns and filter}", version >= 15 ? COLUMNS_AND_FILTER : "''")
            .replace(
                "{schemas}",
                version >= 15
                    ? "pg_publication_namespace"
                    : "(SELECT 0::oid AS pnpubid, 0::oid AS pnnspid)"),
        ObjectKind.PUBLICATION);
  }
}
