package io.schemadrift.examples.ci;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.examples.Console;
import io.schemadrift.examples.Manual;
import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.json.SchemaJson;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SchemaCheckTest {
  private static final String URL = "jdbc:h2:mem:pull-request;DATABASE_TO_LOWER=TRUE";

  @Test
  void aDroppedColumnFailsEveryTry(@TempDir Path folder) throws Exception {
    Path baseline = folder.resolve("schema.json");
    Path reports = folder.resolve("reports");
    try (Connection connection = DriverManager.getConnection(URL);
        Statement sql = connection.createStatement()) {
      sql.execute("CREATE TABLE orders (id INT PRIMARY KEY, total NUMERIC(12,2), note TEXT)");
      SchemaJson.write(JdbcSource.of(URL).snapshot().portable(), baseline);
      Console.outputOf(() -> assertThat(SchemaCheck.passes(URL, baseline, reports)).isTrue());
      assertThat(reports.resolve("drift.xml")).content().doesNotContain("<failure", "<error");

      sql.execute("ALTER TABLE orders DROP COLUMN note");
      for (int attempt = 1; attempt <= 2; attempt++) {
        assertThat(
                Console.outputOf(
                    () -> assertThat(SchemaCheck.passes(URL, baseline, reports)).isFalse()))
            .isEqualTo(Manual.block("guides/ci.md", "SchemaCheckTest"));
      }
      assertThat(reports.resolve("drift.xml")).content().contains("<failure", "note removed");
      assertThat(reports.resolve("drift.md")).content().contains("note removed");
    }
  }
}
