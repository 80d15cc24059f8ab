package io.schemadrift.examples;

import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.model.Snapshot;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.UUID;
import org.flywaydb.core.Flyway;
import org.h2.jdbcx.JdbcDataSource;
import org.hibernate.cfg.Configuration;

/** A new in-memory H2 database, which Flyway migrates from {@code db/migration}. */
final class ShopDatabase implements AutoCloseable {
  private final JdbcDataSource dataSource = new JdbcDataSource();

  /** H2 drops the database when its last connection closes. */
  private final Connection keepAlive;

  ShopDatabase() throws SQLException {
    dataSource.setURL("jdbc:h2:mem:" + UUID.randomUUID() + ";DATABASE_TO_LOWER=TRUE");
    keepAlive = dataSource.getConnection();
  }

  /** Migrates up to a version, or to {@code latest}, and takes a snapshot. */
  Snapshot migrateTo(String version) {
    Flyway.configure().dataSource(dataSource).target(version).load().migrate();
    return JdbcSource.of(dataSource).snapshot();
  }

  /** Runs all the migrations of these folders, and takes a snapshot. */
  Snapshot migrate(String... locations) {
    Flyway.configure().dataSource(dataSource).locations(locations).load().migrate();
    return JdbcSource.of(dataSource).snapshot();
  }

  /** Has Hibernate create the tables of these entities, and takes a snapshot. */
  Snapshot createTablesOf(Class<?>... entities) {
    Configuration hibernate = new Configuration().addAnnotatedClasses(entities);
    hibernate.getProperties().put("jakarta.persistence.nonJtaDataSource", dataSource);
    hibernate.setProperty("hibernate.hbm2ddl.auto", "create-only");
    hibernate.setProperty("hibernate.hbm2ddl.halt_on_error", true);
    hibernate.buildSessionFactory().close();
    return JdbcSource.of(dataSource).snapshot();
  }

  /** Runs DDL and takes a snapshot. */
  Snapshot after(String sql) throws SQLException {
    try (Statement statement = keepAlive.createStatement()) {
      statement.execute(sql);
    }
    return JdbcSource.of(dataSource).snapshot();
  }

  @Override
  public void close() throws SQLException {
    keepAlive.close();
  }
}
