package io.schemadrift.jdbc.connect;

import io.schemadrift.source.SnapshotException;
import io.schemadrift.text.Secrets;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.SQLTransientConnectionException;
import java.sql.SQLTransientException;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Words what went wrong during one snapshot: the cause, what to do, and no password. */
public final class Failures {
  private final Deadline deadline;
  private final Secrets secrets;
  private volatile @Nullable SQLException lastRetried;

  public Failures(Deadline deadline, Secrets secrets) {
    this.deadline = deadline;
    this.secrets = secrets;
  }

  /** JDBC calls a lost connection and a timeout transient too, but a retry mends neither. */
  static boolean isWorthRetrying(SQLTransientException failure) {
    return !(failure instanceof SQLTimeoutException
        || failure instanceof SQLTransientConnectionException);
  }

  void retried(SQLException reason) {
    lastRetried = reason;
  }

  public SnapshotException connecting(Exception cause) {
    return failure("connect to the database", cause);
  }

  public SnapshotException reading(Exception cause) {
    return failure("read the database's catalog", cause);
  }

  public SnapshotException describing(Exception cause) {
    return failure("describe the query", cause);
  }

  private SnapshotException failure(String action, Exception cause) {
    if (deadline.isInterrupted()) {
      return exception("Could not " + action + ": the thread was interrupted.", cause);
    }
    if (!deadline.isOver()) {
      return exception("Could not " + action + ": " + sentence(cause) + advice(cause), cause);
    }
    String late = "Could not " + action + " within the timeout of " + words(deadline.timeout());
    SQLException retried = lastRetried;
    if (retried == null) {
      return exception(
          late + ". Check that the server answers, ask for less or raise the timeout.", cause);
    }
    return exception(
        late + ": " + sentence(retried) + " Try again later, or raise the timeout.", retried);
  }

  private SnapshotException exception(String message, Exception cause) {
    return new SnapshotException(message, MaskedCauses.of(secrets, cause));
  }

  private String sentence(Exception cause) {
    String text = cause instanceof SQLException ? cause.getMessage() : null;
    return sentence(secrets, Objects.requireNonNullElse(text, cause.toString()));
  }

  /** The first line of a driver's message, with a full stop and no password. */
  public static String sentence(Secrets secrets, String message) {
    String hidden = secrets.hideInDriverMessage(message);
    String line = hidden.strip().lines().findFirst().orElse("").replace("; SQL statement:", "");
    return line.endsWith(".") ? line : line + ".";
  }

  private static String advice(Exception cause) {
    String state =
        cause instanceof SQLException sql ? Objects.requireNonNullElse(sql.getSQLState(), "") : "";
    if (state.equals(UrlConnector.NO_DRIVER)) {
      return " Put the database's driver on the class path, and check the URL's form.";
    }
    if (state.equals("08003")) {
      return " Use an open connection, or a DataSource.";
    }
    if (state.startsWith("08") || state.startsWith("57P")) {
      return " Check the address and that the server is up, then try again.";
    }
    if (state.startsWith("28")) {
      return " Check the user and the password.";
    }
    if (state.startsWith("3D")) {
      return " Check the database's name.";
    }
    if (state.equals("42501")) {
      return " Let the account read the system catalog.";
    }
    return state.equals("25P02") ? " Roll back the connection's failed transaction first." : "";
  }

  private static String words(Duration time) {
    return time.toMillisPart() == 0 ? time.toSeconds() + " s" : time.toMillis() + " ms";
  }
}
