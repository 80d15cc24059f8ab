package io.schemadrift.examples.dbt;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.schemadrift.consumers.Affected;
import io.schemadrift.consumers.Consumers;
import io.schemadrift.diff.Differ;
import io.schemadrift.diff.Impact;
import io.schemadrift.expect.DriftGate;
import io.schemadrift.expect.SchemaBreachException;
import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.model.Snapshot;
import io.schemadrift.sql.SqlConsumers;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.Test;

class WhatBreaksTest {
  private static final String MANIFEST = "shop/manifest.json";

  @Test
  void goesFromTheRenameToTheModelsThatItBreaks() throws IOException, SQLException {
    PrintStream original = System.out;
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    System.setOut(new PrintStream(printed, true, UTF_8));
    try {
      WhatBreaks.main(new String[] {MANIFEST});
    } finally {
      System.setOut(original);
    }

    assertThat(Files.readString(Path.of("../../README.md")))
        .contains("```text test=WhatBreaksTest\n" + printed.toString(UTF_8) + "```");
  }

  @Test
  void aGateStopsOnlyForWhatBreaksAModel() throws SQLException {
    gate("ALTER TABLE orders DROP COLUMN coupon");

    assertThatThrownBy(() -> gate("ALTER TABLE orders DROP COLUMN status"))
        .isInstanceOf(SchemaBreachException.class)
        .hasMessageContainingAll("status", "staging.stg_orders", "marts.fct_revenue");
  }

  @Test
  void aStatementAndAListOfColumnsAreConsumersToo() throws SQLException {
    try (Connection connection = DriverManager.getConnection(WhatBreaks.URL);
        Statement sql = connection.createStatement()) {
      sql.execute(WhatBreaks.SHOP);
      Snapshot before = JdbcSource.of(connection).snapshot();
      sql.execute(WhatBreaks.MIGRATION);
      Snapshot after = JdbcSource.of(connection).snapshot();

      Consumers mine =
          SqlConsumers.builder(before)
              .statement("revenue", "SELECT sum(total) FROM orders WHERE coupon IS NULL")
              .statement("signups", "SELECT count(email) FROM customers")
              .reads("nightly export", "public.orders", "id", "note")
              .views()
              .build();

      List<Affected> affected = mine.affectedBy(Differ.standard().diff(before, after));

      assertThat(affected)
          .map(Affected::toString)
          .containsExactly(
              "BREAKING revenue: there is no column coupon",
              "RISKY nightly export: it uses public.orders.note");
    }
  }

  private static void gate(String migration) throws SQLException {
    try (Connection connection = DriverManager.getConnection(WhatBreaks.URL);
        Statement sql = connection.createStatement()) {
      sql.execute(WhatBreaks.SHOP);
      Snapshot before = JdbcSource.of(connection).snapshot();
      sql.execute(migration);
      Snapshot after = JdbcSource.of(connection).snapshot();
      Path manifest = Path.of(MANIFEST);
      Consumers mine =
          SqlConsumers.builder(before).dbtManifest(manifest).mapSchema("public", "raw").build();

      DriftGate.failOn(Impact.BREAKING).using(mine).enforce(before, after);
    }
  }
}
