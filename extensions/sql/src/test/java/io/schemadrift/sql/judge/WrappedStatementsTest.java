package io.schemadrift.sql.judge;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.consumers.Affected;
import io.schemadrift.consumers.Consumers;
import io.schemadrift.consumers.Unresolved;
import io.schemadrift.diff.Differ;
import io.schemadrift.diff.Impact;
import io.schemadrift.model.Snapshot;
import io.schemadrift.sql.SqlConsumers;
import java.io.IOException;
import java.io.StringReader;
import java.io.Writer;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyManager;

/** PostgreSQL prepares these statements without looking into them, so they are run. */
class WrappedStatementsTest {
  private static final String SCHEMA =
      """
      CREATE TABLE t (id int, fax text, "To" int, spare int);
      CREATE MATERIALIZED VIEW faxes AS SELECT count(fax) FROM t""";
  private static final String LOAD = "COPY t FROM STDIN";
  private static final String EXTRACT = "COPY t TO STDOUT";
  private static final List<String> STATEMENTS =
      List.of(
          LOAD,
          EXTRACT,
          "COPY (SELECT id, (fax) FROM t) TO STDOUT WITH CSV HEADER",
          "COPY (DELETE FROM t WHERE id < 0 RETURNING fax) TO STDOUT",
          "COPY judged.t (id, \"To\") TO STDOUT (FORMAT csv)",
          "COPY t(fax) TO STDOUT",
          "COPY t (id, fax) FROM STDIN",
          "COPY judged.t(id) FROM STDIN",
          "INSERT INTO t (id) VALUES (1)",
          "INSERT INTO t (id) OVERRIDING SYSTEM VALUE VALUES (1)",
          "\\copy (SELECT fax FROM t) TO STDOUT CSV",
          "\\copy t (\"To\") from STDIN",
          "EXPLAIN SELECT fax FROM t",
          "EXPLAIN (SELECT id FROM t)",
          "EXPLAIN ANALYZE VERBOSE UPDATE t SET fax = ''",
          "EXPLAIN (ANALYZE, FORMAT JSON) SELECT \"To\" FROM t",
          "EXPLAIN CREATE TABLE u AS SELECT fax FROM t",
          "REFRESH MATERIALIZED VIEW judged.faxes WITH DATA");

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ALTER TABLE t DROP fax CASCADE",
        "ALTER TABLE t DROP id",
        "ALTER TABLE t RENAME \"To\" TO target",
        "ALTER TABLE t RENAME fax TO telefax",
        "ALTER TABLE t ADD required int NOT NULL",
        "ALTER TABLE t RENAME TO other",
        "ALTER TABLE t ALTER id SET NOT NULL, ALTER id ADD GENERATED ALWAYS AS IDENTITY",
        "DROP MATERIALIZED VIEW faxes"
      })
  void theBrokenOnesAreThoseThatPostgresqlRefuses(String change) throws Exception {
    try (Connection connection = Engine.POSTGRESQL.connect()) {
      Engine.run(connection, SCHEMA);
      Snapshot before = Engine.POSTGRESQL.snapshot(connection);
      SqlConsumers.Builder builder = SqlConsumers.builder(before);
      STATEMENTS.forEach(sql -> builder.statement(sql, sql));
      Consumers consumers = builder.build();
      assertThat(consumers.unresolved()).isEmpty();
      assertThat(STATEMENTS).noneMatch(sql -> fails(connection, sql));

      Engine.run(connection, "TRUNCATE t; " + change);
      List<Affected> affected =
          consumers.affectedBy(
              Differ.standard().diff(before, Engine.POSTGRESQL.snapshot(connection)));

      // Whether a load without a column list fails depends on its file, so it need only be listed.
      List<String> refused = STATEMENTS.stream().filter(sql -> fails(connection, sql)).toList();
      assertThat(affected).map(Affected::name).containsAll(refused);
      assertThat(affected)
          .filteredOn(one -> one.impact() == Impact.BREAKING && !one.name().equals(LOAD))
          .map(Affected::name)
          .containsExactlyInAnyOrderElementsOf(
              refused.stream().filter(sql -> !sql.equals(LOAD)).toList());
      if (change.startsWith("ALTER TABLE t DROP")) {
        assertThat(affected).map(Affected::name).contains(EXTRACT);
      }
    }
  }

  @Test
  void aConcurrentRefreshIsAtRiskFromTheLossOfItsIndex() throws Exception {
    String refresh = "REFRESH MATERIALIZED VIEW CONCURRENTLY faxes";
    try (Connection connection = Engine.POSTGRESQL.connect()) {
      Engine.run(connection, SCHEMA + "; CREATE UNIQUE INDEX one_row ON faxes (count)");
      Snapshot before = Engine.POSTGRESQL.snapshot(connection);
      Consumers consumers = SqlConsumers.builder(before).statement("refresh", refresh).build();
      assertThat(fails(connection, refresh)).isFalse();

      Engine.run(connection, "DROP INDEX one_row");

      assertThat(fails(connection, refresh)).isTrue();
      assertThat(
              consumers.affectedBy(
                  Differ.standard().diff(before, Engine.POSTGRESQL.snapshot(connection))))
          .map(Affected::impact)
          .containsExactly(Impact.RISKY);
    }
  }

  @Test
  void anExplainedTableIsNotMade() {
    Consumers consumers =
        SqlConsumers.builder(Snapshot.of())
            .statement("plan", "EXPLAIN CREATE TABLE u AS SELECT 1 AS a")
            .statement("reader", "SELECT a FROM u")
            .build();

    assertThat(consumers.unresolved()).map(Unresolved::name).containsExactly("reader");
  }

  @Test
  void mysqlsFormatIsNoPartOfTheStatement() throws Exception {
    try (Connection connection = Engine.POSTGRESQL.connect()) {
      Engine.run(connection, SCHEMA);
      Consumers consumers =
          SqlConsumers.builder(Engine.POSTGRESQL.snapshot(connection))
              .dialect("mysql")
              .statement("plan", "EXPLAIN FORMAT=JSON SELECT fax FROM t")
              .statement("cut short", "EXPLAIN FORMAT=")
              .build();

      assertThat(consumers.unresolved()).map(Unresolved::name).containsExactly("cut short");
    }
  }

  private static boolean fails(Connection connection, String statement) {
    // psql sends its \copy as a COPY.
    String sql = statement.replace("\\copy", "COPY");
    try {
      CopyManager copier = connection.unwrap(PGConnection.class).getCopyAPI();
      if (sql.contains("STDIN")) {
        int columns = sql.equals(LOAD) ? 4 : sql.split(",", -1).length;
        copier.copyIn(sql, new StringReader("1" + "\t1".repeat(columns - 1) + "\n"));
      } else if (sql.contains("STDOUT")) {
        copier.copyOut(sql, Writer.nullWriter());
      } else {
        Engine.run(connection, sql);
      }
      return false;
    } catch (SQLException | IOException refused) {
      return true;
    }
  }
}
