package io.schemadrift.examples;

import static io.schemadrift.expect.SchemaAssertions.assertThatSchema;

import io.schemadrift.examples.shop.Customer;
import io.schemadrift.examples.shop.Order;
import io.schemadrift.expect.Tolerance;
import io.schemadrift.model.Snapshot;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

/** The tables that Flyway builds serve the entities that Hibernate maps. */
class EntitiesTest {
  @Test
  void theMigrationsSupportTheEntities() throws SQLException {
    try (ShopDatabase byFlyway = new ShopDatabase();
        ShopDatabase byHibernate = new ShopDatabase()) {
      Snapshot migrated = byFlyway.migrateTo("latest");
      Snapshot entities = byHibernate.createTablesOf(Customer.class, Order.class);

      assertThatSchema(migrated).supports(entities);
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
}
