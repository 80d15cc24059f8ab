package io.schemadrift.jdbc.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.schemadrift.consumers.Consumers;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.jdbc.JdbcHistory;
import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.jdbc.fixtures.TestDatabase;
import io.schemadrift.model.Snapshot;
import io.schemadrift.monitor.FeedEntry;
import io.schemadrift.monitor.FeedQuery;
import io.schemadrift.monitor.History;
import io.schemadrift.monitor.HistoryException;
import io.schemadrift.monitor.Monitor;
import io.schemadrift.monitor.Refresh;
import io.schemadrift.monitor.spi.Commit;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.mockito.AdditionalAnswers;
import org.mockito.Mockito;

/** What {@link JdbcHistory} must do on each engine, beside what every history must. */
abstract class JdbcHistoryContract extends HistoryContract {
  private final List<JdbcHistory> opened = new ArrayList<>();
  TestDatabase database;

  abstract TestDatabase newDatabase() throws SQLException;

  @BeforeEach
  void createDatabase() throws SQLException {
    database = newDatabase();
  }

  @AfterEach
  void dropDatabase() throws SQLException {
    opened.forEach(JdbcHistory::close);
    database.close();
  }

  @Override
  JdbcHistory open() {
    opened.add(JdbcHistory.of(database.url()));
    return opened.get(opened.size() - 1);
  }

  private boolean hasTables() {
    try {
      return database.value("SELECT version FROM schemadrift_history_format") != null;
    } catch (SQLException missing) {
      return false;
    }
  }

  @Test
  void itsTablesAreNoDriftAndADryRunCreatesNone() throws SQLException {
    database.run("CREATE TABLE orders (id int)");
    Snapshot before = database.snapshot();
    try (Monitor monitor =
        Monitor.builder("m", JdbcSource.of(database.connection())).history(open()).build()) {
      monitor.dryRun();
      assertThat(monitor.summary().totalAssets()).isZero();
      assertThat(hasTables()).isFalse();
      monitor.refresh();
      assertThat(hasTables()).isTrue();
      assertThat(monitor.refresh().entries()).isEmpty();
    }
    assertThat(database.snapshot()).isEqualTo(before);
  }

  @Test
  void aDroppedTableThatComesBackIsRecreated() throws SQLException {
    database.run("CREATE TABLE orders (id int)", "CREATE TABLE other (note text)");
    try (Monitor monitor =
        Monitor.builder("m", JdbcSource.of(database.connection())).history(open()).build()) {
      monitor.refresh();
      database.run("DROP TABLE orders");
      monitor.refresh();
      database.run("CREATE TABLE orders (id int)");
      monitor.refresh(Refresh.of("orders"));
      database.run("ALTER TABLE orders ADD COLUMN total int");
      monitor.refresh(Refresh.of("orders"));
      assertThat(monitor.refresh().entries()).isEmpty();
      assertThat(monitor.feed(FeedQuery.all().asset("orders")).entries())
          .extracting(FeedEntry::changeType)
          .containsExactly(
              ChangeType.COLUMN_ADDED, ChangeType.TABLE_RECREATED, ChangeType.TABLE_DROPPED);
    }
  }

  @Test
  void anEntryKeepsItsConsumers() throws SQLException {
    database.run("CREATE TABLE orders (id int, total int)");
    Monitor.Builder builder = Monitor.builder("m", JdbcSource.of(database.connection()));
    builder.consumers(
        before -> Consumers.builder(before).reads("Umsätze", "orders", "total").build());
    try (Monitor monitor = builder.history(open()).build()) {
      monitor.refresh();
      database.run("ALTER TABLE orders DROP COLUMN total");
      List<FeedEntry> recorded = monitor.refresh().recorded();
      assertThat(recorded.get(0).consumers()).hasToString("[breaks Umsätze]");
      try (Monitor restarted = builder.history(open()).build()) {
        assertThat(restarted.feed().entries()).isEqualTo(recorded);
      }
    }
  }

  @Test
  void aNewerFormatIsRefusedEvenByAProcessThatWasRunningAlready() throws SQLException {
    History running = open();
    running.commit("m", Commit.builder(0, 1).build());
    History reading = open();
    assertThat(reading.version("m")).isEqualTo(1);
    database.run("UPDATE schemadrift_history_format SET version = 2");
    assertThatThrownBy(() -> open().version("m"))
        .isInstanceOf(HistoryException.class)
        .hasMessageContainingAll("format version 2", "Upgrade");
    assertThatThrownBy(() -> reading.version("m")).hasMessageContaining("format version 2");
    assertThatThrownBy(() -> running.commit("m", Commit.builder(1, 2).build()))
        .hasMessageContaining("format version 2");
    assertThat(database.value("SELECT version FROM schemadrift_history_monitors")).isEqualTo("1");
  }

  @Test
  void aCommitThatFailsHalfWayLeavesNothing() {
    History history = open();
    history.commit("m", Commit.builder(0, 1).put("k", "old").append(entry(1)).build());
    Commit clashing =
        Commit.builder(1, 2).put("k", "new").append(entry(2)).append(entry(1)).build();
    assertThatThrownBy(() -> history.commit("m", clashing)).isInstanceOf(HistoryException.class);
    assertThat(history.version("m")).isEqualTo(1);
    assertThat(history.state("m").documents()).containsEntry("k", "old");
    assertThat(history.entries("m", ALL, 0, 9)).containsExactly(entry(1));
  }

  @Test
  void tablesThatACrashLeftHalfMadeAreFinished() throws SQLException {
    open().addCursor("m", "l", 0);
    database.run("DROP TABLE schemadrift_history_format", "DROP TABLE schemadrift_history_cursors");
    open().addCursor("m", "l", 4);
    assertThat(open().cursors("m")).containsEntry("l", 4L);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aPoolsConnectionIsCommittedAndGivenBackAsItCame(boolean autoCommit) throws SQLException {
    try (Connection real = database.connect()) {
      real.setAutoCommit(autoCommit);
      Connection lent = Mockito.mock(Connection.class, AdditionalAnswers.delegatesTo(real));
      Mockito.doNothing().when(lent).close();
      DataSource pool = Mockito.mock(DataSource.class);
      Mockito.when(pool.getConnection()).thenReturn(lent);

      JdbcHistory history = JdbcHistory.of(pool);
      assertThat(history.commit("m", Commit.builder(0, 7).build())).isTrue();
      assertThat(history.version("m")).isEqualTo(7);
      assertThat(open().version("m")).isEqualTo(7);
      assertThat(real.getAutoCommit()).isEqualTo(autoCommit);
      assertThat(real.getNetworkTimeout()).isZero();
      Mockito.verify(lent, Mockito.times(2)).close();
    }
  }

  @Test
  void aClosedHistorySaysSo() {
    JdbcHistory history = open();
    history.close();
    assertThatThrownBy(() -> history.version("m")).hasMessage("The history is closed");
  }
}
