package io.schemadrift.jdbc.duckdb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.jdbc.fixtures.EmbeddedDatabases;
import io.schemadrift.jdbc.fixtures.QueryRecorder;
import io.schemadrift.jdbc.fixtures.TestDatabase;
import io.schemadrift.jdbc.suites.EngineContract;
import io.schemadrift.model.Column;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Generation;
import io.schemadrift.model.Index;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DuckDbTest extends EngineContract {
  @Override
  protected String engine() {
    return "duckdb";
  }

  @Override
  protected TestDatabase newDatabase() throws SQLException {
    return EmbeddedDatabases.duckDb();
  }

  @Override
  protected Set<Feature> features() {
    return Set.of(Feature.BULK_QUERIES, Feature.CHECKS, Feature.TRANSACTIONAL_DDL);
  }

  @Override
  protected List<String> showcase() {
    return List.of(
        "CREATE SCHEMA \"the lake\"",
        "CREATE TYPE mood AS ENUM ('sad', 'it''s ok')",
        "CREATE SEQUENCE ids",
        """
        CREATE TABLE Customers (
          Id INT PRIMARY KEY DEFAULT nextval('ids'), "e mail" VARCHAR COLLATE NOCASE UNIQUE,
          m mood DEFAULT 'sad', vip BOOLEAN DEFAULT true, since DATE DEFAULT DATE '2020-01-01')
        """,
        """
        CREATE TABLE orders (
          buyer INT REFERENCES CUSTOMERS (ID), n INT CHECK (n IN (1, 2)), embedding FLOAT[3],
          lines STRUCT("select" FLOAT, tags MAP(VARCHAR, mood[]))[], flags BIT,
          paid UNION(cash DECIMAL(8,2), card VARCHAR), twice INT AS (n * 2))
        """,
        "CREATE INDEX by_n ON orders (N, (n + 1))",
        "COMMENT ON COLUMN orders.n IS 'units'",
        "CREATE VIEW \"the lake\".\"it's\" (a) AS SELECT n, lines FROM main.orders WHERE n > 1",
        "CREATE TABLE gone (a INT)",
        "CREATE VIEW broken AS SELECT a FROM gone",
        "DROP TABLE gone");
  }

  /** DuckDB alters no table that has an index, so the migration makes the index anew. */
  @Override
  @Test
  protected void ddlBetweenAnyTwoQueriesGivesTheStateBeforeOrAfter() throws Exception {
    try (TestDatabase database = newDatabase();
        Connection migration = database.connect()) {
      String build =
          """
          BEGIN; CREATE OR REPLACE TABLE t (a# INT CHECK (a# > 0)); CREATE INDEX i# ON t (a#);
          CREATE OR REPLACE VIEW v AS SELECT a# FROM t; COMMIT
          """;
      database.run(build.replace("#", ""));
      QueryRecorder counting = new QueryRecorder();
      Snapshot before = source(counting.wrap(database.connection())).snapshot();
      for (int i = 0; i < counting.queries().size(); i++) {
        int moment = i;
        QueryRecorder migrating =
            new QueryRecorder(
                number -> {
                  if (number == moment) {
                    TestDatabase.run(migration, build.replace("#", "" + moment));
                  }
                });
        Snapshot during = source(migrating.wrap(database.connection())).snapshot();
        Snapshot after = database.snapshot();
        assertThat(after).isNotEqualTo(before);
        assertThat(during).as("DDL before query %d", moment).isIn(before, after);
        before = after;
      }
    }
  }

  @Test
  void readsNestedTypesAndWhatOnlyTheDdlSays() throws Exception {
    try (TestDatabase database = newDatabase().run(showcase())) {
      Snapshot snapshot = database.snapshot();
      Table orders = snapshot.table("orders");
      List<Column> line = orders.column("lines").type().element().orElseThrow().fields();
      DataType embedding = orders.column("embedding").type();

      assertThat(snapshot.schemas()).containsExactly("main", "the lake");
      assertThat(orders.has(Table.Trait.FIXED_COLUMN_ORDER)).isTrue();
      assertThat(line.get(0).name()).isEqualTo("select");
      assertThat(line.get(0).type().precision()).hasValue(24);
      assertThat(line.get(1).type().value().flatMap(DataType::element).orElseThrow().labels())
          .containsExactly("sad", "it's ok");
      assertThat(embedding.length()).hasValue(3);
      assertThat(embedding.isFixedLength()).isTrue();
      assertThat(orders.column("flags").type().length()).isEmpty();
      assertThat(orders.column("paid").type().kind()).isEqualTo(DataType.Kind.UNION);
      assertThat(orders.column("twice").defaultValue().isNone()).isTrue();
      assertThat(orders.column("twice").generation().value())
          .contains(Generation.of(Generation.Kind.VIRTUAL, "(n * 2)"));
      assertThat(orders.constraints().stream().flatMap(key -> key.referencedColumns().stream()))
          .containsExactly("Id");
      assertThat(orders.indexes().get(0).keys())
          .containsExactly(Index.Key.column("n"), Index.Key.expression("n + 1"));
      assertThat(snapshot.table("it's").columns())
          .extracting(Column::name)
          .containsExactly("a", "lines");
      assertThat(snapshot.table("broken").knowsColumns()).isFalse();
    }
  }

  @Test
  void aReopenedFileGivesTheSameSnapshot(@TempDir Path folder) throws Exception {
    String url = EmbeddedDatabases.duckDbUrl(folder.resolve("lake.duckdb"));
    Snapshot before;
    try (TestDatabase database = new TestDatabase(url).run(showcase())) {
      before = database.snapshot();
    }
    try (TestDatabase database = new TestDatabase(url + ";access_mode=read_only")) {
      assertThat(database.snapshot()).isEqualTo(before);
    }
  }

  @Test
  void aViewOfAFileFollowsItAndSurvivesItsLoss(@TempDir Path folder) throws Exception {
    Path file = Files.writeString(folder.resolve("load.csv"), "id,total\n1,2\n");
    try (TestDatabase database = newDatabase()) {
      database.run("CREATE VIEW loaded AS SELECT * FROM '" + file + "'");
      for (int i = 0; i < 120; i++) {
        database.run("CREATE VIEW v" + i + " AS SELECT 1 AS c" + i);
      }
      assertThat(database.snapshot().table("loaded").columns()).hasSize(2);
      Files.delete(file);
      Snapshot snapshot = database.snapshot();

      assertThat(snapshot.table("loaded").knowsColumns()).isFalse();
      for (int i = 0; i < 120; i++) {
        assertThat(snapshot.table("v" + i).columns())
            .extracting(Column::name)
            .containsExactly("c" + i);
      }
    }
  }

  @Test
  void aBrokenViewDoesNotAbortATransactionBegunInSql() throws Exception {
    try (TestDatabase database = newDatabase().run(showcase())) {
      Snapshot outside = database.snapshot();
      database.run("BEGIN", "INSERT INTO customers DEFAULT VALUES");

      assertNoDrift(outside, database.snapshot());
      assertThat(database.value("SELECT count(*) FROM customers")).isEqualTo("1");
      database.run("ROLLBACK");
      assertThat(database.value("SELECT count(*) FROM customers")).isEqualTo("0");
    }
  }

  @Test
  void readsTheDatabaseThatIsInUse() throws Exception {
    try (TestDatabase database = newDatabase().run(showcase())) {
      database.run("ATTACH ':memory:' AS other", "USE other", "CREATE TABLE orders (z INT)");
      Snapshot snapshot = database.snapshot();

      assertThat(snapshot.database()).contains("other");
      assertThat(snapshot.tables()).hasSize(1);
      assertThat(snapshot.table("orders").columns()).hasSize(1);
    }
  }

  @Test
  void aNestedSchemaIsNamedByItsPath() throws Exception {
    try (TestDatabase database = newDatabase()) {
      assumeFalse(database.value("SELECT version()").startsWith("v1."));
      database.run("CREATE SCHEMA a", "CREATE SCHEMA a.b", "CREATE SCHEMA b");
      database.run("CREATE VIEW a.b.t AS SELECT 1 AS x", "CREATE TABLE b.t (y INT)");

      for (Scope scope : List.of(Scope.all(), Scope.table(TableName.of("a.b", "t")))) {
        assertThat(database.snapshot(scope).table(TableName.of("a.b", "t")).columns())
            .extracting(Column::name)
            .containsExactly("x");
      }
    }
  }

  @Test
  void profilesReachEverySchemaAndKeepTheCallersTransaction() throws Exception {
    try (TestDatabase database = newDatabase()) {
      database.run("ATTACH ':memory:' AS sales", "USE sales", "CREATE SCHEMA sales");
      database.run("CREATE TABLE sales.sales.t AS SELECT 1 AS x");
      if (!database.value("SELECT version()").startsWith("v1.")) {
        database.run("CREATE SCHEMA a", "CREATE SCHEMA a.b", "CREATE TABLE a.b.t AS SELECT 1 AS x");
      }
      database.run("BEGIN", "INSERT INTO sales.sales.t VALUES (2)");

      assertThat(
              JdbcSource.builder(database.connection()).profileRows(9).build().snapshot().tables())
          .isNotEmpty()
          .allMatch(table -> table.column("x").profile().isPresent());
      assertThat(database.value("SELECT count(*) FROM sales.sales.t")).isEqualTo("2");
    }
  }
}
