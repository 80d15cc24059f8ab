package io.schemadrift.examples;

import static io.schemadrift.expect.SchemaAssertions.assertThatSchema;

import io.schemadrift.expect.ContractJson;
import io.schemadrift.expect.Contracts;
import io.schemadrift.expect.ExpectedSchema;
import io.schemadrift.expect.FieldType;
import io.schemadrift.model.Snapshot;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The migrations give the tables that their consumers count on. */
class ContractTest {
  private static Snapshot snapshot;

  @BeforeAll
  static void migrate() throws SQLException {
    try (ShopDatabase database = new ShopDatabase()) {
      snapshot = database.migrateTo("latest");
    }
  }

  @Test
  void ordersKeepTheContractWithBilling() {
    ExpectedSchema contract =
        ContractJson.read(Path.of("src/test/resources/contracts/orders.json"));
    assertThatSchema(snapshot).hasTable("orders", contract);
  }

  @Test
  void everyTableKeepsItsContract() {
    Contracts contracts = Contracts.read(Path.of("src/test/resources/contracts"));
    assertThatSchema(snapshot).meets(contracts);
  }

  @Test
  void ordersHaveATotal() {
    assertThatSchema(snapshot)
        .hasTable("orders", table -> table.hasColumn("total", "numeric(12,2)").hasPrimaryKey("id"))
        .matchesGoldenFile(Path.of("src/test/resources/schema.json"));
  }

  @Test
  void ordersHaveTheirColumnsAndKeys() {
    ordersAreSound(snapshot);
  }

  static void ordersAreSound(Snapshot snapshot) {
    assertThatSchema(snapshot)
        .hasNoTable("orders_backup")
        .hasTable(
            "orders",
            orders ->
                orders
                    .hasColumn("total", "numeric(12,2)")
                    .hasColumn("placed_at", FieldType.TIMESTAMP)
                    .hasNullableColumn("note")
                    .hasPrimaryKey("id")
                    .hasForeignKey(List.of("customer_id"), "customers")
                    .hasIndex("placed_at"));
  }
}
