package io.schemadrift.jdbc;

import io.schemadrift.diff.ChangeType;
import io.schemadrift.jdbc.connect.Connector;
import io.schemadrift.jdbc.connect.Deadline;
import io.schemadrift.jdbc.connect.MaskedCauses;
import io.schemadrift.jdbc.connect.PoolConnector;
import io.schemadrift.jdbc.connect.UrlConnector;
import io.schemadrift.jdbc.history.Connections;
import io.schemadrift.jdbc.history.CursorRows;
import io.schemadrift.jdbc.history.EntryRows;
import io.schemadrift.jdbc.history.KeptConnection;
import io.schemadrift.jdbc.history.StateRows;
import io.schemadrift.jdbc.history.Transactions;
import io.schemadrift.monitor.History;
import io.schemadrift.monitor.HistoryException;
import io.schemadrift.monitor.spi.Commit;
import io.schemadrift.monitor.spi.EntryFilter;
import io.schemadrift.monitor.spi.StoredEntry;
import io.schemadrift.monitor.spi.StoredState;
import io.schemadrift.text.Secrets;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * A monitor's history in an H2, SQLite or PostgreSQL database. Any number of monitors, threads and
 * processes can share one.
 *
 * <pre>{@code
 * Monitor.builder("shop", source).history(JdbcHistory.of(dataSource)).build();
 * }</pre>
 *
 * <p>The first write creates its tables in the connection's current schema. Their names start with
 * {@code schemadrift_history_}, and {@link JdbcSource} leaves them out of every snapshot. A history
 * of a newer format is refused.
 */
public final class JdbcHistory implements History, AutoCloseable {
  private static final Duration LOGIN_TIMEOUT = Duration.ofSeconds(30);

  private final Connections connections;
  private final Transactions transactions;
  private final Secrets secrets;

  private JdbcHistory(Connections connections, Secrets secrets, Duration timeout) {
    this.connections = connections;
    this.transactions = new Transactions(connections, timeout);
    this.secrets = secrets;
  }

  /**
   * A history that borrows a connection for each call, and commits on it. So the data source should
   * be a pool, and must not hand out a connection that is in a transaction of the caller's.
   */
  public static JdbcHistory of(DataSource dataSource) {
    return of(dataSource, Deadline.DEFAULT_TIMEOUT);
  }

  /** Like {@link #of(DataSource)}, with another limit than 60 seconds on a login or a statement. */
  public static JdbcHistory of(DataSource dataSource, Duration timeout) {
    Connector connector = PoolConnector.of(Objects.requireNonNull(dataSource, "dataSource"));
    return new JdbcHistory(
        new Connections.EachTime(() -> connector.acquire(new Deadline(timeout))),
        new Secrets(),
        Deadline.requirePositive(timeout));
  }

  /** Like {@link #of(String, String, String)}, with any credentials in the URL. */
  public static JdbcHistory of(String url) {
    return of(url, null, null);
  }

  /**
   * A history with one connection of its own. That is opened when first needed and again if it
   * breaks, and is held until {@link #close}.
   */
  public static JdbcHistory of(String url, @Nullable String user, @Nullable String password) {
    return of(url, user, password, Deadline.DEFAULT_TIMEOUT);
  }

  /** The same, with another limit than 60 seconds on a login or a statement. */
  public static JdbcHistory of(
      String url, @Nullable String user, @Nullable String password, Duration timeout) {
    Deadline.requirePositive(timeout);
    Connector connector =
        new UrlConnector(bounded(Objects.requireNonNull(url, "url"), timeout), user, password);
    Duration login = timeout.compareTo(LOGIN_TIMEOUT) < 0 ? timeout : LOGIN_TIMEOUT;
    return new JdbcHistory(
        new KeptConnection(() -> connector.acquire(new Deadline(login))),
        connector.secrets(),
        timeout);
  }

  /** H2's client takes a limit on its server's silence only from the URL. */
  private static String bounded(String url, Duration timeout) {
    long millis = Math.min(TimeUnit.MILLISECONDS.convert(timeout), Integer.MAX_VALUE);
    return url.matches("(?is)jdbc:h2:(tcp|ssl):(?!.*;NETWORK_TIMEOUT=).*")
        ? url.replaceFirst(";*$", ";NETWORK_TIMEOUT=" + millis)
        : url;
  }

  @Override
  public long version(String monitor) {
    return read(StoredState.NO_VERSION, sql -> new StateRows(sql, monitor).version());
  }

  @Override
  public StoredState state(String monitor) {
    return read(StoredState.empty(), sql -> new StateRows(sql, monitor).state());
  }

  @Override
  public boolean commit(String monitor, Commit commit) {
    return write(sql -> new StateRows(sql, monitor).commit(commit));
  }

  @Override
  public List<StoredEntry> entries(String monitor, EntryFilter filter, long offset, int limit) {
    return read(List.of(), sql -> new EntryRows(sql, monitor).entries(filter, offset, limit));
  }

  @Override
  public Map<ChangeType, Long> count(String monitor, EntryFilter filter) {
    return read(Map.of(), sql -> new EntryRows(sql, monitor).count(filter));
  }

  @Override
  public Optional<String> attachment(String monitor, long sequence) {
    return read(Optional.empty(), sql -> new EntryRows(sql, monitor).attachment(sequence));
  }

  @Override
  public long prune(String monitor, long throughSequence) {
    return attempt("pruned", () -> EntryRows.prune(transactions, monitor, throughSequence));
  }

  @Override
  public Map<String, Long> cursors(String monitor) {
    return read(Map.of(), sql -> new CursorRows(sql, monitor).all());
  }

  @Override
  public void addCursor(String monitor, String listener, long sequence) {
    write(sql -> new CursorRows(sql, monitor).add(listener, sequence));
  }

  @Override
  public void advanceCursor(String monitor, String listener, long sequence) {
    write(sql -> new CursorRows(sql, monitor).advance(listener, sequence));
  }

  @Override
  public void removeCursor(String monitor, String listener) {
    write(sql -> new CursorRows(sql, monitor).remove(listener));
  }

  /** Closes the connection of a history that was given a URL. A data source stays the caller's. */
  @Override
  public void close() {
    attempt(
        "closed",
        () -> {
          connections.close();
          return true;
        });
  }

  private <T> T read(T empty, Transactions.Work<T> work) {
    return attempt("read", () -> transactions.read(empty, work));
  }

  private <T> T write(Transactions.Work<T> work) {
    return attempt("written", () -> transactions.write(work));
  }

  private <T> T attempt(String verb, Callable<T> call) {
    try {
      return call.call();
    } catch (HistoryException e) {
      throw e;
    } catch (Exception e) {
      String cause = e instanceof SQLException ? String.valueOf(e.getMessage()) : e.toString();
      throw new HistoryException(
          "The history could not be " + verb + ": " + secrets.hideInDriverMessage(cause),
          MaskedCauses.of(secrets, e));
    }
  }
}
