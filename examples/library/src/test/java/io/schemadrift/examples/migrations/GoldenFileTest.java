package io.schemadrift.examples.migrations;

import static io.schemadrift.expect.SchemaAssertions.assertThatSchema;

import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.model.Snapshot;
import java.nio.file.Path;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.Test;

/** Every change to the schema shows in a file that reviewers see. */
class GoldenFileTest {
  @Test
  void theMigrationsGiveTheCommittedSchema() {
    String url = "jdbc:h2:mem:golden;DB_CLOSE_DELAY=-1;DATABASE_TO_LOWER=TRUE";
    Flyway.configure().dataSource(url, null, null).load().migrate();
    Snapshot snapshot = JdbcSource.of(url).snapshot();

    assertThatSchema(snapshot).matchesGoldenFile(Path.of("src/test/resources/schema.json"));
  }
}
