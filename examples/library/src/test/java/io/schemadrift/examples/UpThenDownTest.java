package io.schemadrift.examples;

import static io.schemadrift.expect.SchemaAssertions.assertThatSchema;

import io.schemadrift.model.Snapshot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

/** A migration's undo script gives back the schema that was there before it. */
class UpThenDownTest {
  private static final Path UNDO = Path.of("src/test/resources/db/undo");

  @Test
  void theLastMigrationCanBeUndone() throws IOException, SQLException {
    try (ShopDatabase database = new ShopDatabase()) {
      Snapshot before = database.migrateTo("1");
      database.migrateTo("2");
      Snapshot undone = database.after(Files.readString(UNDO.resolve("U2__add_order_note.sql")));

      assertThatSchema(undone).matchesIgnoringColumnOrder(before);
    }
  }
}
