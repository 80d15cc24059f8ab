package io.schemadrift.jdbc.history;

import io.schemadrift.diff.ChangeType;
import io.schemadrift.monitor.spi.Commit;
import io.schemadrift.monitor.spi.EntryFilter;
import io.schemadrift.monitor.spi.StoredEntry;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/**
 * The SQL for a feed. Times rise with sequences, so a span of time is a span of sequences. Entries
 * are numbered within their type, so counting them takes two look-ups however many there are.
 *
 * <p>Each ORDER BY spells out its index from the first column on, since H2 uses no other.
 */
public record EntryRows(Sql sql, String monitor) {
  private static final String ENTRIES = "schemadrift_history_entries";
  private static final int PRUNED_AT_ONCE = 10_000;

  /** The table, to be read by {@code asset}, {@code type} or {@code time}. */
  private String entriesBy(String index) {
    return ENTRIES + sql.dialect.through(ENTRIES + "_by_" + index);
  }

  void append(Commit commit) throws SQLException {
    Map<ChangeType, Long> counted = new EnumMap<>(ChangeType.class);
    for (StoredEntry entry : commit.entries()) {
      if (!counted.containsKey(entry.type())) {
        Span all = new Span(0, Long.MAX_VALUE);
        counted.put(entry.type(), nth(entry.type(), all, "DESC").orElse(0L));
      }
    }
    sql.batch(
        """
        INSERT INTO schemadrift_history_entries
          (monitor, seq, asset, change_type, nth_of_type, detected_micros, document)
        VALUES (?, ?, ?, ?, ?, ?, ?)""",
        commit.entries(),
        entry ->
            Arrays.asList(
                monitor,
                entry.sequence(),
                entry.asset().map(UUID::toString).orElse(null),
                entry.type().id(),
                counted.merge(entry.type(), 1L, Long::sum),
                micros(entry.detectedAt()),
                entry.document()));
    sql.batch(
        "INSERT INTO schemadrift_history_attachments (monitor, seq, document) VALUES (?, ?, ?)",
        commit.attachments().entrySet(),
        attachment -> List.of(monitor, attachment.getKey(), attachment.getValue()));
  }

  public List<StoredEntry> entries(EntryFilter filter, long offset, int limit) throws SQLException {
    Condition where = Condition.of(monitor, filter, span(filter));
    String table = ENTRIES;
    String leading = "";
    if (filter.asset().isPresent()) {
      table = entriesBy("asset");
      leading = "asset DESC, ";
    } else if (filter.type().isPresent()) {
      table = entriesBy("type");
      leading = "change_type DESC, ";
    }
    String select = "SELECT seq, asset, change_type, detected_micros, document FROM " + table;
    String order =
        " ORDER BY monitor DESC, " + leading + "seq DESC" + sql.dialect.page(offset, limit);
    return sql.query(select + where.sql() + order, EntryRows::entry, where.values().toArray());
  }

  private static StoredEntry entry(ResultSet row) throws SQLException {
    String asset = row.getString("asset");
    return StoredEntry.of(
        row.getLong("seq"),
        asset == null ? null : UUID.fromString(asset),
        ChangeType.parse(row.getString("change_type")),
        Instant.EPOCH.plus(row.getLong("detected_micros"), ChronoUnit.MICROS),
        row.getString("document"));
  }

  public Map<ChangeType, Long> count(EntryFilter filter) throws SQLException {
    Span span = span(filter);
    Map<ChangeType, Long> counts = new EnumMap<>(ChangeType.class);
    if (filter.asset().isPresent()) {
      // The type is left to Java, or an engine may go through the index of types instead.
      EntryFilter anyType = EntryFilter.all().withAsset(filter.asset().get());
      Condition where = Condition.of(monitor, anyType, span);
      sql.query(
              "SELECT change_type, count(*) FROM "
                  + entriesBy("asset")
                  + where.sql()
                  + " GROUP BY asset, change_type",
              row -> Map.entry(ChangeType.parse(row.getString(1)), row.getLong(2)),
              where.values().toArray())
          .forEach(count -> counts.put(count.getKey(), count.getValue()));
      filter.type().ifPresent(type -> counts.keySet().retainAll(Set.of(type)));
      return counts;
    }
    for (ChangeType type : filter.type().map(List::of).orElse(List.of(ChangeType.values()))) {
      Optional<Long> last = nth(type, span, "DESC");
      if (last.isPresent()) {
        // Pruning may have taken them since, and then the first is missing or numbered anew.
        nth(type, span, "ASC")
            .filter(first -> first <= last.get())
            .ifPresent(first -> counts.put(type, last.get() - first + 1));
      }
    }
    return counts;
  }

  private Optional<Long> nth(ChangeType type, Span span, String direction) throws SQLException {
    return sql.number(
        """
        SELECT nth_of_type FROM %2$s
        WHERE monitor = ? AND change_type = ? AND seq > ? AND seq <= ?
        ORDER BY monitor %1$s, change_type %1$s, seq %1$s"""
                .formatted(direction, entriesBy("type"))
            + sql.dialect.page(0, 1),
        monitor,
        type.id(),
        span.after(),
        span.through());
  }

  private Span span(EntryFilter filter) throws SQLException {
    long after = filter.after();
    long through = filter.through();
    if (!filter.since().equals(EntryFilter.all().since())) {
      after = Math.max(after, lastBefore(filter.since()));
    }
    if (!filter.until().equals(EntryFilter.all().until())) {
      through = Math.min(through, lastBefore(filter.until()));
    }
    return new Span(after, through);
  }

  private long lastBefore(Instant time) throws SQLException {
    return sql.number(
            """
            SELECT seq FROM %s WHERE monitor = ? AND detected_micros < ?
            ORDER BY monitor DESC, detected_micros DESC, seq DESC"""
                    .formatted(entriesBy("time"))
                + sql.dialect.page(0, 1),
            monitor,
            micros(time))
        .orElse(0L);
  }

  private static long micros(Instant time) {
    return time.getEpochSecond() * 1_000_000 + time.getLong(ChronoField.MICRO_OF_SECOND);
  }

  public Optional<String> attachment(long sequence) throws SQLException {
    return sql
        .query(
            "SELECT document FROM schemadrift_history_attachments WHERE monitor = ? AND seq = ?",
            row -> row.getString("document"),
            monitor,
            sequence)
        .stream()
        .findFirst();
  }

  /** Removes a bounded number at a time, so that scans can commit in between. */
  public static long prune(Transactions transactions, String monitor, long through)
      throws SQLException {
    long removed = prune(transactions, ENTRIES, monitor, through);
    prune(transactions, "schemadrift_history_attachments", monitor, through);
    return removed;
  }

  private static long prune(Transactions transactions, String table, String monitor, long through)
      throws SQLException {
    String rows = " FROM " + table + " WHERE monitor = ? AND seq <= ?";
    long removed = 0;
    while (true) {
      Optional<Long> oldest =
          transactions.read(
              Optional.empty(),
              sql ->
                  sql.number(
                      "SELECT seq" + rows + " ORDER BY monitor, seq" + sql.dialect.page(0, 1),
                      monitor,
                      through));
      if (oldest.isEmpty()) {
        return removed;
      }
      long end = Math.min(through, oldest.get() + PRUNED_AT_ONCE - 1);
      removed += transactions.write(sql -> sql.update("DELETE" + rows, monitor, end));
    }
  }

  private record Span(long after, long through) {}

  private record Condition(String sql, List<Object> values) {
    static Condition of(String monitor, EntryFilter filter, Span span) {
      List<Object> values = new ArrayList<>(List.of(monitor, span.after(), span.through()));
      filter.asset().ifPresent(asset -> values.add(asset.toString()));
      filter.type().ifPresent(type -> values.add(type.id()));
      return new Condition(
          " WHERE monitor = ? AND seq > ? AND seq <= ?"
              + (filter.asset().isPresent() ? " AND asset = ?" : "")
              + (filter.type().isPresent() ? " AND change_type = ?" : ""),
          values);
    }
  }
}
