package io.schemadrift.jdbc.postgresql;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.schemadrift.jdbc.fixtures.NeedsServer;
import io.schemadrift.jdbc.fixtures.OwnPostgresServer;
import io.schemadrift.jdbc.fixtures.OwnServer;
import io.schemadrift.jdbc.fixtures.PostgresServer;
import io.schemadrift.jdbc.fixtures.TestDatabase;
import io.schemadrift.jdbc.suites.ServerFalseAlarmContract;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;

@NeedsServer(PostgresServer.URL)
class PostgresFalseAlarmTest extends ServerFalseAlarmContract {
  @Override
  protected TestDatabase newDatabase() throws SQLException {
    return PostgresServer.newDatabase(urlVariable());
  }

  @Override
  protected OwnServer ownServer(Path home) throws IOException {
    String bin = System.getenv(urlVariable().replace("_URL", "_BIN"));
    assumeTrue(bin != null, "the server's programs are not on this machine");
    return new OwnPostgresServer(home, bin);
  }

  @Override
  protected List<String> sensitiveDdl() {
    return List.of(
        "CREATE TYPE mood AS ENUM ('ok')",
        """
        CREATE TABLE times (
          id SERIAL, m mood DEFAULT 'ok', seen TIMESTAMPTZ DEFAULT '2020-01-02 03:04+09',
          span INTERVAL DEFAULT '1 day 2 hours', bytes BYTEA DEFAULT '\\x00ff',
          ratio FLOAT8 DEFAULT '0.1234567890123456', path TEXT CHECK (path <> 'a\\b'))
        """,
        "CREATE VIEW recent AS SELECT m FROM times WHERE seen > '2020-01-01 00:00Z'");
  }

  @Override
  protected List<String> oddSettings() {
    return List.of(
        "SET TimeZone = 'Asia/Tokyo'",
        "SET search_path = ''",
        "SET DateStyle = 'ISO, DMY'",
        "SET IntervalStyle = iso_8601",
        "SET bytea_output = escape",
        "SET extra_float_digits = -5",
        "SET quote_all_identifiers = on",
        "SET standard_conforming_strings = off",
        "SET default_transaction_read_only = on");
  }

  /** PostgreSQL refuses whatever would break a view. */
  @Override
  protected List<String> breakView() {
    return List.of();
  }

  private String urlVariable() {
    return getClass().getAnnotation(NeedsServer.class).value();
  }
}
