package io.schemadrift.sql.run;

import io.schemadrift.sql.scratch.ScratchDatabase;
import io.schemadrift.sql.text.Dialect.Engine;
import io.schemadrift.sql.text.Statement;
import java.io.Reader;
import java.io.StringReader;
import java.lang.reflect.InvocationTargetException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Sends statements to the scratch database, each in a transaction of its own if it can be. */
final class Session {
  private final ScratchDatabase scratch;
  private final Engine engine;
  private final Duration timeout;
  private final @Nullable String schema;

  Session(ScratchDatabase scratch, Duration timeout) throws SQLException {
    this.scratch = scratch;
    this.timeout = timeout;
    engine = scratch.dialect().engine();
    schema = scratch.connection().getSchema();
  }

  void run(Statement statement, String sql) throws SQLException {
    if (engine == Engine.POSTGRESQL && needsATransaction(statement)) {
      scratch.execute("BEGIN");
    }
    if (engine == Engine.POSTGRESQL && statement.rows() != null) {
      copy(sql, statement.rows());
      return;
    }
    // Drivers' own timeouts rewrite the statement, or count only waits for locks.
    CompletableFuture<Boolean> late =
        new CompletableFuture<Boolean>()
            .completeOnTimeout(true, timeout.toMillis(), TimeUnit.MILLISECONDS);
    try (java.sql.Statement running = scratch.connection().createStatement()) {
      var unused = late.thenAccept(isLate -> cancel(running, isLate));
      if (engine != Engine.SQLITE && engine != Engine.DUCKDB) {
        running.setEscapeProcessing(false);
      }
      running.execute(sql);
    } catch (SQLException e) {
      if (late.complete(false)) {
        throw e;
      }
    } finally {
      late.complete(false);
    }
    if (late.join()) {
      throw new SQLTimeoutException("The statement did not end within the timeout");
    }
  }

  private static void cancel(java.sql.Statement running, boolean isLate) {
    try {
      if (isLate) {
        running.cancel();
      }
    } catch (SQLException ended) {
      // It is late all the same.
    }
  }

  /** Migration tools run a file in one, and a file may count on that. */
  private static boolean needsATransaction(Statement statement) {
    return statement.startsWith("lock")
        || statement.startsWith("savepoint")
        || statement.startsWith("set", "local")
        || statement.startsWith("set", "constraints")
        || (statement.startsWith("create")
            && IntStream.range(1, statement.tokens().size())
                .anyMatch(
                    i ->
                        statement.tokens().get(i - 1).is("on")
                            && statement.tokens().get(i).is("commit")));
  }

  /** JDBC has no COPY, and this module is not compiled against a driver. */
  private void copy(String sql, String rows) throws SQLException {
    Connection connection = scratch.connection();
    try {
      Object copier = connection.getClass().getMethod("getCopyAPI").invoke(connection);
      copier
          .getClass()
          .getMethod("copyIn", String.class, Reader.class)
          .invoke(copier, sql, new StringReader(rows));
    } catch (InvocationTargetException e) {
      throw e.getCause() instanceof SQLException refusal ? refusal : new SQLException(e.getCause());
    } catch (ReflectiveOperationException e) {
      throw new SQLException("This driver cannot run COPY", e);
    }
  }

  /** Commits what a file left open, and takes back its search path, as migration tools do. */
  void endFile() throws SQLException {
    switch (engine) {
      case POSTGRESQL -> scratch.execute("COMMIT; RESET ALL");
      case MYSQL -> scratch.execute("COMMIT");
      case H2 -> {
        scratch.execute("COMMIT");
        scratch.connection().setSchema(schema);
      }
      default -> commitIfOpen();
    }
  }

  private void commitIfOpen() throws SQLException {
    try {
      scratch.execute("COMMIT");
    } catch (SQLException e) {
      if (!String.valueOf(e.getMessage()).contains("no transaction is active")) {
        throw e;
      }
    }
    if (engine == Engine.SQLITE) {
      // A dump writes its virtual tables straight into the catalog.
      scratch.execute("PRAGMA writable_schema = RESET");
    }
  }
}
