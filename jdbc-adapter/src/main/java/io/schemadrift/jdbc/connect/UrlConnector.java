package io.schemadrift.jdbc.connect;

import io.schemadrift.text.Secrets;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Connects to a JDBC URL, on a thread of its own because drivers share no login timeout. */
public final class UrlConnector implements Connector {
  static final String NO_DRIVER = "08D00";
  private static final Pattern SUBPROTOCOL = Pattern.compile("jdbc:[\\w-]+:");

  private final String url;
  private final @Nullable String user;
  private final @Nullable String password;

  public UrlConnector(String url, @Nullable String user, @Nullable String password) {
    this.url = url;
    this.user = user;
    this.password = password;
  }

  @Override
  public Secrets secrets() {
    Secrets secrets = new Secrets();
    secrets.addThoseIn(url);
    if (password != null) {
      secrets.add(password);
    }
    return secrets;
  }

  @Override
  public Connection acquire(Deadline deadline) throws SQLException {
    Driver driver = driver();
    CompletableFuture<Connection> login = new CompletableFuture<>();
    Daemons.start("login", () -> connect(driver, login));
    try {
      return login.get(deadline.remaining().toNanos(), TimeUnit.NANOSECONDS);
    } catch (ExecutionException e) {
      throw e.getCause() instanceof SQLException refusal ? refusal : new SQLException(e.getCause());
    } catch (InterruptedException | TimeoutException e) {
      if (e instanceof InterruptedException) {
        Thread.currentThread().interrupt();
      }
      if (!login.cancel(false) && !login.isCompletedExceptionally()) {
        release(login.join());
      }
      throw new SQLTimeoutException("The server did not answer the login", e);
    }
  }

  private Driver driver() throws SQLException {
    try {
      return DriverManager.getDriver(url);
    } catch (SQLException e) {
      Matcher subprotocol = SUBPROTOCOL.matcher(url);
      String shown = subprotocol.lookingAt() ? subprotocol.group() + "..." : "the URL";
      throw new SQLException("No JDBC driver accepts " + shown, NO_DRIVER, e);
    }
  }

  private void connect(Driver driver, CompletableFuture<Connection> login) {
    Properties properties = new Properties();
    if (user != null) {
      properties.setProperty("user", user);
    }
    if (password != null) {
      properties.setProperty("password", password);
    }
    try {
      Connection connection = driver.connect(url, properties);
      if (connection == null) {
        login.completeExceptionally(new SQLException("The driver declined the URL", NO_DRIVER));
      } else if (!login.complete(connection)) {
        release(connection);
      }
    } catch (SQLException | RuntimeException | LinkageError e) {
      login.completeExceptionally(e);
    }
  }
}
