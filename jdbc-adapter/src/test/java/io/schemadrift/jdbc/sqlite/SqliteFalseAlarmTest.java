package io.schemadrift.jdbc.sqlite;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.jdbc.fixtures.EmbeddedDatabases;
import io.schemadrift.jdbc.fixtures.TestDatabase;
import io.schemadrift.jdbc.suites.EngineContract;
import io.schemadrift.jdbc.suites.FalseAlarmContract;
import io.schemadrift.model.Snapshot;
import io.schemadrift.source.SnapshotSource;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqliteFalseAlarmTest extends FalseAlarmContract {
  @Override
  protected TestDatabase newDatabase() throws SQLException {
    return EmbeddedDatabases.sqlite();
  }

  @Override
  protected List<String> sensitiveDdl() {
    return List.of(
        """
        CREATE TABLE Orders (
          id INTEGER PRIMARY KEY AUTOINCREMENT, person INT REFERENCES people,
          note TEXT DEFAULT 'it''s' CHECK (note <> ''), twice INT AS (id * 2), UNIQUE (note, person))
        """,
        "CREATE INDEX by_note ON Orders (lower(note), id DESC) WHERE id > 1",
        "CREATE VIEW notes AS SELECT Orders.note, age FROM Orders JOIN people");
  }

  @Override
  protected List<String> oddSettings() {
    return List.of(
        "PRAGMA foreign_keys = ON",
        "PRAGMA case_sensitive_like = ON",
        "PRAGMA reverse_unordered_selects = ON",
        "PRAGMA full_column_names = ON",
        "CREATE TEMP TABLE people (shadow INT)",
        "PRAGMA query_only = ON");
  }

  @Test
  void aRebuiltCopyAndAReopenedFileAreNoDrift(@TempDir Path folder) throws Exception {
    Snapshot before = database.run(sensitiveDdl()).snapshot();
    Path file = folder.resolve("copy.sqlite");
    database.run("VACUUM INTO '" + file + "'").connection().close();

    assertThat(SnapshotSource.open(database.url(), Map.of()).snapshot()).isEqualTo(before);
    try (TestDatabase copy = new TestDatabase(EmbeddedDatabases.sqliteUrl(file))) {
      EngineContract.assertNoDrift(before, copy.snapshot());
    }
  }
}
