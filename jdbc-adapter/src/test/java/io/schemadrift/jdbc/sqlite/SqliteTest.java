package io.schemadrift.jdbc.sqlite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.jdbc.fixtures.EmbeddedDatabases;
import io.schemadrift.jdbc.fixtures.QueryRecorder;
import io.schemadrift.jdbc.fixtures.TestDatabase;
import io.schemadrift.jdbc.suites.EngineContract;
import io.schemadrift.model.Column;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.Generation;
import io.schemadrift.model.Index;
import io.schemadrift.model.Nullability;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.source.SnapshotException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqliteTest extends EngineContract {
  @Override
  protected String engine() {
    return "sqlite";
  }

  @Override
  protected TestDatabase newDatabase() throws SQLException {
    return EmbeddedDatabases.sqlite();
  }

  @Override
  protected Set<Feature> features() {
    return Set.of(Feature.BULK_QUERIES, Feature.CHECKS, Feature.TRANSACTIONAL_DDL);
  }

  @Override
  protected List<String> showcase() {
    return List.of(
        """
        CREATE TABLE [Customers] ( -- who buys
          id INTEGER PRIMARY KEY AUTOINCREMENT, "e mail" TEXT COLLATE NOCASE UNIQUE, anything,
          state TEXT DEFAULT "new" CONSTRAINT known CHECK (state IN ("new", 'old')))
        """,
        """
        CREATE TABLE orders (
          buyer INT REFERENCES CUSTOMERS ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED,
          n INT, price REAL, worth ANY AS (n * [price]) STORED, PRIMARY KEY (n, buyer)
        ) STRICT, WITHOUT ROWID
        """,
        "CREATE UNIQUE INDEX dear ON orders (abs(price) DESC, n) WHERE price > 10",
        "CREATE VIEW fresh AS SELECT \"e mail\" FROM \"customers\" WHERE state = \"new\"",
        "CREATE VIEW broken AS SELECT a FROM gone",
        "CREATE VIRTUAL TABLE notes USING fts5(body)");
  }

  @Test
  void readsWhatOnlyTheDdlSays() throws Exception {
    try (TestDatabase database = newDatabase().run(showcase())) {
      Snapshot snapshot = database.snapshot();
      Table customers = snapshot.table("customers");
      Table orders = snapshot.table("orders");
      Constraint toCustomers =
          orders.constraints().stream()
              .filter(key -> key.kind() == Constraint.Kind.FOREIGN_KEY)
              .findFirst()
              .orElseThrow();

      assertThat(snapshot.isSchemaless()).isTrue();
      assertThat(snapshot.schemas()).containsExactly("main");
      assertThat(names(snapshot))
          .containsExactlyInAnyOrder("customers", "orders", "fresh", "broken", "notes");
      assertThat(customers.has(Table.Trait.FIXED_COLUMN_ORDER)).isTrue();
      assertThat(customers.column("id").nullability()).isEqualTo(Nullability.REQUIRED);
      assertThat(customers.column("id").type().precision()).hasValue(64);
      assertThat(customers.column("e mail").type().collation().value()).contains("nocase");
      assertThat(customers.column("state").defaultValue().value()).contains("'new'");
      assertThat(customers.constraints().stream().flatMap(check -> check.expression().stream()))
          .containsExactly("state IN ('new', 'old')");
      assertThat(orders.column("price").type().precision()).hasValue(53);
      assertThat(orders.column("worth").generation().value())
          .contains(Generation.of(Generation.Kind.STORED, "n * \"price\""));
      assertThat(orders.primaryKey().orElseThrow().columns()).containsExactly("n", "buyer");
      assertThat(toCustomers.referencedTable()).contains(customers.name());
      assertThat(toCustomers.referencedColumns()).containsExactly("id");
      assertThat(toCustomers.options()).contains("INITIALLY DEFERRED");
      assertThat(orders.indexes().get(0).keys())
          .containsExactly(
              Index.Key.expression("abs(price)").descending(true), Index.Key.column("n"));
      assertThat(orders.indexes().get(0).predicate()).contains("price > 10");
      assertThat(snapshot.table("fresh").viewDefinition().value())
          .contains("SELECT \"e mail\" FROM \"customers\" WHERE state = 'new'");
      assertThat(snapshot.table("broken").knowsColumns()).isFalse();
      assertThat(snapshot.table("notes").columns())
          .extracting(Column::name)
          .containsExactly("body");
    }
  }

  @Test
  void aVirtualTableWithoutItsModuleHasUnknownColumns() throws Exception {
    try (TestDatabase database = newDatabase().run(showcase())) {
      Snapshot before = database.snapshot();
      database.run(
          "CREATE VIRTUAL TABLE vectors USING fts5(v, content='')",
          "PRAGMA writable_schema = ON",
          "UPDATE sqlite_master SET sql = replace(sql, 'fts5', 'absent') WHERE name = 'vectors'");
      try (Connection reopened = database.connect()) {
        Snapshot after = JdbcSource.of(reopened).snapshot();

        assertThat(after.table("vectors").kind()).isEqualTo(Table.Kind.FOREIGN_TABLE);
        assertThat(after.table("vectors").knowsColumns()).isFalse();
        assertThat(after.tables()).containsAll(before.tables());
      }
    }
  }

  @Test
  void aLockedDatabaseFailsAtTheTimeoutAndTheConnectionKeepsItsOwn() throws Exception {
    try (TestDatabase database = newDatabase().run(showcase());
        Connection migration = database.connect()) {
      database.run("PRAGMA busy_timeout = 600000");
      TestDatabase.run(migration, "BEGIN EXCLUSIVE");
      JdbcSource source =
          JdbcSource.builder(database.connection()).timeout(Duration.ofMillis(400)).build();

      assertThatThrownBy(source::snapshot)
          .isInstanceOf(SnapshotException.class)
          .hasMessageContaining("keeps the database locked");
      assertThat(database.value("PRAGMA busy_timeout")).isEqualTo("600000");
    }
  }

  @Test
  void ddlThatNeverPausesStillGivesAStateThatExisted() throws Exception {
    try (TestDatabase database = newDatabase().run("PRAGMA journal_mode = WAL");
        Connection migration = database.connect()) {
      database.run("CREATE TABLE t (a0 INT CHECK (a0 > 0))", "CREATE INDEX i ON t (a0)");
      QueryRecorder migrating =
          new QueryRecorder(
              n -> TestDatabase.run(migration, "ALTER TABLE t RENAME a" + n + " TO a" + (n + 1)));

      Table table = JdbcSource.of(migrating.wrap(database.connection())).snapshot().table("t");

      String column = table.columns().get(0).name();
      assertThat(table.constraints()).containsExactly(Constraint.check(column + " > 0"));
      assertThat(table.indexes().get(0).keys()).containsExactly(Index.Key.column(column));
      // This would fail inside a transaction that was left open.
      database.run("BEGIN", "ROLLBACK");
    }
  }

  @Test
  void aFileThatIsNoDatabaseIsAFailure(@TempDir Path folder) throws Exception {
    Path file = Files.writeString(folder.resolve("orders.db"), "id,total\n".repeat(200));

    assertThatThrownBy(() -> JdbcSource.of("jdbc:sqlite:" + file).snapshot())
        .isInstanceOf(SnapshotException.class)
        .hasMessageContaining("not a database");
  }
}
