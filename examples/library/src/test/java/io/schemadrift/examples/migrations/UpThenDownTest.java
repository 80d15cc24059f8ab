package io.schemadrift.examples.migrations;

import static io.schemadrift.expect.SchemaAssertions.assertThatSchema;

import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.model.Snapshot;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.Test;

/** A migration's undo script gives back the schema that was there before it. */
class UpThenDownTest {
  @Test
  void theLastMigrationCanBeUndone() throws Exception {
    String url = "jdbc:h2:mem:undo;DB_CLOSE_DELAY=-1;DATABASE_TO_LOWER=TRUE";
    Flyway.configure().dataSource(url, null, null).target("1").load().migrate();
    Snapshot before = JdbcSource.of(url).snapshot();

    Flyway.configure().dataSource(url, null, null).target("2").load().migrate();
    try (Connection connection = DriverManager.getConnection(url);
        Statement sql = connection.createStatement()) {
      sql.execute(Files.readString(Path.of("src/test/resources/db/undo/U2__add_order_note.sql")));
    }

    assertThatSchema(JdbcSource.of(url).snapshot()).matchesIgnoringColumnOrder(before);
  }
}
