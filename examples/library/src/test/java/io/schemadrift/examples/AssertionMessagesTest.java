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
import java.nio.file.Path;
import java.sql.SQLException;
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

  private static String guide(String mark) throws IOException {
    return Manual.block("guides/test-migrations.md", mark);
  }

  private static String reference(String mark) throws IOException {
    return Manual.block("reference/testing.md", mark);
  }

  private static String failure(Executable check) {
    return assertThrows(AssertionError.class, check).getMessage().stripTrailing() + "\n";
  }

  @Test
  void ofTablesAndSnapshots() throws IOException {
    assertThat(failure(() -> ContractTest.ordersAreSound(changed)))
        .isEqualTo(reference("AssertionMessagesTest#several"));
    assertThat(failure(() -> assertThatSchema(shop).hasTable("order")))
        .isEqualTo(reference("AssertionMessagesTest#table"));
    assertThat(failure(() -> assertThatSchema(shop).hasTable("customers", t -> t.hasIndex("name"))))
        .isEqualTo(reference("AssertionMessagesTest#index"));
    assertThat(failure(() -> assertThatSchema(shop.restrict(Scope.include("pubic.*")))))
        .isEqualTo(reference("AssertionMessagesTest#nothing"));
    assertThat(failure(() -> assertThatSchema(changed).matches(shop)))
        .isEqualTo(reference("AssertionMessagesTest#matches"));
  }

  @Test
  void ofDiffs() throws IOException {
    Diff diff = Differ.standard().diff(shop, changed);
    assertThat(failure(() -> assertThatDiff(diff).breaksNoReaders()))
        .isEqualTo(reference("AssertionMessagesTest#readers"));
    assertThat(
            failure(
                () ->
                    assertThatDiff(diff)
                        .hasExactly("column_removed orders.note", "index_added orders")))
        .isEqualTo(reference("AssertionMessagesTest#exactly"));
    assertThat(failure(() -> assertThatDiff(diff).losesNoData()))
        .isEqualTo(reference("AssertionMessagesTest#loss"));
  }

  @Test
  void ofEntitiesAndRules() throws IOException, SQLException {
    Snapshot entities;
    try (ShopDatabase database = new ShopDatabase()) {
      entities = database.createTablesOf(Customer.class, Order.class);
    }
    assertThat(failure(() -> assertThatSchema(changed).supports(entities)))
        .isEqualTo(guide("AssertionMessagesTest#entities"));
    assertThat(
            failure(
                () ->
                    assertThatSchema(shop)
                        .follows(Rules.indexedForeignKeys(), Rules.timestampsHaveZones())))
        .isEqualTo(guide("AssertionMessagesTest#rules"));
  }

  @Test
  void ofAMigrationThatBreaksTheRunningRelease() throws IOException, SQLException {
    try (ShopDatabase database = new ShopDatabase()) {
      Snapshot released = database.migrateTo("1");
      database.migrateTo("latest");
      Snapshot next = database.after("ALTER TABLE orders ADD currency CHAR(3) NOT NULL");
      Diff diff = Differ.standard().diff(released, next);
      assertThat(failure(() -> assertThatDiff(diff).breaksNothing()))
          .isEqualTo(guide("AssertionMessagesTest#release"));
    }
  }

  @Test
  void ofAnUndoScriptThatForgetsAnIndex() throws IOException, SQLException {
    try (ShopDatabase database = new ShopDatabase()) {
      Snapshot before = database.migrateTo("1");
      database.migrateTo("2");
      Snapshot undone = database.after("ALTER TABLE orders DROP COLUMN note");
      assertThat(failure(() -> assertThatSchema(undone).matchesIgnoringColumnOrder(before)))
          .isEqualTo(guide("AssertionMessagesTest#undo"));
    }
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "the manual shows paths with slashes")
  void ofGoldenFiles() throws IOException {
    assumeFalse(Boolean.getBoolean("schemadrift.updateGolden"), "it would write the wrong schema");
    Path golden = Path.of("src/test/resources/schema.json");
    Path missing = Path.of("/shop/src/test/resources/schema.json");
    assertThat(failure(() -> assertThatSchema(changed).matchesGoldenFile(golden)))
        .isEqualTo(guide("AssertionMessagesTest#golden"));
    assertThat(failure(() -> assertThatSchema(shop).matchesGoldenFile(missing)))
        .isEqualTo(guide("AssertionMessagesTest#first"));
  }
}
