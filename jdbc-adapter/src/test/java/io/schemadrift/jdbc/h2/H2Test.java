package io.schemadrift.jdbc.h2;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.schemadrift.diff.Audience;
import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Differ;
import io.schemadrift.diff.Impact;
import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.jdbc.fixtures.TestDatabase;
import io.schemadrift.jdbc.suites.EngineContract;
import io.schemadrift.model.Column;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.Warning;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

public class H2Test extends EngineContract {
  public static TestDatabase inMemory(String settings) throws SQLException {
    return new TestDatabase("jdbc:h2:mem:" + UUID.randomUUID() + ";" + settings);
  }

  @Override
  protected String engine() {
    return "h2";
  }

  @Override
  protected TestDatabase newDatabase() throws SQLException {
    return inMemory("");
  }

  @Override
  protected Set<Feature> features() {
    return Set.of(Feature.BULK_QUERIES, Feature.CHECKS);
  }

  @Override
  protected List<String> showcase() {
    return List.of(
        "CREATE SCHEMA empty",
        "CREATE DOMAIN code AS VARCHAR(9) DEFAULT 'x' CHECK (VALUE <> '')",
        "CREATE DOMAIN short_code AS code CHECK (CHAR_LENGTH(VALUE) < 5)",
        """
        CREATE TABLE kinds (
          id BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY, words VARCHAR, amount NUMERIC,
          clock TIME WITH TIME ZONE, ratio FLOAT, mood ENUM('TIME', 'it''s', 'süß'), tag short_code,
          nest ROW(x FLOAT(9), y VARCHAR(5) ARRAY[3]), twice BIGINT GENERATED ALWAYS AS (id * 2),
          seen TIMESTAMP DEFAULT LOCALTIMESTAMP ON UPDATE LOCALTIMESTAMP, shape GEOMETRY(POINT))
        """,
        """
        CREATE TABLE "Größe 100%" (
          k BIGINT REFERENCES kinds ON DELETE CASCADE, "ı" INT CHECK ("ı" > 0), UNIQUE ("ı", k))
        """,
        "CREATE INDEX by_words ON kinds (words DESC NULLS FIRST, id)",
        "CREATE VIEW recent AS SELECT id, tag, amount + 1 AS more FROM kinds",
        "COMMENT ON COLUMN kinds.words IS 'free text'");
  }

  @Test
  void spellsOutWhatH2MeansByAShortType() throws Exception {
    try (TestDatabase database = newDatabase().run(showcase())) {
      Table kinds = database.snapshot().table("kinds");
      assertThat(kinds.columns().stream().map(Column::toString))
          .containsExactly(
              "ID BIGINT not null generated identity always",
              "WORDS CHARACTER VARYING",
              "AMOUNT NUMERIC",
              "CLOCK TIME(0) WITH TIME ZONE",
              "RATIO DOUBLE PRECISION",
              "MOOD ENUM('TIME', 'it''s', 'süß')",
              "TAG PUBLIC.SHORT_CODE default 'x'",
              "NEST ROW(\"X\" REAL, \"Y\" CHARACTER VARYING(5) ARRAY[3])",
              "TWICE BIGINT generated stored as \"ID\" * 2",
              "SEEN TIMESTAMP default LOCALTIMESTAMP generated on update as LOCALTIMESTAMP",
              "SHAPE GEOMETRY(POINT)");
      assertThat(kinds.column("words").type().collation().isNone()).isTrue();
      assertThat(kinds.column("tag").type().length()).hasValue(9);
      assertThat(kinds.indexes()).hasToString("[index (WORDS desc NULLS FIRST, ID)]");
      assertThat(names(database.snapshot(Scope.include("GRÖßE*")))).containsExactly("größe 100%");
    }
  }

  @Test
  void aNumericWithoutASizeHoldsWholeNumbers() throws Exception {
    try (TestDatabase database = newDatabase()) {
      database.run(
          "CREATE TABLE t (a NUMERIC(12,2), b DECIMAL ARRAY)", "INSERT INTO t (a) VALUES 1.75");
      Snapshot before = database.snapshot();
      Snapshot after = database.run("ALTER TABLE t ALTER a SET DATA TYPE NUMERIC").snapshot();

      assertThat(database.value("SELECT a FROM t")).isEqualTo("2");
      assertThat(after.table("t").column("a").type().scale()).hasValue(0);
      assertThat(after.table("t").column("b").type().element().orElseThrow().scale()).hasValue(0);
      assertThat(Differ.standard().diff(before, after).changes())
          .map(change -> change.impactOn(Audience.WRITERS))
          .containsExactly(Impact.BREAKING);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          NUMERIC                | NUMERIC(100000,0)            | 0
          NUMERIC                | NUMERIC(100000,2)            | 1
          BINARY                 | BINARY(1)                    | 0
          BINARY                 | BINARY(2)                    | 1
          ROW(x BINARY ARRAY)    | ROW(x BINARY(1) ARRAY)       | 0
          INTERVAL DAY           | INTERVAL DAY(2)              | 0
          INTERVAL DAY           | INTERVAL DAY(3)              | 1
          INTERVAL SECOND        | INTERVAL SECOND(2,6)         | 0
          INTERVAL SECOND(3)     | INTERVAL SECOND(3,6)         | 0
          INTERVAL SECOND        | INTERVAL SECOND(2,3)         | 1
          INTERVAL DAY TO SECOND | INTERVAL DAY(2) TO SECOND(6) | 0
          INTERVAL DAY TO SECOND | INTERVAL DAY TO SECOND(2)    | 1
          """)
  void aSizeIsAChangeUnlessItWasImplied(String was, String is, int changes) throws Exception {
    try (TestDatabase database = newDatabase().run("CREATE TABLE t (a " + was + ")")) {
      Snapshot before = database.snapshot();
      Snapshot after = database.run("ALTER TABLE t ALTER a SET DATA TYPE " + is).snapshot();

      assertThat(Differ.standard().diff(before, after).changes()).hasSize(changes);
    }
  }

  @Test
  void aMaterializedViewsStorageIsLeftOutWhereTheViewIsToo() throws Exception {
    try (TestDatabase database = newDatabase()) {
      assumeTrue(database.connection().getMetaData().getDatabaseMinorVersion() > 3);
      database.run(
          "CREATE TABLE t1 (a INT)",
          "CREATE TABLE t1$1 (a INT)",
          "CREATE MATERIALIZED VIEW m AS SELECT a FROM t1");

      assertThat(names(database.snapshot())).containsExactly("m", "t1", "t1$1");
      assertThat(names(database.snapshot(Scope.include("*1")))).containsExactly("t1", "t1$1");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "DATABASE_TO_LOWER=TRUE",
        "DATABASE_TO_UPPER=FALSE",
        "DATABASE_TO_UPPER=FALSE;CASE_INSENSITIVE_IDENTIFIERS=TRUE",
        "MODE=PostgreSQL;DATABASE_TO_LOWER=TRUE;DEFAULT_NULL_ORDERING=HIGH",
        "MODE=MySQL;DATABASE_TO_LOWER=TRUE",
        "MODE=MariaDB",
        "MODE=Oracle",
        "MODE=MSSQLServer",
        "MODE=DB2",
        "MODE=Derby",
        "MODE=HSQLDB",
        "MODE=LEGACY",
        "MODE=STRICT",
        "IGNORECASE=TRUE",
        "LAZY_QUERY_EXECUTION=TRUE"
      })
  void readsInEveryMode(String settings) throws Exception {
    try (TestDatabase database = inMemory(settings)) {
      database.run(
          "CREATE TABLE p (id INT GENERATED ALWAYS AS IDENTITY PRIMARY KEY)",
          "CREATE TABLE t (a INT NOT NULL REFERENCES p (id), b VARCHAR(9) CHECK (b <> 'x'))",
          "CREATE INDEX i ON t (b DESC)",
          "CREATE VIEW v AS SELECT a FROM t");
      Snapshot before = database.snapshot();
      Table table = before.table("t");

      assertThat(before.schemas()).singleElement().asString().isEqualToIgnoringCase("public");
      assertThat(names(before)).containsExactly("p", "t", "v");
      assertThat(before.table("p").column("id").toString()).endsWith("identity always");
      assertThat(before.table("v").viewDefinition().value()).isPresent();
      assertThat(table.constraints().stream().map(Constraint::kind))
          .containsExactly(Constraint.Kind.FOREIGN_KEY, Constraint.Kind.CHECK);
      assertThat(table.indexes().toString()).isEqualToIgnoringCase("[index (b desc)]");
      assertThat(database.snapshot(Scope.table(table.name())).tables()).containsExactly(table);
      Snapshot after = database.run("ALTER TABLE t ADD c INT").snapshot();
      assertThat(Differ.standard().diff(before, after).changes()).hasSize(1);
    }
  }

  @Test
  void theOldInformationSchemaIsReadThroughTheDriver() throws Exception {
    try (TestDatabase database = inMemory("OLD_INFORMATION_SCHEMA=TRUE")) {
      Table table = database.run("CREATE TABLE t (a INT PRIMARY KEY)").snapshot().table("t");
      assertThat(table.primaryKey()).isPresent();
      assertThat(table.knowsConstraints(Constraint.Kind.CHECK)).isFalse();
    }
  }

  @Test
  void aRestoredScriptAndAReopenedFileAreNoDrift(@TempDir Path directory) throws Exception {
    String url = "jdbc:h2:" + directory.resolve("shop");
    Snapshot original;
    try (TestDatabase database = new TestDatabase(url).run(showcase())) {
      original = database.snapshot();
      database.run("SCRIPT TO '" + directory.resolve("dump.sql") + "'");
    }
    try (TestDatabase reopened = new TestDatabase(url);
        TestDatabase restored = newDatabase()) {
      restored.run("RUNSCRIPT FROM '" + directory.resolve("dump.sql") + "'");
      assertNoDrift(original, reopened.snapshot());
      assertNoDrift(original, restored.snapshot());
    }
  }

  @Test
  void readsASystemSchemaOnlyWhenItIsNamed() throws Exception {
    try (TestDatabase database = newDatabase()) {
      assertThat(database.snapshot(Scope.include("*.*")).tables()).isEmpty();
      Snapshot named = database.snapshot(Scope.include("information_schema.*"));
      assertThat(named.systemSchemas()).containsExactly("INFORMATION_SCHEMA");
      assertThat(named.table("columns").findColumn("column_name")).isPresent();
    }
  }

  @Test
  void anAccountWithSelectSeesAllAndIsWarnedOfLosingIt() throws Exception {
    try (TestDatabase database = newDatabase().run(showcase())) {
      database.run("CREATE USER r PASSWORD 'r'", "GRANT SELECT ON SCHEMA PUBLIC TO r");
      try (Connection reader = DriverManager.getConnection(database.url(), "r", "r")) {
        Snapshot before = JdbcSource.of(reader).snapshot();
        assertThat(before).isEqualTo(database.snapshot());

        database.run(
            "REVOKE SELECT ON SCHEMA PUBLIC FROM r", "GRANT SELECT ON kinds, \"Größe 100%\" TO r");
        Diff diff = Differ.standard().diff(before, JdbcSource.of(reader).snapshot());
        assertThat(diff.changes()).isEmpty();
        assertThat(diff.warnings()).map(Warning::code).containsExactly(Warning.ACCESS_LOST);
      }
    }
  }

  @Test
  void seesNewDdlFromInsideARepeatableTransaction() throws Exception {
    try (TestDatabase database = newDatabase().run("CREATE TABLE t (a INT)");
        Connection other = database.connect()) {
      other.setTransactionIsolation(Connection.TRANSACTION_SERIALIZABLE);
      other.setAutoCommit(false);
      JdbcSource.of(other).snapshot();
      database.run("CREATE TABLE u (a INT PRIMARY KEY)");
      assertThat(JdbcSource.of(other).snapshot()).isEqualTo(database.snapshot());
    }
  }

  @Test
  void neverShowsTheWorkingCopyOfAnAlteredTable() throws Exception {
    try (TestDatabase database = newDatabase();
        Connection migration = database.connect()) {
      database.run(
          "CREATE TABLE t (a INT PRIMARY KEY, b INT CHECK (b > 0))",
          "INSERT INTO t SELECT X, X FROM SYSTEM_RANGE(1, 2000)");
      CompletableFuture<Void> altering =
          CompletableFuture.runAsync(
              () -> {
                try {
                  for (int i = 0; i < 15; i++) {
                    TestDatabase.run(migration, "ALTER TABLE t ADD c" + i + " INT");
                    Thread.sleep(10);
                  }
                } catch (SQLException | InterruptedException e) {
                  throw new IllegalStateException(e);
                }
              });
      do {
        Snapshot snapshot = database.snapshot();
        assertThat(names(snapshot)).containsExactly("t");
        assertThat(snapshot.table("t").constraints()).hasSize(2);
      } while (!altering.isDone());
      altering.join();
    }
  }
}
