package io.schemadrift.examples.ci;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.diff.Impact;
import io.schemadrift.expect.DriftGate;
import io.schemadrift.jdbc.JdbcHistory;
import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.monitor.Monitor;
import io.schemadrift.monitor.RefreshResult;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import javax.sql.DataSource;
import org.h2.jdbcx.JdbcDataSource;
import org.junit.jupiter.api.Test;

class RetryTest {
  static boolean passes(DataSource shop, DataSource history) {
    try (Monitor monitor =
        Monitor.builder("shop", JdbcSource.of(shop))
            .history(JdbcHistory.of(history))
            .pinned(true)
            .build()) {
      RefreshResult result = monitor.refresh();
      return result.isBaseline()
          || DriftGate.failOn(Impact.BREAKING).evaluate(result.diff()).passed();
    }
  }

  @Test
  void aPinnedMonitorFailsUntilTheChangeIsUndone() throws SQLException {
    DataSource shop = database("retried-shop");
    DataSource history = database("retried-history");
    try (Connection connection = shop.getConnection();
        Statement sql = connection.createStatement()) {
      sql.execute("CREATE TABLE orders (id INT, note TEXT)");
      assertThat(passes(shop, history)).isTrue();

      sql.execute("ALTER TABLE orders DROP COLUMN note");
      assertThat(passes(shop, history)).isFalse();
      assertThat(passes(shop, history)).as("a retry").isFalse();

      sql.execute("ALTER TABLE orders ADD COLUMN note TEXT");
      assertThat(passes(shop, history)).as("the run that records the undoing").isTrue();
      assertThat(passes(shop, history)).isTrue();

      sql.execute("ALTER TABLE orders ADD COLUMN coupon TEXT");
      assertThat(passes(shop, history)).as("a safe change").isTrue();
    }
  }

  private static DataSource database(String name) {
    JdbcDataSource database = new JdbcDataSource();
    database.setURL("jdbc:h2:mem:" + name + ";DB_CLOSE_DELAY=-1");
    return database;
  }
}
