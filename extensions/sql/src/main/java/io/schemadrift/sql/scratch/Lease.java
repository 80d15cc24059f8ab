package io.schemadrift.sql.scratch;

import static io.schemadrift.sql.scratch.ScratchDatabase.ask;
import static io.schemadrift.sql.scratch.ScratchDatabase.execute;

import io.schemadrift.jdbc.connect.Failures;
import io.schemadrift.jdbc.connect.MaskedCauses;
import io.schemadrift.source.SnapshotException;
import io.schemadrift.sql.text.Dialect.Engine;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;

/** The life of a database on a server. It ends at the latest when the JVM does, as on Ctrl-C. */
final class Lease {
  private static final int UNKNOWN_THREAD = 1094;

  private final Scratch server;
  private final String name;
  private final Duration timeout;
  private final Thread onExit = new Thread(this::drop, "schemadrift-scratch");
  private boolean exists;

  Lease(Scratch server, String name, Duration timeout) {
    this.server = server;
    this.name = name;
    this.timeout = timeout;
  }

  /** An exit waits for this, and so finds the database either made or never to be. */
  synchronized void take() throws SQLException {
    Runtime.getRuntime().addShutdownHook(onExit);
    try (Connection admin = server.connect(server.url(), timeout)) {
      // Tables take their collation from the database, so it gets that of the one in the URL.
      String like =
          server.engine() == Engine.POSTGRESQL
              ? " TEMPLATE template0"
              : " COLLATE " + ask(admin, "SELECT @@collation_database").get(0);
      execute(admin, "CREATE DATABASE " + name + like);
      exists = true;
    }
  }

  /** Drops the database, also on a thread that has been interrupted. */
  void end() {
    boolean interrupted = Thread.interrupted();
    try {
      drop();
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
      try {
        Runtime.getRuntime().removeShutdownHook(onExit);
      } catch (IllegalStateException exiting) {
        // The hook finds nothing left to do.
      }
    }
  }

  private synchronized void drop() {
    if (!exists) {
      return;
    }
    exists = false;
    try (Connection admin = server.connect(server.url(), timeout)) {
      if (server.engine() == Engine.POSTGRESQL) {
        boolean canForce = admin.getMetaData().getDatabaseMajorVersion() >= 13;
        execute(admin, "DROP DATABASE IF EXISTS " + name + (canForce ? " WITH (FORCE)" : ""));
      } else {
        endSessions(admin);
        execute(admin, "DROP DATABASE IF EXISTS " + name);
      }
    } catch (SQLException | SnapshotException e) {
      throw failure(
          "The scratch database " + name + " could not be dropped", e, " Drop it yourself.");
    }
  }

  /** A statement that still runs in the database would hold up its drop. */
  private void endSessions(Connection admin) throws SQLException {
    for (String id :
        ask(
            admin,
            "SELECT id FROM information_schema.processlist WHERE db = ? AND user = SUBSTRING_INDEX(USER(), '@', 1)",
            name)) {
      try {
        execute(admin, "KILL " + Long.parseLong(id));
      } catch (SQLException e) {
        if (e.getErrorCode() != UNKNOWN_THREAD) {
          throw e;
        }
      }
    }
  }

  SnapshotException failure(String what, Exception cause, String advice) {
    return new SnapshotException(
        what
            + ": "
            + Failures.sentence(server.secrets(), String.valueOf(cause.getMessage()))
            + advice,
        MaskedCauses.of(server.secrets(), cause));
  }
}
