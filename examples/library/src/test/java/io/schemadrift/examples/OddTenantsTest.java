package io.schemadrift.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.model.Snapshot;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import org.junit.jupiter.api.Test;

class OddTenantsTest {
  @Test
  void theDocsShowItsRealOutput() throws Exception {
    String url = "jdbc:h2:mem:tenants;DATABASE_TO_LOWER=TRUE";
    try (Connection connection = DriverManager.getConnection(url);
        Statement sql = connection.createStatement()) {
      for (int i = 1; i <= 200; i++) {
        String phone = i == 188 ? "" : ", phone VARCHAR(30)";
        sql.execute("CREATE SCHEMA t%03d".formatted(i));
        sql.execute("CREATE TABLE t%03d.customers (id INT PRIMARY KEY%s)".formatted(i, phone));
      }
      String output = Console.outputOf(() -> OddTenants.main(new String[] {url}));

      assertThat(output).isEqualTo(Manual.block("guides/compare-databases.md", "OddTenantsTest"));
    }
  }

  @Test
  void onlyTheShardThatLacksSomethingStopsTheRelease() throws SQLException {
    Snapshot staging = database("id INT, phone TEXT");
    Snapshot loaded = database("id INT, phone TEXT, _etl_at DATE NOT NULL");
    Map<String, Snapshot> shards = Map.of("east", loaded, "west", database("id INT"));

    OddTenants.requireLikeStaging(staging, Map.of("east", loaded));
    assertThatIllegalStateException()
        .isThrownBy(() -> OddTenants.requireLikeStaging(staging, shards))
        .withMessageContaining("west lacks CUSTOMERS.PHONE");
  }

  private static Snapshot database(String columns) throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:h2:mem:");
        Statement sql = connection.createStatement()) {
      sql.execute("CREATE TABLE customers (" + columns + ")");
      return JdbcSource.of(connection).snapshot();
    }
  }
}
