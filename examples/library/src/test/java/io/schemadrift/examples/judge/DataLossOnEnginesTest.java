package io.schemadrift.examples.judge;

import static io.schemadrift.expect.SchemaAssertions.assertThatDiff;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Differ;
import io.schemadrift.examples.judge.Database.Engine;
import io.schemadrift.model.Snapshot;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Which migrations of a real database {@code losesNoData} lets through. */
class DataLossOnEnginesTest {
  private static final String BEFORE =
      """
      CREATE TYPE state AS ENUM ('new', 'paid');
      CREATE TYPE place AS (city text, zip text);
      CREATE TABLE t (
        n int, price numeric(12,2), name varchar(20), at timestamptz, local timestamp,
        times timestamptz[], state state, place place, twice int GENERATED ALWAYS AS (2) STORED);
      CREATE INDEX by_n ON t (n);
      CREATE TABLE u (id int);
      CREATE VIEW v AS SELECT 1 AS a, 2 AS b;
      CREATE MATERIALIZED VIEW m AS SELECT 1 AS a;
      """;

  private static final List<String> KEEPING =
      List.of(
          "ALTER TABLE t ALTER n TYPE bigint, ALTER name TYPE text, ALTER price TYPE numeric(14,4)",
          "ALTER TABLE t ALTER n TYPE text, ALTER state TYPE varchar(4)",
          "ALTER TABLE t ALTER local TYPE timestamptz, ALTER n SET NOT NULL",
          "ALTER TABLE t RENAME n TO count; ALTER TABLE u RENAME TO w",
          "ALTER TYPE place RENAME ATTRIBUTE zip TO code; ALTER TYPE state RENAME TO status",
          "ALTER TYPE state ADD VALUE 'lost' BEFORE 'paid'",
          "DROP INDEX by_n; DROP MATERIALIZED VIEW m; ALTER TABLE t DROP twice",
          "DROP VIEW v; CREATE VIEW v AS SELECT 1::smallint AS a");

  private static final List<String> LOSING =
      List.of(
          "DROP TABLE u",
          "DROP TABLE u; CREATE TABLE u (id int)",
          "DROP TABLE u; CREATE VIEW u AS SELECT 1 AS id",
          "ALTER TABLE t DROP name",
          "ALTER TABLE t DROP name, ADD name varchar(20)",
          "ALTER TABLE t ALTER name TYPE varchar(19)",
          "ALTER TABLE t ALTER name TYPE int USING name::int",
          "ALTER TABLE t ALTER n TYPE varchar(5)",
          "ALTER TABLE t ALTER n TYPE real",
          "ALTER TABLE t ALTER price TYPE numeric(20,1)",
          "ALTER TABLE t ALTER at TYPE timestamptz(3)",
          "ALTER TABLE t ALTER at TYPE timestamp",
          "ALTER TABLE t ALTER local TYPE date",
          "ALTER TABLE t ALTER times TYPE timestamp[]",
          "ALTER TYPE place DROP ATTRIBUTE zip",
          "CREATE TYPE s AS ENUM ('new'); ALTER TABLE t ALTER state TYPE s USING state::text::s");

  @Test
  void onlyWhatDropsOrNarrowsStoredValuesFails() throws SQLException {
    try (Database database = new Database(Engine.POSTGRESQL)) {
      assertThat(KEEPING).filteredOn(migration -> loses(database, migration)).isEmpty();
      assertThat(LOSING).filteredOn(migration -> !loses(database, migration)).isEmpty();
    }
  }

  private static boolean loses(Database database, String migration) {
    try {
      Snapshot before = database.emptied().run(BEFORE).snapshot();
      Diff diff = Differ.standard().diff(before, database.run(migration).snapshot());
      assertThat(diff.changes()).isNotEmpty();
      return catchThrowableOfType(AssertionError.class, assertThatDiff(diff)::losesNoData) != null;
    } catch (SQLException e) {
      throw new IllegalStateException(migration, e);
    }
  }
}
