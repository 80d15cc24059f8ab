package io.schemadrift.sql.scratch;

import io.schemadrift.jdbc.connect.Deadline;
import io.schemadrift.jdbc.connect.Failures;
import io.schemadrift.jdbc.connect.UrlConnector;
import io.schemadrift.source.SnapshotException;
import io.schemadrift.sql.text.Dialect.Engine;
import io.schemadrift.text.Secrets;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Where scratch databases are made: in an embedded engine, or on a server. */
public final class Scratch {
  private static final Pattern PLACE =
      Pattern.compile(
          "(?is)(h2|sqlite|duckdb)|jdbc:(h2|sqlite|duckdb|postgresql|mysql|mariadb):.*");

  /** What decides how H2 reads SQL. Other settings could run code or write files. */
  private static final Pattern H2_SETTING =
      Pattern.compile(
          "(?i);(MODE|DATABASE_TO_LOWER|DATABASE_TO_UPPER|CASE_INSENSITIVE_IDENTIFIERS|IGNORECASE|NON_KEYWORDS|DEFAULT_NULL_ORDERING)=[^;]*");

  private final Engine engine;
  private final String url;
  private final @Nullable String user;
  private final @Nullable String password;

  /**
   * Takes an embedded engine's name, or a JDBC URL.
   *
   * @throws IllegalArgumentException if it is neither, or of another engine
   */
  public Scratch(String place, @Nullable String user, @Nullable String password) {
    Matcher form = PLACE.matcher(place.strip());
    if (!form.matches()) {
      throw new IllegalArgumentException(
          "A scratch database is h2, sqlite or duckdb, or is made on the PostgreSQL, MySQL or MariaDB server of a JDBC URL, such as jdbc:postgresql://host/db");
    }
    engine = Engine.named(form.group(form.group(1) != null ? 1 : 2)).orElseThrow();
    url = form.group();
    this.user = user;
    this.password = password;
  }

  public Engine engine() {
    return engine;
  }

  public Secrets secrets() {
    return new UrlConnector(url, user, password).secrets();
  }

  /** A new, empty database. The one that the URL names is never written to. */
  public ScratchDatabase create(Duration timeout) {
    String name = "schemadrift_scratch_" + UUID.randomUUID().toString().replace("-", "");
    if (engine == Engine.POSTGRESQL || engine == Engine.MYSQL) {
      return ServerDatabase.create(this, name, timeout);
    }
    String embedded =
        switch (engine) {
          case SQLITE -> "jdbc:sqlite::memory:";
          case DUCKDB ->
              "jdbc:duckdb:;enable_external_access=false;autoinstall_known_extensions=false";
          default ->
              "jdbc:h2:mem:"
                  + name
                  + H2_SETTING
                      .matcher(url)
                      .results()
                      .map(found -> found.group())
                      .collect(Collectors.joining());
        };
    return new ScratchDatabase(
        engine, name, connect(new UrlConnector(embedded, null, null), timeout));
  }

  String url() {
    return url;
  }

  @Nullable String user() {
    return user;
  }

  @Nullable String password() {
    return password;
  }

  Connection connect(String address, Duration timeout) {
    return connect(new UrlConnector(address, user, password), timeout);
  }

  private static Connection connect(UrlConnector connector, Duration timeout) {
    Deadline deadline = new Deadline(timeout);
    try {
      return connector.acquire(deadline);
    } catch (SQLException e) {
      SnapshotException failure = new Failures(deadline, connector.secrets()).connecting(e);
      throw new SnapshotException(
          "No scratch database was made. " + failure.getMessage(), failure.getCause());
    }
  }
}
