package io.schemadrift.examples.compare;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.examples.Console;
import io.schemadrift.examples.Manual;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompareDatabasesTest {
  private static final String PAGE = "guides/compare-databases.md";

  @TempDir Path folder;
  private String[] urls;

  @BeforeEach
  void makeTheGuidesDatabases() throws SQLException {
    urls =
        new String[] {
          database(
              "production",
              """
              CREATE TABLE customers (id INT, name TEXT, fax TEXT);
              CREATE TABLE orders (id INT, revenue INT, placed DATE)"""),
          database(
              "staging",
              """
              CREATE TABLE customers (id INT, name TEXT);
              CREATE TABLE orders (id BIGINT, cost INT, placed DATE);
              CREATE TABLE import_tmp (line TEXT)""")
        };
  }

  @Test
  void theGuideShowsTheRealReport() throws Exception {
    assertThat(Console.outputOf(() -> CompareDatabases.main(urls)))
        .isEqualTo(Manual.block(PAGE, "CompareDatabasesTest#report"));
  }

  @Test
  void theGuideShowsWhatIsLeftAfterTheOptions() throws Exception {
    assertThat(Console.outputOf(() -> ReviewRelease.main(urls)))
        .isEqualTo(Manual.block(PAGE, "CompareDatabasesTest#review"));
  }

  private String database(String name, String ddl) throws SQLException {
    String url = "jdbc:duckdb:" + folder.resolve(name + ".duckdb");
    try (Connection connection = DriverManager.getConnection(url);
        Statement sql = connection.createStatement()) {
      sql.execute(ddl);
    }
    return url;
  }
}
