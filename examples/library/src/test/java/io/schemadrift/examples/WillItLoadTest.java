package io.schemadrift.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WillItLoadTest {
  @Test
  void theDocsShowItsRealOutput(@TempDir Path folder) throws Exception {
    Path schema =
        Files.writeString(
            folder.resolve("order.avsc"),
            """
            {"type": "record", "name": "Order", "fields": [
              {"name": "id", "type": "int"},
              {"name": "note", "type": "string"},
              {"name": "region", "type": "string"}]}
            """);
    String[] arguments = {"jdbc:h2:mem:load", "SELECT * FROM orders", schema.toString()};
    try (Connection connection = DriverManager.getConnection(arguments[0]);
        Statement sql = connection.createStatement()) {
      sql.execute("CREATE TABLE orders (id BIGINT NOT NULL, note VARCHAR(80), clerk INT)");
      String output = Console.outputOf(() -> WillItLoad.main(arguments));
      assertThat(output).hasLineCount(4);
      assertThat(output).isEqualTo(Manual.block("reference/pipelines.md", "WillItLoadTest"));
    }
  }
}
