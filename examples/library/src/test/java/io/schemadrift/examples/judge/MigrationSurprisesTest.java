package io.schemadrift.examples.judge;

import static io.schemadrift.expect.SchemaAssertions.assertThatDiff;
import static io.schemadrift.expect.SchemaAssertions.assertThatSchema;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.schemadrift.diff.Audience;
import io.schemadrift.diff.ChangeSelector;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Differ;
import io.schemadrift.diff.Impact;
import io.schemadrift.examples.Manual;
import io.schemadrift.examples.judge.Database.Engine;
import io.schemadrift.expect.DriftGate;
import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.model.Snapshot;
import io.schemadrift.source.SnapshotException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.UUID;
import java.util.function.Consumer;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy;
import org.springframework.transaction.support.TransactionTemplate;

/** What the guide to testing migrations warns of happens on the real engines, and with Spring. */
class MigrationSurprisesTest {
  private static final String ORDERS = "CREATE TABLE orders (id INT, total INT CHECK (total >= 0))";

  private static String guide(String mark) throws IOException {
    return Manual.block("guides/test-migrations.md", mark).strip();
  }

  private static Diff recreation(Engine engine) throws SQLException {
    try (Database database = new Database(engine)) {
      Snapshot before = database.run(ORDERS).snapshot();
      return Differ.standard().diff(before, database.run("DROP TABLE orders;" + ORDERS).snapshot());
    }
  }

  @Test
  void aRecreatedTableBreaksNothingButLosesData() throws Exception {
    Diff diff = recreation(Engine.POSTGRESQL);
    assertThatDiff(diff).breaksNothing();
    assertThat(assertThrows(AssertionError.class, () -> assertThatDiff(diff).losesNoData()))
        .hasMessage(guide("MigrationSurprisesTest#recreated"));
  }

  @Test
  void onH2ARecreatedTableIsNoChange() throws SQLException {
    assertThatDiff(recreation(Engine.H2)).hasNoChanges().losesNoData();
  }

  @Test
  void onlyTheGateCatchesANewConstraintOverOldColumns() throws SQLException {
    DriftGate gate = DriftGate.failOn(Impact.RISKY).onlyFor(Audience.WRITERS);
    try (Database database = new Database(Engine.POSTGRESQL)) {
      for (String constraint : new String[] {"CHECK (total < 100)", "UNIQUE (id)"}) {
        Snapshot released = database.emptied().run(ORDERS).snapshot();
        Snapshot next = database.run("ALTER TABLE orders ADD " + constraint).snapshot();
        Diff diff = Differ.standard().diff(released, next);

        assertThatSchema(next).supports(released);
        assertThatDiff(diff).breaksNothing().losesNoData();
        assertThrows(AssertionError.class, () -> assertThatDiff(diff).passes(gate));
      }
    }
  }

  private static void matchesStrictly(Snapshot undone, Snapshot before) {
    Differ strict =
        Differ.builder()
            .compareNames()
            .ignore(ChangeType.COLUMN_MOVED)
            .waive(
                ChangeSelector.of(ChangeType.COLUMN_TYPE_CHANGED)
                    .inTables("orders")
                    .onColumns("status"),
                "PostgreSQL cannot drop an enum label")
            .build();
    assertThatSchema(undone).matches(before, strict);
  }

  @Test
  void aDifferOfYourOwnAcceptsALabelAndCatchesAnIndexsName() throws SQLException {
    try (Database database = new Database(Engine.POSTGRESQL)) {
      database.run("CREATE TYPE status AS ENUM ('new')");
      database.run("CREATE TABLE orders (id INT, status status)");
      Snapshot before = database.run("CREATE INDEX by_id ON orders (id)").snapshot();

      Snapshot renamed = database.run("ALTER INDEX by_id RENAME TO other").snapshot();
      assertThatSchema(renamed).matchesIgnoringColumnOrder(before);
      assertThat(assertThrows(AssertionError.class, () -> matchesStrictly(renamed, before)))
          .hasMessageContaining("by_id");

      database.run("ALTER INDEX other RENAME TO by_id");
      Snapshot labelled = database.run("ALTER TYPE status ADD VALUE 'paid'").snapshot();
      assertThrows(
          AssertionError.class,
          () -> assertThatSchema(labelled).matchesIgnoringColumnOrder(before));
      matchesStrictly(labelled, before);
    }
  }

  static String emptyDatabase(String server, String name) throws SQLException {
    try (Connection admin = DriverManager.getConnection(server);
        Statement sql = admin.createStatement()) {
      sql.execute("DROP DATABASE IF EXISTS " + name);
      sql.execute("CREATE DATABASE " + name);
    }
    return server.replaceFirst("(//[^/]*/)[^?]*", "$1" + name);
  }

  @Test
  void eachRunGetsAnEmptyDatabase() throws SQLException {
    Database.assumeServer();
    String name = "schemadrift_" + UUID.randomUUID().toString().replace("-", "");
    try {
      for (int run = 0; run < 2; run++) {
        String url = emptyDatabase(Database.SERVER, name);
        try (Connection connection = DriverManager.getConnection(url);
            Statement sql = connection.createStatement()) {
          assertThat(connection.getCatalog()).isEqualTo(name);
          sql.execute(ORDERS);
          assertThatSchema(JdbcSource.of(connection).snapshot()).hasOnlyTables("orders");
        }
      }
    } finally {
      Database.onServer("DROP DATABASE IF EXISTS " + name);
    }
  }

  @Test
  void flywayCanRefuseAMisnamedMigration(@TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("V8_oops.sql"), ORDERS);
    Flyway flyway =
        Flyway.configure()
            .dataSource("jdbc:h2:mem:misnamed", null, null)
            .locations("filesystem:" + folder)
            .validateMigrationNaming(true)
            .load();
    assertThat(assertThrows(FlywayException.class, flyway::migrate))
        .hasMessageContaining("V8_oops.sql");
  }

  /** Runs a check in a Spring transaction that has added a column, and then rolls that back. */
  private static void afterUncommittedDdl(String table, Consumer<DataSource> check)
      throws SQLException {
    try (Database database = new Database(Engine.POSTGRESQL)) {
      DataSource dataSource = database.run(table).source();
      new TransactionTemplate(new DataSourceTransactionManager(dataSource))
          .executeWithoutResult(
              transaction -> {
                new JdbcTemplate(dataSource).execute("ALTER TABLE orders ADD note TEXT");
                check.accept(dataSource);
                transaction.setRollbackOnly();
              });
      assertThatSchema(database.snapshot()).hasTable("orders", t -> t.hasNoColumn("note"));
    }
  }

  @Test
  void aPlainDataSourceWaitsForYourOwnLock() throws Exception {
    String atTheDefaultTimeout = guide("MigrationSurprisesTest#lock");
    afterUncommittedDdl(
        ORDERS,
        dataSource -> {
          JdbcSource source = JdbcSource.builder(dataSource).timeout(Duration.ofSeconds(5)).build();
          assertThat(assertThrows(SnapshotException.class, source::snapshot))
              .hasMessage(atTheDefaultTimeout.replace('\n', ' ').replace("60 s", "5 s"));
        });
  }

  @Test
  void orMissesYourDdlIfItNeedsNoLock() throws SQLException {
    afterUncommittedDdl(
        "CREATE TABLE orders (id INT)",
        dataSource ->
            assertThatSchema(JdbcSource.of(dataSource).snapshot())
                .hasTable("orders", orders -> orders.hasNoColumn("note")));
  }

  @Test
  void springsProxyLendsTheTransactionsOwnConnection() throws SQLException {
    afterUncommittedDdl(
        ORDERS,
        dataSource -> {
          DataSource inTransaction = new TransactionAwareDataSourceProxy(dataSource);
          Snapshot snapshot = JdbcSource.of(inTransaction).snapshot();

          assertThatSchema(snapshot).hasTable("orders", orders -> orders.hasColumn("note"));
          assertThat(new JdbcTemplate(dataSource).update("UPDATE orders SET note = ''")).isZero();
        });
  }
}
