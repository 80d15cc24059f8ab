package io.schemadrift.examples.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.schemadrift.examples.Console;
import io.schemadrift.examples.Manual;
import io.schemadrift.expect.SchemaBreachException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckFilesTest {
  private static final String PAGE = "guides/check-files.md";

  @TempDir Path folder;

  @Test
  void namesTheFileWhoseTypeDiffers() throws Exception {
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        Statement sql = connection.createStatement()) {
      for (int day = 21; day <= 23; day++) {
        Path file = Files.createDirectory(folder.resolve("day=" + day)).resolve("part-0.parquet");
        String total = day == 22 ? "'9.50'" : "9.5::DOUBLE";
        sql.execute("COPY (SELECT 1 AS id, %s AS total) TO '%s'".formatted(total, file));
      }
    }
    assertThat(Console.outputOf(() -> CheckFolder.main(new String[] {folder.toString()})))
        .isEqualTo(Manual.block(PAGE, "CheckFilesTest#odd"));
  }

  @Test
  void stopsAtAnExportWhoseNumbersBecameText() throws IOException {
    String monday = file("monday.csv", "id,total,placed\n1,9.50,2024-05-20\n");
    String tuesday = file("tuesday.csv", "id,total,placed,coupon\n2,EUR 12,2024-05-21,MAY\n");

    CheckExport.main(new String[] {monday, monday});
    SchemaBreachException breach =
        assertThrows(
            SchemaBreachException.class, () -> CheckExport.main(new String[] {monday, tuesday}));
    assertThat(breach.getMessage() + "\n").isEqualTo(Manual.block(PAGE, "CheckFilesTest#export"));
  }

  private String file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text).toString();
  }
}
