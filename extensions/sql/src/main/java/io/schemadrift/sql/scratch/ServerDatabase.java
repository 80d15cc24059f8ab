package io.schemadrift.sql.scratch;

import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.model.sql.Quotes;
import io.schemadrift.source.SnapshotException;
import io.schemadrift.sql.text.Dialect.Engine;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A scratch database on a PostgreSQL, MySQL or MariaDB server. */
final class ServerDatabase extends ScratchDatabase {
  /** Up to the hosts, the database, and the settings. PostgreSQL's URL may have no host. */
  private static final Pattern URL =
      Pattern.compile("(?s)(jdbc:(?:\\w+:)+?(?=//)//[^/?]*|jdbc:\\w+:)/?[^?]*(.*)");

  private static final Pattern CURRENT_SCHEMA = Pattern.compile("[?&]currentSchema=([^&]+)");

  private final Scratch server;
  private final Lease lease;

  private ServerDatabase(Scratch server, String name, Connection connection, Lease lease) {
    super(server.engine(), name, connection);
    this.server = server;
    this.lease = lease;
  }

  static ServerDatabase create(Scratch server, String name, Duration timeout) {
    Lease lease = new Lease(server, name, timeout);
    ServerDatabase database = null;
    try {
      lease.take();
      database =
          new ServerDatabase(server, name, server.connect(urlOf(server, name), timeout), lease);
      database.prepare();
      return database;
    } catch (SQLException | RuntimeException e) {
      if (database != null) {
        database.close();
      } else {
        lease.end();
      }
      throw e instanceof SnapshotException worded
          ? worded
          : lease.failure(
              "The scratch database could not be created",
              e,
              " The account needs the right to create databases.");
    }
  }

  private void prepare() throws SQLException {
    boolean postgres = server.engine() == Engine.POSTGRESQL;
    if (!ask(postgres ? "SELECT current_database()" : "SELECT DATABASE()")
        .equals(List.of(name()))) {
      throw new SnapshotException(
          "A setting of the scratch URL chooses the database. Name it in the URL's path instead.");
    }
    Matcher schemas = CURRENT_SCHEMA.matcher(server.url());
    if (postgres && schemas.find()) {
      String first =
          dialect()
              .key(
                  dialect()
                      .tokenize(
                          URLDecoder.decode(schemas.group(1), StandardCharsets.UTF_8) + " public")
                      .get(0));
      execute("CREATE SCHEMA IF NOT EXISTS " + Quotes.name(first));
    }
  }

  private static String urlOf(Scratch server, String database) {
    // The server must not find a second statement in what was judged as one.
    String url = server.url().replaceAll("(?i)(?<=[?&]allowMultiQueries)(=[^&]*)?", "=false");
    return URL.matcher(url).replaceFirst((url.contains("://") ? "$1/" : "$1") + database + "$2");
  }

  /** It has a session of its own, whose settings no script has changed. */
  @Override
  public JdbcSource.Builder source() {
    return JdbcSource.builder(urlOf(server, name()), server.user(), server.password());
  }

  @Override
  public void close() {
    super.close();
    lease.end();
  }
}
