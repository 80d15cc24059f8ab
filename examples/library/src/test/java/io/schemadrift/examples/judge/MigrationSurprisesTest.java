package io.schemadrift.examples.judge;

import static io.schemadrift.expect.SchemaAssertions.assertThatDiff;
import static io.schemadrift.expect.SchemaAssertions.assertThatSchema;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Differ;
import io.schemadrift.examples.Manual;
import io.schemadrift.examples.judge.Database.Engine;
import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.model.Snapshot;
import io.schemadrift.source.SnapshotException;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.function.Consumer;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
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
