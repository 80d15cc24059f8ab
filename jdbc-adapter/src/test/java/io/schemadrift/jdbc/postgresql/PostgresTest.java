package io.schemadrift.jdbc.postgresql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Differ;
import io.schemadrift.jdbc.fixtures.NeedsServer;
import io.schemadrift.jdbc.fixtures.PostgresServer;
import io.schemadrift.jdbc.fixtures.TestDatabase;
import io.schemadrift.jdbc.suites.EngineContract;
import io.schemadrift.jdbc.suites.Scenario;
import io.schemadrift.json.SchemaJson;
import io.schemadrift.model.Column;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.Warning;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@NeedsServer(PostgresServer.URL)
class PostgresTest extends EngineContract {
  @Override
  protected String engine() {
    return "postgresql";
  }

  @Override
  protected TestDatabase newDatabase() throws SQLException {
    return PostgresServer.newDatabase(urlVariable());
  }

  @Override
  protected Set<Feature> features() {
    return Set.of(Feature.BULK_QUERIES, Feature.CHECKS, Feature.TRANSACTIONAL_DDL);
  }

  @Override
  protected List<Scenario> scenariosToRun() throws Exception {
    try (TestDatabase database = newDatabase()) {
      boolean negativeScales = version(database) >= 15;
      boolean notValidNulls = version(database) >= 18;
      return super.scenariosToRun().stream()
          .filter(scenario -> negativeScales || !scenario.name().endsWith("/negative-scale"))
          .filter(scenario -> notValidNulls || !scenario.name().contains("/not-valid-not-null"))
          .toList();
    }
  }

  @Override
  protected List<String> showcase() {
    return List.of(
        "CREATE SCHEMA empty",
        "CREATE TYPE mood AS ENUM ('sad', 'it''s, \"ok\"')",
        "CREATE DOMAIN code AS VARCHAR(9) NOT NULL DEFAULT 'x' CHECK (VALUE IN ('x', 'y'))",
        "CREATE TYPE place AS (street TEXT COLLATE \"C\", gone INT, moods mood[])",
        "ALTER TYPE place DROP ATTRIBUTE gone",
        """
        CREATE TABLE kinds (
          id SERIAL PRIMARY KEY, gone INT, n BIGINT GENERATED ALWAYS AS IDENTITY, tag code,
          homes place[], state VARCHAR(9) DEFAULT 'new' CHECK (state IN ('new', 'paid')),
          twice INT GENERATED ALWAYS AS (id * 2) STORED, during TSRANGE,
          seen TIMESTAMPTZ(3) DEFAULT '2020-01-02 03:04+09', CHECK (id BETWEEN 1 AND 9 AND n > -1),
          EXCLUDE USING gist (during WITH &&), UNIQUE (n) INCLUDE (tag) DEFERRABLE)
        """,
        "ALTER TABLE kinds DROP gone",
        "CREATE INDEX ON kinds (lower(state) text_pattern_ops DESC NULLS LAST, id)",
        "CREATE INDEX ON kinds (id) WHERE state IN ('new', 'paid')",
        "CREATE TABLE events (day DATE PRIMARY KEY) PARTITION BY RANGE (day)",
        "CREATE TABLE events_rest PARTITION OF events DEFAULT",
        "CREATE TABLE \"Größe 100%\" (day DATE REFERENCES events MATCH FULL ON DELETE CASCADE)",
        "CREATE VIEW paid AS SELECT id, tag, 'x' AS mark FROM kinds WHERE state IN ('a', 'b')",
        "CREATE VIEW mixed AS SELECT 'a' AS x, 1 UNION SELECT state, id FROM kinds",
        "CREATE MATERIALIZED VIEW totals AS SELECT state, count(*) FROM kinds GROUP BY 1",
        "CREATE UNIQUE INDEX ON totals (state)",
        "COMMENT ON COLUMN kinds.tag IS 'a code'");
  }

  @Test
  void readsWhatOnlyPostgresHas() throws Exception {
    try (TestDatabase database = newDatabase().run(showcase())) {
      Snapshot snapshot = database.snapshot();
      Table kinds = snapshot.table("kinds");

      assertThat(snapshot.schemas()).containsExactly("empty", "public");
      assertThat(snapshot.origin().orElseThrow()).matches("-?\\d+/\\d+");
      assertThat(kinds.identity()).contains(database.value("SELECT 'kinds'::regclass::oid"));
      assertThat(kinds.column("n").identity()).contains("3");
      assertThat(kinds.columns().stream().map(Column::toString))
          .containsExactly(
              "id integer not null default nextval('public.kinds_id_seq'::regclass)",
              "n bigint not null generated identity always",
              "tag public.code not null default 'x'::character varying",
              "homes public.place[]",
              "state character varying(9) default 'new'::character varying",
              "twice integer generated stored as (id * 2)",
              "during tsrange",
              "seen timestamp(3) with time zone default '2020-01-01 18:04:00+00'::timestamp with"
                  + " time zone");
      List<Column> fields = kinds.column("homes").type().element().orElseThrow().fields();
      assertThat(fields.get(0).type().collation().value()).contains("C");
      assertThat(fields.get(1).identity()).contains("3");
      assertThat(fields.get(1).type().element().orElseThrow().labels())
          .containsExactly("sad", "it's, \"ok\"");
      assertThat(kinds.constraints())
          .map(Object::toString)
          .hasSize(5)
          .contains("unique (n) DEFERRABLE INCLUDE (tag)", "exclusion USING gist (during WITH &&)");
      assertThat(kinds.indexes())
          .map(Object::toString)
          .hasSize(2)
          .contains("index (lower((state)::text) desc text_pattern_ops NULLS LAST, id)");
      assertThat(snapshot.table("events").partitioning().value()).contains("RANGE (day)");
      assertThat(snapshot.table("Größe 100%").constraints())
          .hasToString(
              "[foreign key (day) references public.events (day) on delete cascade MATCH FULL]");
    }
  }

  @Test
  void readsWhatVersion15Added() throws Exception {
    try (TestDatabase database = newDatabase()) {
      assumeTrue(version(database) >= 15);
      database.run(
          "CREATE TABLE t (a INT, b INT, UNIQUE NULLS NOT DISTINCT (a, b))",
          "ALTER TABLE t ADD FOREIGN KEY (b, a) REFERENCES t (a, b) ON DELETE SET NULL (b)",
          "CREATE UNIQUE INDEX ON t (b) NULLS NOT DISTINCT");
      Table table = database.snapshot().table("t");
      assertThat(table.constraints())
          .flatMap(constraint -> constraint.options())
          .containsExactly("NULLS NOT DISTINCT", "ON DELETE SET (b)");
      assertThat(table.indexes()).hasToString("[unique index (b) NULLS NOT DISTINCT]");
    }
  }

  @Test
  void readsWhatVersion18Added() throws Exception {
    try (TestDatabase database = newDatabase()) {
      assumeTrue(version(database) >= 18);
      database.run(
          """
          CREATE TABLE t (
            a INT NOT NULL CHECK (a > 0) NOT ENFORCED, b INT GENERATED ALWAYS AS (a + 1) VIRTUAL,
            id INT4RANGE, during DATERANGE, UNIQUE (id, during WITHOUT OVERLAPS))
          """);
      Table table = database.snapshot().table("t");
      assertThat(table.column("b")).hasToString("b integer generated virtual as (a + 1)");
      assertThat(table.constraints())
          .hasToString("[unique (id, during) WITHOUT OVERLAPS, check (a > 0) NOT ENFORCED]");
    }
  }

  @Test
  void theSystemCatalogRoundTripsAndDiffsAsEmpty() throws Exception {
    try (TestDatabase database = newDatabase()) {
      Snapshot catalog = database.snapshot(Scope.include("pg_catalog.*", "information_schema.*"));
      Snapshot again = SchemaJson.readSnapshot(SchemaJson.write(catalog));

      assertThat(catalog.systemSchemas()).containsExactly("information_schema", "pg_catalog");
      assertThat(catalog.tables()).hasSizeGreaterThan(150);
      assertThat(again).isEqualTo(catalog);
      assertNoDrift(catalog, again);
      assertThat(database.snapshot(Scope.include("*.*", "pg_*.*")).tables()).isEmpty();
    }
  }

  @Test
  void aRestoredDumpIsNoDrift(@TempDir Path directory) throws Exception {
    try (TestDatabase original = newDatabase().run(showcase());
        TestDatabase restored = newDatabase()) {
      String dump = directory.resolve("dump").toString();
      PostgresTools tools = new PostgresTools(urlVariable());
      tools.run("pg_dump", original, "--format=custom", "--file=" + dump);
      tools.run("pg_restore", restored, "--exit-on-error", dump);
      assertNoDrift(original.snapshot(), restored.snapshot());
    }
  }

  @Test
  void anInvalidIndexIsAWarning() throws Exception {
    try (TestDatabase database = newDatabase()) {
      database.run("CREATE TABLE t (a INT)", "INSERT INTO t VALUES (1), (1)");
      assertThatThrownBy(() -> database.run("CREATE UNIQUE INDEX CONCURRENTLY ON t (a)"))
          .isInstanceOf(SQLException.class);
      Snapshot snapshot = database.snapshot();
      assertThat(snapshot.table("t").indexes()).isEmpty();
      assertThat(snapshot.warnings()).map(Warning::code).containsExactly(Warning.INVALID_INDEX);
    }
  }

  @Test
  void anAccountWithSelectSeesAllAndIsWarnedOfLosingIt() throws Exception {
    try (TestDatabase database = newDatabase().run(showcase())) {
      Snapshot owners = database.snapshot();
      database.run("GRANT SELECT ON ALL TABLES IN SCHEMA public TO pg_monitor");
      assertThat(database.run("SET ROLE pg_monitor").snapshot()).isEqualTo(owners);

      database.run("RESET ROLE", "REVOKE SELECT ON kinds FROM pg_monitor");
      database.run("REVOKE EXECUTE ON FUNCTION pg_control_system() FROM PUBLIC");
      Snapshot refused = database.run("SET ROLE pg_monitor").snapshot();
      Diff diff = Differ.standard().diff(owners, refused);
      assertThat(refused.origin()).isEmpty();
      assertThat(diff.changes()).isEmpty();
      assertThat(diff.warnings()).map(Warning::code).containsExactly(Warning.ACCESS_LOST);
    }
  }

  private String urlVariable() {
    return getClass().getAnnotation(NeedsServer.class).value();
  }

  private static int version(TestDatabase database) throws SQLException {
    return database.connection().getMetaData().getDatabaseMajorVersion();
  }
}
