package io.schemadrift.examples;

import static io.schemadrift.expect.SchemaAssertions.assertThatDiff;
import static io.schemadrift.expect.SchemaAssertions.assertThatSchema;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Differ;
import io.schemadrift.examples.shop.Customer;
import io.schemadrift.examples.shop.Order;
import io.schemadrift.expect.Rules;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.function.Executable;

/** The manual shows each failure of an assertion as it really prints. */
class AssertionMessagesTest {
  private static Snapshot shop;
  private static Snapshot changed;

  @BeforeAll
  static void migrateAndChange() throws SQLException {
    try (ShopDatabase database = new ShopDatabase()) {
      shop = database.migrateTo("latest");
      changed =
          database.after(
              "ALTER TABLE orders DROP COLUMN note; ALTER TABLE orders ALTER total NUMERIC(14,2)");
    }
  }

  private static void shows(String page, String... messages) throws IOException {
    String text = Files.readString(Path.of("../../docs/reference", page));
    assertThat(List.of(messages).stream().filter(message -> !text.contains(message))).isEmpty();
  }

  private static String failure(Executable check) {
    return assertThrows(Throwable.class, check).getMessage();
  }

  @Test
  void ofAssertions() throws IOException {
    Diff diff = Differ.standard().diff(shop, changed);
    shows(
        "testing.md",
        failure(() -> ContractTest.ordersAreSound(changed)),
        failure(() -> assertThatSchema(shop).hasTable("order")),
        failure(
            () -> assertThatSchema(shop).hasTable("customers", table -> table.hasIndex("name"))),
        failure(() -> assertThatSchema(shop.restrict(Scope.include("pubic.*")))),
        failure(() -> assertThatSchema(changed).matches(shop)),
        failure(() -> assertThatDiff(diff).breaksNoReaders()),
        failure(
            () ->
                assertThatDiff(diff)
                    .hasExactly("column_removed orders.note", "index_added orders")));
  }

  @Test
  void ofTestsOfIntent() throws IOException, SQLException {
    Snapshot entities;
    try (ShopDatabase database = new ShopDatabase()) {
      entities = database.createTablesOf(Customer.class, Order.class);
    }
    shows(
        "testing.md",
        failure(() -> assertThatSchema(changed).supports(entities)),
        failure(() -> assertThatDiff(Differ.standard().diff(shop, changed)).losesNoData()),
        failure(
            () ->
                assertThatSchema(shop)
                    .follows(Rules.indexedForeignKeys(), Rules.timestampsHaveZones())));
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "the manual shows paths with slashes")
  void ofGoldenFiles() throws IOException {
    assumeFalse(Boolean.getBoolean("schemadrift.updateGolden"), "it would write the wrong schema");
    Path golden = Path.of("src/test/resources/schema.json");
    Path missing = Path.of("/shop/src/test/resources/schema.json");
    shows(
        "testing.md",
        failure(() -> assertThatSchema(changed).matchesGoldenFile(golden)),
        failure(() -> assertThatSchema(shop).matchesGoldenFile(missing)));
  }
}
