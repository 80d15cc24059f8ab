package io.schemadrift.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WeekOfChangesTest {
  @Test
  void theCopyEndsWithEveryRowAndItsHistory(@TempDir Path folder) throws Exception {
    String url = "jdbc:duckdb:" + folder.resolve("copy.duckdb");

    String output = Console.outputOf(() -> WeekOfChanges.main(new String[] {url}));

    assertThat(output)
        .containsSubsequence(
            "MONDAY",
            "CREATE TABLE",
            "TUESDAY",
            "ADD COLUMN",
            "WEDNESDAY",
            "TYPE",
            "THURSDAY",
            "RENAME COLUMN",
            "FRIDAY",
            "DROP NOT NULL",
            "SATURDAY",
            "CREATE TABLE",
            "SUNDAY");
    try (Connection copy = DriverManager.getConnection(url)) {
      assertThat(rows(copy, "id, qty, unit_price, fax, status", "orders"))
          .containsExactly(
              "1 2 9.9900 555-0100 new",
              "2 1 24.5000 555-0101 refunded",
              "3 100000 0.0125 555-0102 new",
              "4 3 5.0000 new");
      assertThat(rows(copy, "order_id, granted", "refunds")).containsExactly("2 2026-03-07");
    }
  }

  private static List<String> rows(Connection copy, String columns, String table)
      throws SQLException {
    String query = "SELECT concat_ws(' ', %s) FROM public.%s ORDER BY 1".formatted(columns, table);
    List<String> rows = new ArrayList<>();
    try (Statement statement = copy.createStatement();
        ResultSet result = statement.executeQuery(query)) {
      while (result.next()) {
        rows.add(result.getString(1));
      }
    }
    return rows;
  }
}
