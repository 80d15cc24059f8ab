package io.schemadrift.examples.ci;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.jdbc.JdbcHistory;
import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.monitor.Monitor;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import javax.sql.DataSource;
import org.h2.jdbcx.JdbcDataSource;
import org.junit.jupiter.api.Test;

class RetryTest {
  static boolean hasDrifted(DataSource shop, DataSource history) {
    try (Monitor monitor =
        Monitor.builder("shop", JdbcSource.of(shop))
            .history(JdbcHistory.of(history))
            .pinned(true)
            .build()) {
      return monitor.refresh().changesDetected();
    }
  }

  @Test
  void aPinnedMonitorFailsUntilTheChangeIsUndone() throws SQLException {
    DataSource shop = database("retried-shop");
    DataSource history = database("retried-history");
    try (Connection connection = shop.getConnection();
        Statement sql = connection.createStatement()) {
      sql.execute("CREATE TABLE orders (id INT, note TEXT)");
      assertThat(hasDrifted(shop, history)).isFalse();

      sql.execute("ALTER TABLE orders DROP COLUMN note");
      assertThat(hasDrifted(shop, history)).isTrue();
      assertThat(hasDrifted(shop, history)).as("a retry").isTrue();

      sql.execute("ALTER TABLE orders ADD COLUMN note TEXT");
      assertThat(hasDrifted(shop, history)).as("the run that records the undoing").isTrue();
      assertThat(hasDrifted(shop, history)).isFalse();
    }
  }

  private static DataSource database(String name) {
    JdbcDataSource database = new JdbcDataSource();
    database.setURL("jdbc:h2:mem:" + name + ";DB_CLOSE_DELAY=-1");
    return database;
  }
}
