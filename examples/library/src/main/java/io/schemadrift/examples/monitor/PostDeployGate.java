package io.schemadrift.examples.monitor;

import io.schemadrift.jdbc.JdbcHistory;
import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.monitor.Monitor;
import io.schemadrift.monitor.Refresh;
import io.schemadrift.monitor.RefreshResult;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import org.h2.jdbcx.JdbcConnectionPool;

/** Checks after a deployment whether it changed a table, whoever scanned in between. */
public final class PostDeployGate {
  private PostDeployGate() {}

  /** Deploys a migration that drops a column, and prints what the gate says of it. */
  public static void main(String[] arguments) throws SQLException {
    JdbcConnectionPool dataSource =
        JdbcConnectionPool.create("jdbc:h2:mem:shop;DATABASE_TO_LOWER=TRUE", "", "");
    try (Connection connection = dataSource.getConnection();
        Statement sql = connection.createStatement();
        Monitor monitor =
            Monitor.builder("prod", JdbcSource.of(dataSource))
                .history(JdbcHistory.of(dataSource))
                .build()) {
      sql.execute(
          "CREATE TABLE orders (id int PRIMARY KEY, total numeric(12,2), coupon varchar(20))");
      boolean passed =
          passes(
              monitor,
              () -> {
                sql.execute("ALTER TABLE orders DROP COLUMN coupon");
                // A scheduled scan gets there first, and the gate sees the change all the same.
                monitor.refresh();
              });
      System.out.println(passed ? "The gate passed" : "The gate failed");
    } finally {
      dataSource.dispose();
    }
  }

  static boolean passes(Monitor monitor, Deployment deployment) throws SQLException {
    monitor.refresh();
    long before = monitor.lastSequence();
    deployment.run();
    RefreshResult result = monitor.refresh(Refresh.of("public.orders").after(before));
    result.entries().forEach(System.out::println);
    return !result.changesDetected() && !result.comparedNothing();
  }

  interface Deployment {
    void run() throws SQLException;
  }
}
