package io.schemadrift.jdbc.connect;

import io.schemadrift.text.Secrets;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Connects to a JDBC URL. */
public final class UrlConnector implements OwnConnector {
  static final String NO_DRIVER = "08D00";
  private static final Pattern SUBPROTOCOL = Pattern.compile("jdbc:[\\w-]+:");

  /** The unit of {@code socketTimeout} in each driver that has no other limit on a whole login. */
  private static final Map<String, TimeUnit> SOCKET_TIMEOUTS =
      Map.of(
          "jdbc:postgresql:", TimeUnit.SECONDS,
          "jdbc:mysql:", TimeUnit.MILLISECONDS,
          "jdbc:mariadb:", TimeUnit.MILLISECONDS);

  /** What MariaDB's driver allows a handshake, whatever its socket timeout. */
  private static final Duration MARIADB_HANDSHAKE = Duration.ofSeconds(30);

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

  private Driver driver() throws SQLException {
    try {
      return DriverManager.getDriver(url);
    } catch (SQLException e) {
      String shown = subprotocol().isEmpty() ? "the URL" : subprotocol() + "...";
      throw new SQLException("No JDBC driver accepts " + shown, NO_DRIVER, e);
    }
  }

  @Override
  public Connection open(Deadline deadline) throws SQLException {
    Properties properties = new Properties();
    if (user != null) {
      properties.setProperty("user", user);
    }
    if (password != null) {
      properties.setProperty("password", password);
    }
    // Without it, a login that was left behind would keep its thread and its socket for ever.
    TimeUnit unit = SOCKET_TIMEOUTS.get(subprotocol());
    boolean limited = unit != null && !sets("sockettimeout");
    Duration wait = deadline.remaining().plus(TimedSession.GRACE);
    if (unit != null && limited) {
      long limit = unit.convert(wait);
      long most = unit.convert(Integer.MAX_VALUE, TimeUnit.MILLISECONDS);
      properties.setProperty("socketTimeout", String.valueOf(Math.min(limit, most)));
    }
    if (subprotocol().equals("jdbc:mariadb:")
        && !sets("connecttimeout")
        && wait.compareTo(MARIADB_HANDSHAKE) < 0) {
      properties.setProperty("connectTimeout", String.valueOf(wait.toMillis()));
    }
    Connection connection = driver().connect(url, properties);
    if (connection == null) {
      throw new SQLException("The driver declined the URL", NO_DRIVER);
    }
    if (limited) {
      SilenceLimit.set(connection, 0);
    }
    return connection;
  }

  private boolean sets(String setting) {
    return url.toLowerCase(Locale.ROOT).contains(setting + "=");
  }

  private String subprotocol() {
    Matcher start = SUBPROTOCOL.matcher(url);
    return start.lookingAt() ? start.group() : "";
  }
}
