package io.schemadrift.examples.migrations;

import static io.schemadrift.expect.SchemaAssertions.assertThatSchema;

import io.schemadrift.examples.shop.Customer;
import io.schemadrift.examples.shop.Order;
import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.model.Snapshot;
import org.flywaydb.core.Flyway;
import org.hibernate.cfg.Configuration;
import org.junit.jupiter.api.Test;

/** The tables that Flyway builds serve the entities that Hibernate maps. */
class EntitiesTest {
  @Test
  void theMigrationsSupportTheEntities() {
    String byFlyway = "jdbc:h2:mem:migrated;DB_CLOSE_DELAY=-1;DATABASE_TO_LOWER=TRUE";
    Flyway.configure().dataSource(byFlyway, null, null).load().migrate();
    Snapshot migrated = JdbcSource.of(byFlyway).snapshot();

    String byHibernate = "jdbc:h2:mem:entities;DB_CLOSE_DELAY=-1;DATABASE_TO_LOWER=TRUE";
    new Configuration()
        .addAnnotatedClasses(Customer.class, Order.class)
        .setProperty("jakarta.persistence.jdbc.url", byHibernate)
        .setProperty("hibernate.hbm2ddl.auto", "create-only")
        .setProperty("hibernate.hbm2ddl.halt_on_error", true)
        .buildSessionFactory()
        .close();
    Snapshot entities = JdbcSource.of(byHibernate).snapshot();

    assertThatSchema(migrated).supports(entities);
  }
}
