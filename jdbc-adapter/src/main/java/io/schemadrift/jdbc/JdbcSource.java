package io.schemadrift.jdbc;

import io.schemadrift.jdbc.catalog.TableDraft;
import io.schemadrift.jdbc.connect.Connector;
import io.schemadrift.jdbc.connect.Deadline;
import io.schemadrift.jdbc.connect.Failures;
import io.schemadrift.jdbc.connect.PoolConnector;
import io.schemadrift.jdbc.connect.TimedSession;
import io.schemadrift.jdbc.connect.UrlConnector;
import io.schemadrift.jdbc.connect.Visit;
import io.schemadrift.jdbc.profile.Profiler;
import io.schemadrift.model.ObjectKind;
import io.schemadrift.model.SchemaObject;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.source.SnapshotSource;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Takes snapshots of a live database.
 *
 * <pre>{@code
 * Snapshot snapshot = JdbcSource.of(dataSource).snapshot();
 * }</pre>
 *
 * <p>It only reads, and gives a whole, consistent snapshot or a {@link
 * io.schemadrift.source.SnapshotException}. It holds nothing open between snapshots, and several
 * threads may share it.
 */
public final class JdbcSource implements SnapshotSource {

  private static final String HISTORY_TABLE_PREFIX = "schemadrift_history_";
  private static final int MOST_SAMPLE_ROWS = 100_000;

  private final Connector connector;
  private final Duration timeout;
  private final CatalogReaders readers;
  private final int sampleRows;
  private final Set<ObjectKind> objectKinds;
  private final boolean columnsOnly;

  private JdbcSource(Builder builder) {
    connector = builder.connector;
    timeout = builder.timeout;
    sampleRows = builder.sampleRows;
    columnsOnly = builder.columnsOnly;
    objectKinds = columnsOnly ? Set.of() : Set.copyOf(builder.objectKinds);
    readers = new CatalogReaders(builder.readers);
  }

  /** A source that takes a connection for each snapshot, and closes it afterwards. */
  public static JdbcSource of(DataSource dataSource) {
    return builder(dataSource).build();
  }

  /**
   * A source on a connection that stays the caller's. Its settings and its open transaction are
   * left as they were, and a snapshot shows that transaction's uncommitted DDL.
   */
  public static JdbcSource of(Connection connection) {
    return builder(connection).build();
  }

  /** Like {@link #of(String, String, String)}, with any credentials in the URL. */
  public static JdbcSource of(String url) {
    return of(url, null, null);
  }

  /** A source that connects to a JDBC URL for each snapshot. Credentials are optional. */
  public static JdbcSource of(String url, @Nullable String user, @Nullable String password) {
    return builder(url, user, password).build();
  }

  /** Like {@link #of(DataSource)}, with options. */
  public static Builder builder(DataSource dataSource) {
    return new Builder(PoolConnector.of(Objects.requireNonNull(dataSource, "dataSource")));
  }

  /** Like {@link #of(Connection)}, with options. */
  public static Builder builder(Connection connection) {
    return new Builder(new Connector.Borrowed(Objects.requireNonNull(connection, "connection")));
  }

  /** Like {@link #of(String)}, with options. */
  public static Builder builder(String url) {
    return builder(url, null, null);
  }

  /** Like {@link #of(String, String, String)}, with options. */
  public static Builder builder(String url, @Nullable String user, @Nullable String password) {
    return new Builder(new UrlConnector(Objects.requireNonNull(url, "url"), user, password));
  }

  private JdbcSource(JdbcSource settings, Connection connection) {
    connector = new Connector.Borrowed(connection);
    timeout = settings.timeout;
    sampleRows = 0;
    objectKinds = settings.objectKinds;
    columnsOnly = settings.columnsOnly;
    readers = settings.readers;
  }

  /** This source, on one connection of its own. */
  JdbcSource on(Connection connection) {
    return new JdbcSource(this, connection);
  }

  Connector connector() {
    return connector;
  }

  Duration timeout() {
    return timeout;
  }

  @Override
  public Snapshot snapshot(Scope scope) {
    return ask(scope, this::read);
  }

  /**
   * On PostgreSQL and SQLite, a token that changes with the schema and not with the rows. It has
   * the timeout of a snapshot. There is none on other engines, nor if rows are {@linkplain
   * Builder#profileRows profiled}.
   */
  @Override
  public Optional<String> changeToken(Scope scope) {
    return sampleRows == 0 ? ask(scope, CatalogReader::changeToken) : Optional.empty();
  }

  private interface Question<T> {
    T ask(CatalogReader reader, TimedSession session) throws SQLException;
  }

  private <T> T ask(Scope scope, Question<T> question) {
    Objects.requireNonNull(scope, "scope");
    Visit visit = new Visit(connector, new Deadline(timeout));
    return visit.run(
        new TimedSession.Request(scope, objectKinds, columnsOnly),
        session -> {
          CatalogReader reader = readers.choose(session.connection().getMetaData());
          return visit.untilSettled(() -> question.ask(reader, session));
        },
        Failures::reading);
  }

  private Snapshot read(CatalogReader reader, TimedSession session) throws SQLException {
    Snapshot snapshot =
        withoutHistoryTables(
            reader.read(session).restrict(session.scope()).withObjectsOf(objectKinds));
    if (columnsOnly) {
      snapshot =
          snapshot.toBuilder()
              .tables(snapshot.tables().stream().map(JdbcSource::withoutKeys).toList())
              .build();
    }
    return sampleRows == 0 ? snapshot : new Profiler(session, reader, sampleRows).profile(snapshot);
  }

  private static Table withoutKeys(Table table) {
    return TableDraft.unknownKeys(table.toBuilder()).build();
  }

  private static Snapshot withoutHistoryTables(Snapshot snapshot) {
    List<Table> kept =
        snapshot.tables().stream().filter(table -> !isHistory(table.name())).toList();
    if (kept.size() == snapshot.tables().size()) {
      return snapshot;
    }
    List<SchemaObject> objects =
        snapshot.objects().stream()
            .filter(object -> object.table().filter(JdbcSource::isHistory).isEmpty())
            .toList();
    return snapshot.toBuilder().tables(kept).objects(snapshot.objectKinds(), objects).build();
  }

  private static boolean isHistory(TableName table) {
    String name = table.table();
    return name.regionMatches(true, 0, HISTORY_TABLE_PREFIX, 0, HISTORY_TABLE_PREFIX.length());
  }

  /** Builds a {@link JdbcSource}. */
  public static final class Builder {
    private final Connector connector;
    private final List<CatalogReader> readers = new ArrayList<>();
    private Duration timeout = Deadline.DEFAULT_TIMEOUT;
    private int sampleRows;
    private boolean columnsOnly;
    private final Set<ObjectKind> objectKinds = ObjectKind.standard();

    private Builder(Connector connector) {
      this.connector = connector;
    }

    /**
     * Sets how long one snapshot may take, with its waits for locks and its retries. It is 60
     * seconds by default. A pool that has no connection by then is interrupted, and a server that
     * has gone silent is given up a little later.
     *
     * @throws IllegalArgumentException if it is not positive
     */
    public Builder timeout(Duration timeout) {
      this.timeout = Deadline.requirePositive(timeout);
      return this;
    }

    /**
     * Attaches a {@link io.schemadrift.model.ColumnProfile} to each column, as evidence for the
     * guessing of renames. That costs one query for each table, which reads its first {@code
     * sampleRows} rows; 1,000 is plenty. A table that cannot be read in time gets no profiles.
     *
     * @throws IllegalArgumentException unless it lies from 1 to 100,000
     */
    public Builder profileRows(int sampleRows) {
      if (sampleRows < 1 || sampleRows > MOST_SAMPLE_ROWS) {
        throw new IllegalArgumentException(
            "A sample has from 1 to " + MOST_SAMPLE_ROWS + " rows, not " + sampleRows);
      }
      this.sampleRows = sampleRows;
      return this;
    }

    /** Reads grants and owners too. They are left out by default, as roles differ between sites. */
    public Builder readGrants() {
      objectKinds.add(ObjectKind.GRANT);
      return this;
    }

    /** Leaves these kinds of object unread, so that they are never compared. */
    public Builder skipObjects(ObjectKind... kinds) {
      objectKinds.removeAll(List.of(kinds));
      return this;
    }

    /**
     * Reads only tables, views and their columns. Keys, checks, indexes and objects are then
     * unknown, so they are never compared. That spares a warehouse up to three queries for each
     * table.
     */
    public Builder columnsOnly() {
      columnsOnly = true;
      return this;
    }

    /** Adds a reader that is asked before the installed ones, and after those added earlier. */
    public Builder reader(CatalogReader reader) {
      readers.add(Objects.requireNonNull(reader, "reader"));
      return this;
    }

    /** The source. Nothing connects until the first snapshot. */
    public JdbcSource build() {
      return new JdbcSource(this);
    }
  }
}
