package io.schemadrift.jdbc.postgresql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.mockito.AdditionalAnswers.delegatesTo;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.doThrow;
import static org.mockito.Mockito.mock;

import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.jdbc.fixtures.NeedsServer;
import io.schemadrift.jdbc.fixtures.PostgresServer;
import io.schemadrift.jdbc.fixtures.QueryRecorder;
import io.schemadrift.jdbc.fixtures.TestDatabase;
import io.schemadrift.jdbc.suites.EngineContract;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import io.schemadrift.source.SnapshotException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Borrowed connections, locks and concurrent DDL on PostgreSQL. */
@NeedsServer(PostgresServer.URL)
class PostgresConnectionTest {
  private static final String SETTINGS =
      "SELECT string_agg(name || '=' || setting, ',' ORDER BY name) FROM pg_settings";
  private static final String BLOCKED =
      """
      SELECT pid FROM pg_stat_activity
      WHERE datname = current_database() AND wait_event_type = 'Lock'
      """;

  private TestDatabase database;
  private Connection connection;
  private Connection migration;

  @BeforeEach
  void createDatabase() throws SQLException {
    database = PostgresServer.newDatabase(getClass().getAnnotation(NeedsServer.class).value());
    database.run(
        "CREATE TYPE mood AS ENUM ('ok')",
        "CREATE TABLE t (id SERIAL, m mood DEFAULT 'ok', a INT CHECK (a > 0))",
        "CREATE TABLE plain (a INT PRIMARY KEY, b INT DEFAULT 1)",
        "CREATE TABLE base (a INT)",
        "CREATE VIEW v AS SELECT a FROM base");
    connection = database.connection();
    migration = database.connect();
  }

  @AfterEach
  void dropDatabase() throws SQLException {
    migration.close();
    database.close();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void leavesSettingsAsTheyWereAlsoAfterATimeout(boolean autoCommit) throws Exception {
    connection.setAutoCommit(autoCommit);
    database.run("SET search_path = public", "SET TimeZone = 'Asia/Tokyo'", "SET lock_timeout = 7");
    database.run("CREATE TABLE mine (a INT)");
    String settings = database.value(SETTINGS);

    database.snapshot();
    assertThat(database.value(SETTINGS)).isEqualTo(settings);

    lock("t");
    assertThatThrownBy(() -> within(Duration.ofMillis(700)).snapshot())
        .isInstanceOf(SnapshotException.class)
        .hasMessageContainingAll("timeout of 700 ms", "exclusive lock");
    assertThat(database.value(SETTINGS)).isEqualTo(settings);
    assertThat(connection.getAutoCommit()).isEqualTo(autoCommit);
    database.run("INSERT INTO mine VALUES (1)");
  }

  @Test
  void beginsNoTransactionWhereNoneWasOpen() throws Exception {
    connection.setAutoCommit(false);
    connection.setReadOnly(true);
    database.snapshot();
    assertThat(connection.isReadOnly()).isTrue();
    // The driver refuses this inside a transaction.
    connection.setTransactionIsolation(Connection.TRANSACTION_SERIALIZABLE);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void keepsATransactionThatWasBegunInSql(boolean driverHidden) throws Exception {
    Connection wrapper = mock(Connection.class, delegatesTo(connection));
    doThrow(new SQLException("not a wrapper")).when(wrapper).unwrap(any());
    JdbcSource source = JdbcSource.of(driverHidden ? wrapper : connection);
    database.run("BEGIN", "CREATE TABLE mine (a INT)");
    assertThat(source.snapshot().findTable("mine")).isPresent();
    database.run("INSERT INTO mine VALUES (1)", "ROLLBACK");
    assertThat(source.snapshot().findTable("mine")).isEmpty();
  }

  @Test
  void holdsNoLockAfterwardsInTheCallersTransaction() throws Exception {
    connection.setAutoCommit(false);
    database.run("SELECT 1").snapshot();
    migration.setAutoCommit(false);
    TestDatabase.run(migration, "LOCK t, base, v NOWAIT");
  }

  @Test
  void saysWhatToDoAboutAFailedTransaction() throws Exception {
    connection.setAutoCommit(false);
    assertThatThrownBy(() -> database.run("SELECT 1 / 0")).isInstanceOf(SQLException.class);
    assertThatThrownBy(database::snapshot).hasMessageContaining("Roll back");
  }

  @ParameterizedTest
  @ValueSource(strings = {"autosave=always", "preferQueryMode=simple", "prepareThreshold=-1"})
  void worksUnderTheDriversOtherModes(String setting) throws Exception {
    try (Connection other = DriverManager.getConnection(database.url() + "&" + setting)) {
      assertThat(JdbcSource.of(other).snapshot()).isEqualTo(database.snapshot());
      other.setAutoCommit(false);
      TestDatabase.run(other, "SELECT 1");
      assertThat(JdbcSource.of(other).snapshot()).isEqualTo(database.snapshot());
    }
  }

  @Test
  void waitsForNoLockThatItDoesNotNeed() throws Exception {
    lock("plain, t");
    Snapshot snapshot = within(Duration.ofSeconds(10)).snapshot(Scope.all().exclude("t"));
    assertThat(EngineContract.names(snapshot)).containsExactly("base", "plain", "v");
  }

  @Test
  void readsOnceTheMigrationCommits() throws Exception {
    lock("t");
    TestDatabase.run(migration, "ALTER TABLE t RENAME a TO b");
    CompletableFuture<Snapshot> waiting = CompletableFuture.supplyAsync(database::snapshot);
    awaitABlockedRead(waiting);
    migration.commit();
    assertThat(waiting.get().table("t").constraints()).hasToString("[check (b > 0)]");
  }

  @Test
  void anInterruptEndsTheWait() throws Exception {
    lock("t");
    FutureTask<Boolean> stillInterrupted =
        new FutureTask<>(
            () -> {
              assertThatThrownBy(database::snapshot).hasMessageContaining("interrupted");
              return Thread.interrupted();
            });
    Thread reader = new Thread(stillInterrupted);
    reader.start();
    awaitABlockedRead(stillInterrupted);
    reader.interrupt();
    assertThat(stillInterrupted.get()).isTrue();
    assertThat(database.value("SELECT 1")).isEqualTo("1");
  }

  @Test
  void aConnectionCutInMidReadGivesNoSnapshot() throws Exception {
    String cut = "SELECT pg_terminate_backend(" + database.value("SELECT pg_backend_pid()") + ")";
    assertThatThrownBy(() -> snapshotWith(cut, 5))
        .isInstanceOf(SnapshotException.class)
        .hasMessageContaining("server is up");
  }

  /** Query 2 comes after the transaction's view is fixed, and before any text is printed. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "ALTER TABLE base RENAME TO renamed",
        "ALTER TABLE base RENAME a TO b",
        "ALTER TYPE mood RENAME TO feeling",
        "ALTER TYPE mood RENAME VALUE 'ok' TO 'fine'",
        "ALTER SCHEMA public RENAME TO shop",
        "ALTER SEQUENCE t_id_seq RENAME TO counter; ALTER TABLE plain ADD c INT",
        "DROP VIEW v",
        "DROP TABLE t; DROP TYPE mood",
        "ALTER TABLE t DROP a"
      })
  void textNeverComesFromALaterStateThanTheRest(String ddl) throws Exception {
    assertThat(snapshotWith(ddl, 2)).isEqualTo(database.snapshot());
  }

  @Test
  void ddlThatNoTextDependsOnCausesNoRetry() throws Exception {
    Snapshot before = database.snapshot();
    assertThat(snapshotWith("DROP TABLE plain; CREATE TABLE other (a INT)", 2)).isEqualTo(before);
  }

  @Test
  void noticesAnyDdlFromAReadCommittedTransaction() throws Exception {
    connection.setAutoCommit(false);
    database.run("SELECT 1");
    for (int moment = 2; moment < 14; moment++) {
      String ddl = "CREATE TABLE n" + moment + " (); ALTER TABLE plain ADD c" + moment + " INT";
      assertThat(snapshotWith(ddl, moment)).isEqualTo(database.snapshot());
    }
  }

  @Test
  void refusesARepeatableTransactionThatTheSchemaHasOvertaken() throws Exception {
    database.run("BEGIN ISOLATION LEVEL REPEATABLE READ", "SELECT 1");
    TestDatabase.run(migration, "ALTER TABLE t RENAME a TO b");
    assertThatThrownBy(database::snapshot).hasMessageContaining("use another connection");
  }

  private Snapshot snapshotWith(String sql, int beforeQuery) {
    QueryRecorder recorder =
        new QueryRecorder(
            number -> {
              if (number == beforeQuery) {
                TestDatabase.run(migration, sql);
              }
            });
    return JdbcSource.of(recorder.wrap(connection)).snapshot();
  }

  private void lock(String tables) throws SQLException {
    migration.setAutoCommit(false);
    TestDatabase.run(migration, "LOCK " + tables);
  }

  /** Fails if the read ends without having waited for the migration's lock. */
  private void awaitABlockedRead(Future<?> read) throws SQLException {
    try (TestDatabase observer = new TestDatabase(database.url())) {
      while (observer.value(BLOCKED) == null) {
        assertThat(read).as("a read that has to wait").isNotDone();
      }
    }
  }

  private JdbcSource within(Duration timeout) {
    return JdbcSource.builder(connection).timeout(timeout).build();
  }
}
