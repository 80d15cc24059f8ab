package io.schemadrift.examples.dbt;

import io.schemadrift.consumers.Consumers;
import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Differ;
import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.model.Snapshot;
import io.schemadrift.report.ImpactReport;
import io.schemadrift.source.SnapshotSource;
import io.schemadrift.sql.SqlConsumers;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

/**
 * Migrates a shop on embedded H2, and prints what that breaks in the dbt project that reads it. The
 * argument is the path of {@code shop/manifest.json}.
 */
public final class WhatBreaks {
  static final String URL = "jdbc:h2:mem:;DATABASE_TO_LOWER=TRUE";

  static final String SHOP =
      """
      CREATE TABLE customers (
        id INT PRIMARY KEY,
        email VARCHAR(80) NOT NULL,
        full_name VARCHAR(80) NOT NULL,
        is_test BOOLEAN NOT NULL);
      CREATE TABLE orders (
        id INT PRIMARY KEY,
        customer_id INT NOT NULL REFERENCES customers (id),
        placed_on DATE NOT NULL,
        status VARCHAR(20) NOT NULL,
        total NUMERIC(8,2) NOT NULL,
        coupon VARCHAR(20),
        note VARCHAR(200));
      """;

  static final String MIGRATION =
      """
      ALTER TABLE customers RENAME COLUMN full_name TO name;
      ALTER TABLE orders DROP COLUMN coupon;
      ALTER TABLE orders ALTER COLUMN note VARCHAR(500);
      ALTER TABLE orders ADD COLUMN shipped_on DATE;
      """;

  private WhatBreaks() {}

  public static void main(String[] arguments) throws SQLException {
    Path manifest = Path.of(arguments[0]);
    try (Connection connection = DriverManager.getConnection(URL);
        Statement sql = connection.createStatement()) {
      sql.execute(SHOP);
      SnapshotSource source = JdbcSource.of(connection);
      Snapshot before = source.snapshot();
      sql.execute(MIGRATION);
      Snapshot after = source.snapshot();

      // dbt runs on a replica, where the shop's schema is named raw.
      Consumers mine =
          SqlConsumers.builder(before).dbtManifest(manifest).mapSchema("public", "raw").build();
      Diff diff = Differ.standard().diff(before, after);
      System.out.print(ImpactReport.of(diff, mine).text());
    }
  }
}
