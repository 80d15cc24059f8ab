package io.schemadrift.examples;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Differ;
import io.schemadrift.model.Snapshot;
import io.schemadrift.sql.ScriptSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A folder of migrations gives the schema that Flyway makes of it. */
class SqlScriptsTest {
  private static final String SCRATCH = "jdbc:h2:mem:;DATABASE_TO_LOWER=TRUE";

  @Test
  void aChangeMadeByHandShowsAgainstTheMigrations() throws SQLException {
    try (ShopDatabase database = new ShopDatabase()) {
      Snapshot migrated = database.migrateTo("latest");
      Snapshot live = database.after("ALTER TABLE orders ADD hotfix INT");

      Path migrations = Path.of("src/test/resources/db/migration");
      Snapshot expected = ScriptSource.builder(migrations).scratch(SCRATCH).build().snapshot();
      Diff drift = Differ.standard().diff(expected, live);

      assertThat(drift.changes()).singleElement().asString().contains("hotfix added");
      assertThat(Differ.standard().diff(expected, migrated).changes()).isEmpty();
    }
  }

  @Test
  void theScriptsRunInFlywaysOrder(@TempDir Path folder) throws IOException, SQLException {
    Files.writeString(folder.resolve("V0.1__first.sql"), "CREATE TABLE t (id INT)");
    String[] names = {
      "V1__a",
      "V1_1__b",
      "V1.10__c",
      "V1.2__d",
      "V2__e",
      "V10__f",
      "R__9",
      "R__10",
      "R__a_b",
      "R__aB",
      "R__a",
      "afterMigrate",
      "V3_misnamed"
    };
    for (int i = 0; i < names.length; i++) {
      Files.writeString(folder.resolve(names[i] + ".sql"), "ALTER TABLE t ADD c" + i + " INT");
    }
    try (ShopDatabase database = new ShopDatabase()) {
      Snapshot migrated = database.migrate("filesystem:" + folder);
      Snapshot scripted = ScriptSource.builder(folder).scratch(SCRATCH).build().snapshot();

      assertThat(scripted.table("t").columns())
          .hasSize(13)
          .isEqualTo(migrated.table("t").columns());
    }
  }
}
