package io.schemadrift.examples;

import io.schemadrift.diff.Differ;
import io.schemadrift.follow.Follower;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.DayOfWeek;
import java.util.List;

/** Copies a shop on H2 into DuckDB each night, while its developers change it each day. */
public final class WeekOfChanges {
  /** What happens upstream. Nobody writes any DDL for DuckDB. */
  private static final List<String> DAYS =
      List.of(
          """
          CREATE TABLE orders (
            id INT PRIMARY KEY, qty SMALLINT NOT NULL, price NUMERIC(6,2), fax VARCHAR(20) NOT NULL);
          INSERT INTO orders VALUES (1, 2, 9.99, '555-0100');
          """,
          """
          ALTER TABLE orders ADD COLUMN status VARCHAR(10) DEFAULT 'new';
          INSERT INTO orders VALUES (2, 1, 24.50, '555-0101', 'paid');
          """,
          """
          ALTER TABLE orders ALTER COLUMN qty SET DATA TYPE INT;
          ALTER TABLE orders ALTER COLUMN price SET DATA TYPE NUMERIC(12,4);
          INSERT INTO orders VALUES (3, 100000, 0.0125, '555-0102', 'new');
          """,
          """
          DELETE FROM orders WHERE id = 1;
          ALTER TABLE orders RENAME COLUMN price TO unit_price;
          """,
          """
          ALTER TABLE orders DROP COLUMN fax;
          INSERT INTO orders VALUES (4, 3, 5, 'new');
          """,
          """
          CREATE TABLE refunds (order_id INT PRIMARY KEY, granted DATE NOT NULL);
          INSERT INTO refunds VALUES (2, DATE '2026-03-07');
          """,
          "UPDATE orders SET status = 'refunded' WHERE id = 2");

  private WeekOfChanges() {}

  /** Takes the URL of an empty DuckDB database, and otherwise uses one in memory. */
  public static void main(String[] args) throws SQLException {
    try (Connection shop = DriverManager.getConnection("jdbc:h2:mem:week");
        Connection duckDb =
            DriverManager.getConnection(args.length > 0 ? args[0] : "jdbc:duckdb:");
        Statement upstream = shop.createStatement()) {
      // H2 has no ids that would prove a rename, and follow does nothing on a guess.
      Differ differ = Differ.builder().renameColumn("orders", "price", "unit_price").build();
      Replica replica = new Replica(shop, duckDb, Follower.builder().differ(differ).build());

      for (int day = 0; day < DAYS.size(); day++) {
        upstream.execute(DAYS.get(day));
        System.out.println("-- " + DayOfWeek.of(day + 1));
        System.out.println(replica.refresh().sql());
      }
    }
  }
}
