package io.schemadrift.jdbc.postgresql;

import io.schemadrift.expect.FieldType;
import io.schemadrift.jdbc.fixtures.NeedsServer;
import io.schemadrift.jdbc.fixtures.PostgresServer;
import io.schemadrift.jdbc.fixtures.TestDatabase;
import io.schemadrift.jdbc.suites.ExpectationsContract;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

@NeedsServer(PostgresServer.URL)
class PostgresExpectationsTest extends ExpectationsContract {
  @Override
  protected TestDatabase newDatabase() throws SQLException {
    return PostgresServer.newDatabase();
  }

  @Override
  protected String stored(String name) {
    return name;
  }

  @Override
  protected List<String> specialities() {
    return List.of(
        "CREATE DOMAIN price AS NUMERIC(9,2) CHECK (VALUE > 0)",
        "CREATE TYPE mood AS ENUM ('sad', 'fine')",
        "CREATE TYPE address AS (street TEXT, zip VARCHAR(5))",
        "CREATE DOMAIN home AS address",
        "CREATE TABLE extras (n BIGSERIAL, m mood, a address, h home, past address[], p price)",
        "CREATE INDEX ON extras (m) WHERE p > 1",
        "CREATE TABLE events (day DATE) PARTITION BY RANGE (day)");
  }

  @Override
  protected Map<String, FieldType> families() {
    return Map.ofEntries(
        Map.entry("NUMERIC(10,0)", FieldType.INTEGRAL),
        Map.entry("SERIAL", FieldType.INTEGRAL),
        Map.entry("NUMERIC", FieldType.FRACTIONAL),
        Map.entry("price", FieldType.FRACTIONAL),
        Map.entry("mood", FieldType.STRING),
        Map.entry("TEXT", FieldType.STRING),
        Map.entry("UUID", FieldType.UUID),
        Map.entry("JSONB", FieldType.JSON),
        Map.entry("BYTEA", FieldType.BINARY),
        Map.entry("INTERVAL", FieldType.INTERVAL),
        Map.entry("mood[]", FieldType.ARRAY),
        Map.entry("address", FieldType.STRUCT),
        Map.entry("INET", FieldType.OTHER));
  }
}
