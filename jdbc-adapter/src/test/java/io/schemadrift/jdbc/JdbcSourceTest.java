package io.schemadrift.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import io.schemadrift.jdbc.fixtures.TestDatabase;
import io.schemadrift.jdbc.h2.H2Test;
import io.schemadrift.jdbc.suites.EngineContract;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.ObjectKind;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.source.SnapshotException;
import io.schemadrift.source.SnapshotSource;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.sql.SQLTransientException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.DataSource;
import org.h2.jdbcx.JdbcDataSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JdbcSourceTest {
  private TestDatabase database;

  @BeforeEach
  void createDatabase() throws SQLException {
    database = H2Test.inMemory("").run("CREATE TABLE t (a INT)");
  }

  @AfterEach
  void dropDatabase() throws SQLException {
    database.close();
  }

  @Test
  void closesTheConnectionsThatItOpens() throws Exception {
    JdbcDataSource dataSource = new JdbcDataSource();
    dataSource.setURL(database.url());
    database.run("CREATE USER ann PASSWORD 'pw' ADMIN");
    Map<String, String> options = Map.of("user", "ann", "Password", "pw", "timeout", "30s");

    assertThat(JdbcSource.of(dataSource).snapshot()).isEqualTo(database.snapshot());
    assertThat(SnapshotSource.open(database.url(), options).snapshot())
        .isEqualTo(database.snapshot());
    assertThat(database.value("SELECT count(*) FROM information_schema.sessions")).isEqualTo("1");
  }

  @Test
  void aColumnsOnlyReadLeavesTheRestUnknown() throws Exception {
    database.run(
        "CREATE TABLE k (a INT PRIMARY KEY, b INT CHECK (b > 0))",
        "CREATE INDEX i ON k (b)",
        "CREATE SEQUENCE s");
    Snapshot whole = database.snapshot();
    Snapshot columns =
        JdbcSource.builder(database.connection()).columnsOnly().readGrants().build().snapshot();

    assertThat(columns.table("k").columns()).isEqualTo(whole.table("k").columns());
    assertThat(Constraint.Kind.values()).noneMatch(columns.table("k")::knowsConstraints);
    assertThat(columns.table("k").knowsIndexes()).isFalse();
    assertThat(columns.objectKinds()).isEmpty();
    EngineContract.assertNoDrift(whole, columns);
    EngineContract.assertNoDrift(columns, whole);
    assertThat(SnapshotSource.open(database.url(), Map.of("columns_only", "true")).snapshot())
        .isEqualTo(columns);
    assertThat(SnapshotSource.open(database.url(), Map.of("columns_only", "false")).snapshot())
        .isEqualTo(whole);
  }

  @Test
  void optionsChooseTheKindsOfObject() {
    Map<String, String> options = Map.of("grants", "true", "skip_objects", "triggers, sequence");

    assertThat(SnapshotSource.open(database.url(), options).snapshot().objectKinds())
        .contains(ObjectKind.GRANT, ObjectKind.FUNCTION)
        .doesNotContain(ObjectKind.TRIGGER, ObjectKind.SEQUENCE);
  }

  @Test
  void refusesBadOptionsAtOnce() {
    assertThatThrownBy(() -> SnapshotSource.open(database.url(), Map.of("skip_objects", "triger")))
        .hasMessageContainingAll("skip_objects", "trigger");
    assertThatThrownBy(
            () ->
                SnapshotSource.open(
                    database.url(), Map.of("grants", "true", "columns_only", "true")))
        .hasMessageContaining("both asked for and skipped");
    assertThatThrownBy(() -> SnapshotSource.open(database.url(), Map.of("columns_only", "keys")))
        .hasMessageContaining("true or false, not 'keys'");
    assertThatThrownBy(() -> JdbcSource.builder(database.connection()).timeout(Duration.ZERO))
        .isInstanceOf(IllegalArgumentException.class);
    assertThatThrownBy(() -> SnapshotSource.open(database.url(), Map.of("timeout", "soon")))
        .hasMessageContaining("'soon' is no positive duration");
    assertThatThrownBy(() -> SnapshotSource.open(database.url(), Map.of("usr", "ann")))
        .hasMessageContaining("no option 'usr'");
  }

  @Test
  void saysWhatToDoAboutAFailedConnection() throws Exception {
    assertThatThrownBy(() -> SnapshotSource.open("jdbc:nosuch:db").snapshot())
        .hasMessageContainingAll("jdbc:nosuch:", "class path");
    assertThatThrownBy(() -> JdbcSource.builder(database.url(), "ann", "no1").build().snapshot())
        .hasMessageContaining("Check the user and the password");
    database.connection().close();
    assertThatThrownBy(database::snapshot).hasMessageContaining("Use an open connection");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "jdbc:nosuch://db/x?user=a&password=hunter2&ssl=true",
        "jdbc:nosuch://db/x?password=a;hunter2",
        "jdbc:nosuch://ann:hunter2@db/x",
        "jdbc:nosuch://db;PWD={a;hunter2}",
        "jdbc:oracle:thin:ann/hunter2@db",
        "jdbc:h2:relative;PASSWORD=hunter2"
      })
  void showsNoPasswordAnywhereInAFailure(String url) throws Exception {
    SQLException refusal = new SQLException("Cannot reach " + url, new IOException(url));
    refusal.addSuppressed(new IllegalStateException(url));
    DataSource dataSource = mock(DataSource.class);
    when(dataSource.getConnection()).thenThrow(refusal);

    assertThat(failureOf(JdbcSource.of(dataSource)))
        .contains("Cannot reach")
        .doesNotContain("hunter2");
    assertThat(failureOf(SnapshotSource.open(url))).doesNotContain("hunter2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"30", "1m30s", "PT5M"})
  void aTimeoutIsADurationOrANumberOfSeconds(String timeout) {
    assertThat(SnapshotSource.open("jdbc:h2:mem:", Map.of("timeout", timeout)).snapshot().tables())
        .isEmpty();
  }

  @Test
  void givesUpOnAServerThatNeverAnswers() throws Exception {
    try (ServerSocket silent =
        new ServerSocket(0, 1, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}))) {
      String url = "jdbc:postgresql://127.0.0.1:" + silent.getLocalPort() + "/db";
      assertThat(failureOf(SnapshotSource.open(url, Map.of("timeout", "200ms"))))
          .contains("Could not connect to the database within the timeout of 200 ms");
    }
  }

  @Test
  void cancelsAQueryAtTheTimeoutAndKeepsTheConnection() throws Exception {
    Reader slow =
        session -> {
          session.query("SELECT sum(X * RAND()) FROM SYSTEM_RANGE(1, 100000000000)", row -> {});
          return Snapshot.of();
        };
    JdbcSource.Builder source = JdbcSource.builder(database.connection()).reader(slow);
    assertThat(failureOf(source.timeout(Duration.ofMillis(100)).build())).contains("timeout");
    assertThat(database.snapshot().tables()).hasSize(1);
  }

  @Test
  void retriesAPluggedInReaderAndKeepsOnlyWhatBelongs() {
    AtomicInteger calls = new AtomicInteger();
    Reader custom =
        session -> {
          if (calls.incrementAndGet() < 3) {
            throw new SQLTransientException("busy");
          }
          return Snapshot.of(table("kept"), table("other"), table("SchemaDrift_History_events"));
        };
    JdbcSource source = JdbcSource.builder(database.connection()).reader(custom).build();
    assertThat(EngineContract.names(source.snapshot(Scope.all().exclude("other"))))
        .containsExactly("kept");
  }

  private static Table table(String name) {
    return Table.builder(TableName.of("s", name)).build();
  }

  private static String failureOf(SnapshotSource source) {
    Throwable failure = catchThrowable(source::snapshot);
    assertThat(failure).isInstanceOf(SnapshotException.class);
    StringWriter trace = new StringWriter();
    failure.printStackTrace(new PrintWriter(trace));
    return trace.toString();
  }

  private interface Reader extends CatalogReader {
    @Override
    default boolean accepts(DatabaseMetaData database) {
      return true;
    }
  }
}
