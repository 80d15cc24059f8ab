package io.schemadrift.jdbc.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.tuple;

import io.schemadrift.diff.ChangeType;
import io.schemadrift.jdbc.JdbcHistory;
import io.schemadrift.jdbc.fixtures.DdlStream;
import io.schemadrift.jdbc.fixtures.NeedsServer;
import io.schemadrift.jdbc.fixtures.PostgresServer;
import io.schemadrift.jdbc.fixtures.TestDatabase;
import io.schemadrift.model.Column;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.monitor.Asset;
import io.schemadrift.monitor.FeedEntry;
import io.schemadrift.monitor.FeedQuery;
import io.schemadrift.monitor.History;
import io.schemadrift.monitor.Monitor;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A history that was written at format version 1 opens whole, for ever. Never rewrite the dump. */
class HistoryFormatTest {
  private static final Instant THIRD_DAY = Instant.parse("2026-12-03T00:00:00Z");

  private static Table.Builder table(String name, String identity, String... columns) {
    return with(Table.builder(TableName.of("app", name)).identity(identity), columns);
  }

  private static Table report(String... columns) {
    return with(Table.builder(TableName.of("", "report")).kind(Table.Kind.VIEW), columns).build();
  }

  private static Table stored(Table.Builder table) {
    return database(table).tables().get(0);
  }

  private static Table.Builder with(Table.Builder table, String... columns) {
    for (String column : columns) {
      table.column(Column.builder(column, DataType.parse("int")).nullable(true).build());
    }
    return table;
  }

  private static Snapshot database(Table.Builder... tables) {
    return Snapshot.builder()
        .database("db")
        .engine("postgresql")
        .origin("one")
        .schema("empty")
        .tables(Stream.of(tables).map(Table.Builder::build).toList())
        .build();
  }

  private static String dump() throws IOException {
    try (InputStream in = HistoryFormatTest.class.getResourceAsStream("/history/format-1.sql")) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8).replace("\r\n", "\n");
    }
  }

  /** Each statement of the dump that writes a row. */
  private static List<String> rows() throws IOException {
    return Stream.of(dump().split(";\n")).filter(sql -> sql.startsWith("INSERT")).toList();
  }

  /** What holds on each engine. */
  abstract static class OnAnEngine {
    abstract TestDatabase newDatabase() throws SQLException;

    /** The dump as this engine would have written it. */
    String spelled(String dump) {
      return dump;
    }

    TestDatabase restored(String dump) throws SQLException {
      TestDatabase database = newDatabase();
      try (Statement statement = database.connection().createStatement()) {
        statement.executeUpdate(spelled(dump));
      }
      return database;
    }

    void open(String dump) throws Exception {
      try (TestDatabase database = restored(dump);
          JdbcHistory history = JdbcHistory.of(database.url())) {
        aPinnedMonitorOpensAndGoesOn(history);
        aPrunedMonitorOpensAndGoesOn(history);
      }
    }

    @Test
    void version1OpensWholeAndCanBeCarriedOn() throws Exception {
      open(dump());
    }

    @Test
    void aNewHistoryHasTheTablesOfTheDump() throws Exception {
      try (TestDatabase old = restored(dump());
          TestDatabase fresh = newDatabase();
          JdbcHistory history = JdbcHistory.of(fresh.url())) {
        history.addCursor("m", "l", 0);
        assertThat(layout(old)).hasSizeGreaterThan(30).isEqualTo(layout(fresh));
      }
    }
  }

  @Nested
  class OnSqlite extends OnAnEngine {
    @TempDir Path folder;

    @Override
    protected TestDatabase newDatabase() throws SQLException {
      return new TestDatabase("jdbc:sqlite:" + folder.resolve(UUID.randomUUID() + ".db"));
    }
  }

  @Nested
  @NeedsServer(PostgresServer.URL)
  class OnPostgres extends OnAnEngine {
    @Override
    protected TestDatabase newDatabase() throws SQLException {
      return PostgresServer.newDatabase();
    }
  }

  @Nested
  class OnH2 extends OnAnEngine {
    @Override
    protected TestDatabase newDatabase() throws SQLException {
      return new TestDatabase("jdbc:h2:mem:" + UUID.randomUUID());
    }

    @Override
    String spelled(String dump) {
      return dump.replaceAll("INTO \"(\\w+)\"", "INTO $1")
          .replaceAll("(?m)^(  \\w+) text\\b", "$1 varchar_casesensitive");
    }

    @Test
    void theStoryNeedsEveryRow() throws Exception {
      assertThat(rows()).hasSize(26);
      for (String row : rows()) {
        String without = dump().replace(row + ";\n", "");
        assertThat(catchThrowable(() -> open(without)))
            .as("the failure without %s", row)
            .isInstanceOfAny(AssertionError.class, RuntimeException.class);
      }
    }

    @Test
    void everyKindOfDocumentIsRefusedInANewerFormat() throws Exception {
      for (String row : rows().stream().filter(sql -> sql.contains("format_version")).toList()) {
        String newer = dump().replace(row, row.replaceFirst("(\"format_version\": ?)1", "$1 9"));
        assertThatThrownBy(() -> open(newer), "a newer %s", row)
            .hasMessageFindingMatch("format.version.*9.*Upgrade");
      }
    }
  }

  /** The columns, primary keys and named indexes. */
  private static List<String> layout(TestDatabase database) throws SQLException {
    DatabaseMetaData catalog = database.connection().getMetaData();
    List<String> facts = new ArrayList<>();
    for (String table :
        lines(catalog.getTables(null, null, "%", new String[] {"TABLE"}), "TABLE_NAME")) {
      if (table.toLowerCase(Locale.ROOT).startsWith("schemadrift_history_")) {
        facts.addAll(
            lines(
                catalog.getColumns(null, null, table, "%"),
                "TABLE_NAME",
                "COLUMN_NAME",
                "TYPE_NAME",
                "IS_NULLABLE"));
        facts.addAll(
            lines(
                catalog.getPrimaryKeys(null, null, table), "TABLE_NAME", "KEY_SEQ", "COLUMN_NAME"));
        lines(
                catalog.getIndexInfo(null, null, table, false, true),
                "INDEX_NAME",
                "ORDINAL_POSITION",
                "COLUMN_NAME")
            .stream()
            .filter(line -> line.toLowerCase(Locale.ROOT).contains("_by_"))
            .forEach(facts::add);
      }
    }
    return facts.stream().sorted().toList();
  }

  private static List<String> lines(ResultSet rows, String... columns) throws SQLException {
    try (rows) {
      List<String> lines = new ArrayList<>();
      while (rows.next()) {
        StringJoiner line = new StringJoiner(" ");
        for (String column : columns) {
          line.add(rows.getString(column));
        }
        lines.add(line.toString());
      }
      return lines;
    }
  }

  private static String line(FeedEntry entry) {
    return "%d %s %s %s %s"
        .formatted(
            entry.sequence(),
            entry.changeType().id(),
            entry.objectType(),
            entry.qualifiedName(),
            entry.detectedAt());
  }

  /** Each entry is found by its id, and has the tables that its fingerprints were taken of. */
  private static List<FeedEntry> wholeFeed(Monitor monitor) {
    List<FeedEntry> feed = monitor.feed().entries();
    for (FeedEntry entry : feed) {
      assertThat(entry.tableBefore().map(Table::fingerprint)).isEqualTo(entry.fingerprintBefore());
      assertThat(entry.tableAfter().map(Table::fingerprint)).isEqualTo(entry.fingerprintAfter());
      assertThat(monitor.entry(entry.id())).contains(entry);
    }
    return feed;
  }

  private static void assertAScanWritesNothing(Monitor monitor, History history) {
    long version = history.version(monitor.name());
    assertThat(monitor.refresh().entries()).isEmpty();
    assertThat(history.version(monitor.name())).isEqualTo(version);
  }

  /** It has a listener that is behind, and a renamed, a dropped and an excluded table. */
  private static void aPinnedMonitorOpensAndGoesOn(History history) throws InterruptedException {
    Table.Builder sales = table("sales", "1", "id", "größe\0");
    AtomicReference<Snapshot> schema = new AtomicReference<>(database(sales));
    List<String> delivered = new CopyOnWriteArrayList<>();
    try (Monitor monitor =
        Monitor.builder("shop", scope -> schema.get())
            .excludes(List.of("audit"))
            .history(history)
            .pinned(true)
            .clock(Clock.fixed(THIRD_DAY, ZoneOffset.UTC))
            .listener(
                "hook", batch -> batch.entries().forEach(e -> delivered.add(DdlStream.fact(e))))
            .build()) {
      List<FeedEntry> feed = wholeFeed(monitor);
      assertThat(feed)
          .map(HistoryFormatTest::line)
          .containsExactly(
              "4 table_renamed table shop.db.app.sales 2026-12-03T00:00:00Z",
              "3 table_dropped table shop.db.app.carts 2026-12-03T00:00:00Z",
              "2 column_added table shop.db.app.orders 2026-12-02T00:00:00Z",
              "1 schema_added schema shop.db.empty 2026-12-02T00:00:00Z");
      assertThat(feed.get(0).id()).isEqualTo("acfc736d-5f62-4115-b5f2-83a4eb06973a-4");
      assertThat(feed.get(0).tableAfter()).contains(stored(sales));
      assertThat(feed.get(2).tableBefore()).contains(stored(table("orders", "1", "id")));
      assertThat(feed.get(2).change().waiver()).contains("planned");
      assertThat(monitor.feed(FeedQuery.all().asset("sales")).entries())
          .containsExactly(feed.get(0), feed.get(2));
      assertThat(monitor.feed(FeedQuery.all().until(THIRD_DAY)).entries())
          .containsExactly(feed.get(2), feed.get(3));

      assertThat(monitor.asset("orders").id()).hasToString("cf80bf5c-d256-4c45-9f39-d40eb01c9275");
      assertThat(Stream.of("orders", "carts", "audit").map(monitor::asset))
          .extracting(Asset::status, Asset::table)
          .containsExactly(
              tuple(Asset.Status.WATCHED, stored(sales)),
              tuple(Asset.Status.DROPPED, stored(table("carts", "2", "total"))),
              tuple(Asset.Status.OUT_OF_SCOPE, stored(table("audit", "3", "id"))));
      assertThat(monitor.summary())
          .hasToString("assets: 1, with changes: 2, changes in 24 hours: 4, in 7 days: 4");
      assertThat(outstanding(monitor))
          .containsExactlyInAnyOrder(
              "schema_added", "table_dropped", "table_renamed", "column_added");
      assertThat(history.cursors("shop")).isEqualTo(Map.of("hook", 2L));
      assertAScanWritesNothing(monitor, history);

      // With its old identity, only what the history kept of the drop tells that it was rebuilt.
      schema.set(database(sales, table("carts", "2", "total")));
      monitor.refresh();
      assertThat(outstanding(monitor)).contains("table_recreated");
      assertThat(monitor.awaitDelivery(Duration.ofSeconds(30))).isTrue();
      assertThat(delivered)
          .containsExactly("table_dropped carts", "table_renamed sales", "table_recreated carts");
    }
  }

  private static List<String> outstanding(Monitor monitor) {
    return monitor.outstanding().changes().stream().map(change -> change.type().id()).toList();
  }

  /** It has no database and no pin, and two entries that share an attachment. */
  private static void aPrunedMonitorOpensAndGoesOn(History history) {
    AtomicReference<Table> report = new AtomicReference<>(report("a", "b", "c", "d"));
    try (Monitor monitor =
        Monitor.builder("files", scope -> Snapshot.of(report.get()))
            .history(history)
            .clock(Clock.fixed(Instant.EPOCH, ZoneOffset.UTC))
            .build()) {
      List<FeedEntry> feed = wholeFeed(monitor);
      assertThat(feed)
          .map(HistoryFormatTest::line)
          .containsExactly(
              "3 column_added view files.report 2026-12-02T12:00:00.000001Z",
              "2 column_added view files.report 2026-12-02T12:00:00.000001Z");
      assertThat(feed.get(0).tableBefore()).contains(report("a", "b"));
      assertThat(monitor.asset("report").table()).isEqualTo(report.get());
      assertAScanWritesNothing(monitor, history);

      report.set(report("a", "b", "c", "d", "e"));
      assertThat(monitor.refresh().entries())
          .as("an entry follows the stored sequence and time, though the clock is behind")
          .map(HistoryFormatTest::line)
          .containsExactly("4 column_added view files.report 2026-12-02T12:00:00.000001Z");
      assertThat(monitor.summary().byChangeType()).isEqualTo(Map.of(ChangeType.COLUMN_ADDED, 3L));
    }
  }
}
