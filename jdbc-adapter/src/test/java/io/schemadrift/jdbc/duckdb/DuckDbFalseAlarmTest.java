package io.schemadrift.jdbc.duckdb;

import io.schemadrift.jdbc.fixtures.EmbeddedDatabases;
import io.schemadrift.jdbc.fixtures.TestDatabase;
import io.schemadrift.jdbc.suites.EngineContract;
import io.schemadrift.jdbc.suites.FalseAlarmContract;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DuckDbFalseAlarmTest extends FalseAlarmContract {
  @Override
  protected TestDatabase newDatabase() throws SQLException {
    return EmbeddedDatabases.duckDb();
  }

  @Override
  protected List<String> sensitiveDdl() {
    return List.of(
        "CREATE SCHEMA other",
        "CREATE TYPE mood AS ENUM ('ok', 'it''s')",
        "CREATE SEQUENCE numbers",
        """
        CREATE TABLE Orders (
          id INT PRIMARY KEY DEFAULT nextval('numbers'), person INT REFERENCES people (id),
          m mood DEFAULT 'ok', place STRUCT(zip TEXT, tags INT[]), note TEXT CHECK (note <> ''),
          seen TIMESTAMP DEFAULT '2020-01-02 03:04:05', twice INT AS (id * 2))
        """,
        "CREATE INDEX by_note ON Orders (lower(note))",
        "CREATE VIEW notes AS SELECT note, m FROM Orders WHERE id > 1");
  }

  @Override
  protected List<String> oddSettings() {
    return List.of(
        "SET search_path = 'other'",
        "SET errors_as_json = true",
        "CREATE TEMP TABLE people (shadow INT)");
  }

  @Test
  void aRestoredExportIsNoDrift(@TempDir Path folder) throws Exception {
    database.run(sensitiveDdl()).run("EXPORT DATABASE '" + folder + "'");
    try (TestDatabase restored = newDatabase().run("IMPORT DATABASE '" + folder + "'")) {
      EngineContract.assertNoDrift(database.snapshot(), restored.snapshot());
    }
  }
}
