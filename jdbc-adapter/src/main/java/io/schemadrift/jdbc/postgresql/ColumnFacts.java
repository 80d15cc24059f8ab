package io.schemadrift.jdbc.postgresql;

import io.schemadrift.jdbc.CatalogSession;
import io.schemadrift.model.Fact;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;

/** Reads the facts that few columns have, one a row. */
final class ColumnFacts {
  /** Only a sequence with a setting of its own is looked up in pg_depend. */
  private static final String COUNTERS =
      """
      SELECT d.refobjid AS table_id, d.refobjsubid AS number, f.fact, f.value
      FROM pg_sequence s
      CROSS JOIN LATERAL (SELECT CASE s.seqtypid WHEN 'int2'::regtype THEN 32767
                                                 WHEN 'int4'::regtype THEN 2147483647
                                                 ELSE 9223372036854775807 END) t(most)
      CROSS JOIN LATERAL (VALUES
        ('COUNTER_STEP', nullif(s.seqincrement, 1)::text),
        ('COUNTER_MINIMUM',
         nullif(s.seqmin, CASE WHEN s.seqincrement > 0 THEN 1 ELSE -t.most - 1 END)::text),
        ('COUNTER_MAXIMUM',
         nullif(s.seqmax, CASE WHEN s.seqincrement > 0 THEN t.most ELSE -1 END)::text),
        ('COUNTER_CYCLES', CASE WHEN s.seqcycle THEN 'yes' END)) f(fact, value)
      CROSS JOIN LATERAL (SELECT refobjid, refobjsubid FROM pg_depend
                          WHERE classid = 'pg_class'::regclass AND objid = s.seqrelid
                            AND deptype IN ('a', 'i') AND refobjsubid > 0 OFFSET 0) d
      WHERE s.seqrelid > 0 AND f.value IS NOT NULL
      """;

  /** NOT NULL can be NOT VALID from PostgreSQL 18 on. */
  private static final String NOT_VALID =
      """
      SELECT conrelid AS table_id, conkey[1] AS number, 'NEW_NULLS_REFUSED' AS fact, 'yes' AS value
      FROM pg_constraint
      WHERE conrelid = ANY (?::oid[]) AND contype = 'n' AND NOT convalidated
      """;

  private ColumnFacts() {}

  /** Comes after the defaults, which tell whether a column draws from the sequence that it owns. */
  static void read(CatalogSession session, Relations relations) throws SQLException {
    for (Relations.Relation relation : relations.all()) {
      if (!relation.table().kind().isView()) {
        relation
            .table()
            .builder()
            .knows(
                Fact.NEW_NULLS_REFUSED,
                Fact.COUNTER_STEP,
                Fact.COUNTER_MINIMUM,
                Fact.COUNTER_MAXIMUM,
                Fact.COUNTER_CYCLES);
      }
    }
    session.query(COUNTERS, row -> add(row, relations));
    if (session.connection().getMetaData().getDatabaseMajorVersion() >= 18) {
      session.query(NOT_VALID, List.of(relations.ids()), row -> add(row, relations));
    }
  }

  private static void add(ResultSet row, Relations relations) throws SQLException {
    Relations.Relation relation = relations.find(row.getLong("table_id"));
    if (relation == null) {
      return;
    }
    Attributes.Attribute column = relation.attributes().get(row.getInt("number"));
    Fact fact = Fact.valueOf(row.getString("fact"));
    if (fact == Fact.NEW_NULLS_REFUSED || column.generation != null) {
      column.facts = new HashMap<>(column.facts);
      column.facts.put(fact, row.getString("value"));
    }
  }
}
