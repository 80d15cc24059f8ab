package io.schemadrift.examples;

import static io.schemadrift.expect.SchemaAssertions.assertThatDiff;
import static io.schemadrift.expect.SchemaAssertions.assertThatSchema;

import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Differ;
import io.schemadrift.examples.shop.Customer;
import io.schemadrift.examples.shop.Order;
import io.schemadrift.expect.Rule;
import io.schemadrift.expect.Rules;
import io.schemadrift.expect.Tolerance;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Snapshot;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

/** Further assertions on migrations, beyond those in the package {@code migrations}. */
class AssertionsTest {
  @Test
  void aMigrationMakesExactlyTheseChanges() throws SQLException {
    try (ShopDatabase database = new ShopDatabase()) {
      Snapshot before = database.migrateTo("1");
      Snapshot after = database.migrateTo("latest");

      Diff diff = Differ.standard().diff(before, after);
      assertThatDiff(diff).breaksNoReaders();
      assertThatDiff(diff).hasExactly("column_added orders.note", "index_added orders");
    }
  }

  @Test
  void limitsThatTheEntitiesDoNotDeclareCanBeTolerated() throws SQLException {
    try (ShopDatabase byFlyway = new ShopDatabase();
        ShopDatabase byHibernate = new ShopDatabase()) {
      byFlyway.migrateTo("latest");
      Snapshot migrated = byFlyway.after("ALTER TABLE orders ALTER note VARCHAR(100) NOT NULL");
      Snapshot entities = byHibernate.createTablesOf(Customer.class, Order.class);

      assertThatSchema(migrated).supports(entities, Tolerance.SMALLER_SIZES, Tolerance.NOT_NULL);
    }
  }

  @Test
  void theUsualRulesAndOurOwnHold() throws SQLException {
    try (ShopDatabase database = new ShopDatabase()) {
      Snapshot migrated = database.migrate("db/migration", "db/refunds");
      assertThatSchema(migrated)
          .follows(
              Rules.primaryKeys(),
              Rules.indexedForeignKeys(),
              Rules.foreignKeyTypesMatch(),
              Rules.noRedundantIndexes(),
              Rules.snakeCaseNames(),
              Rules.noColumnsNamed("password", "*_ssn"),
              Rules.timestampsHaveZones().exceptColumns("orders", "placed_at"));

      Rule exactNumbers = Rules.everyType("be exact", type -> type.kind() != DataType.Kind.FLOAT);
      Rule ids = Rules.everyTable("have an id", table -> table.findColumn("id").isPresent());

      assertThatSchema(migrated).follows(exactNumbers, ids.except("legacy_*"));
    }
  }
}
