package io.schemadrift.examples.monitor;

import io.schemadrift.jdbc.JdbcHistory;
import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.model.Scope;
import io.schemadrift.monitor.FeedEntry;
import io.schemadrift.monitor.FeedQuery;
import io.schemadrift.monitor.Monitor;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import org.h2.jdbcx.JdbcDataSource;

/** A monitor inside a service: it scans on a schedule and alerts on each change. */
public final class EmbeddedMonitor {
  private EmbeddedMonitor() {}

  /** Starts the monitor, changes a table, and prints the alert and the feed. */
  public static void main(String[] arguments) throws SQLException, InterruptedException {
    JdbcDataSource dataSource = new JdbcDataSource();
    dataSource.setURL("jdbc:h2:mem:store;DATABASE_TO_LOWER=TRUE");
    try (Connection connection = dataSource.getConnection();
        Statement sql = connection.createStatement();
        Monitor monitor =
            Monitor.builder("prod", JdbcSource.of(dataSource))
                .scope(Scope.include("public.*"))
                .history(JdbcHistory.of(dataSource))
                .listener("console", batch -> batch.entries().forEach(System.out::println))
                .build()) {
      sql.execute("CREATE TABLE orders (id int PRIMARY KEY, total numeric(12,2))");
      monitor.start(Duration.ofMinutes(5));

      // So that this program need not wait five minutes, it also scans by hand.
      monitor.refresh();
      sql.execute("ALTER TABLE orders ADD COLUMN region varchar(20) NOT NULL");
      monitor.refresh();
      monitor.awaitDelivery(Duration.ofSeconds(30));

      for (FeedEntry entry : monitor.feed(FeedQuery.all().asset("public.orders")).entries()) {
        System.out.println(entry.changeType().id() + " " + entry.impact() + " " + entry.details());
      }
      System.out.println(monitor.summary());
    }
  }
}
