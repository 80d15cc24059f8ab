package io.schemadrift.jdbc.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.fleet.Fleet;
import io.schemadrift.jdbc.fixtures.EmbeddedDatabases;
import io.schemadrift.jdbc.fixtures.TestDatabase;
import io.schemadrift.model.Snapshot;
import io.schemadrift.report.FleetReport;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class EmbeddedFleetTest {
  private static final String H2_TENANT =
      """
      CREATE SCHEMA {s};
      CREATE DOMAIN {s}.amount AS INT CHECK (VALUE > 0);
      CREATE SEQUENCE {s}.tickets;
      CREATE ALIAS {s}.plain FOR 'java.lang.Math.abs(int)';
      CREATE TABLE {s}.customers (id INT GENERATED ALWAYS AS IDENTITY PRIMARY KEY, phone VARCHAR(20));
      CREATE TABLE {s}.orders (
        id BIGINT DEFAULT NEXT VALUE FOR {s}.tickets PRIMARY KEY,
        customer INT REFERENCES {s}.customers, total {s}.amount, n INT CHECK ({s}.plain(n) < 9));
      CREATE INDEX ON {s}.orders (total);
      CREATE VIEW {s}.sales AS
        SELECT t1.id, customers.id AS who FROM {s}.orders t1 JOIN {s}.customers ON customers.id = t1.customer;
      CREATE FORCE TRIGGER {s}.audited BEFORE INSERT ON {s}.orders FOR EACH ROW CALL 't1.Audit';
      """;

  private static TestDatabase h2() throws SQLException {
    return new TestDatabase("jdbc:h2:mem:" + UUID.randomUUID());
  }

  private static Snapshot snapshotOf(TestDatabase empty, String... ddl) throws SQLException {
    try (empty) {
      return empty.run(ddl).snapshot();
    }
  }

  @Test
  void schemasOfH2() throws SQLException {
    try (TestDatabase database = h2()) {
      for (String name : List.of("t1", "t2", "\"t 3\"", "\"tx\"", "\"TABLE\"")) {
        database.run(H2_TENANT.replace("{s}", name));
      }
      Snapshot snapshot = database.snapshot();
      for (String reference : List.of("T1", "t 3", "tx", "TABLE")) {
        Fleet fleet = Fleet.builder().schemas(snapshot, "t*").reference(reference).build();
        assertThat(FleetReport.text(fleet)).isEqualTo("All 5 are alike\n");
      }

      database.run(
          "ALTER TABLE t1.customers DROP phone",
          "ALTER TABLE t2.orders ALTER id SET DEFAULT NEXT VALUE FOR \"tx\".tickets");
      assertThat(Fleet.ofSchemas(database.snapshot(), "t*").summary())
          .startsWith(
              "3 are alike; T1 lacks CUSTOMERS.PHONE; T2 has another default for ORDERS.ID");
    }
  }

  @Test
  void schemasOfDuckDb() throws SQLException {
    try (TestDatabase database = EmbeddedDatabases.duckDb()) {
      for (String name : List.of("t1", "t2", "\"T 3\"", "t4")) {
        database.run(
            """
            CREATE SCHEMA {s};
            CREATE TYPE {s}.mood AS ENUM ('sad', 'glad');
            CREATE SEQUENCE {s}.ids;
            CREATE TABLE {s}.customers (id INT PRIMARY KEY DEFAULT nextval('{s}.ids'), mood {s}.mood);
            CREATE TABLE {s}.orders (customer INT REFERENCES {s}.customers (id));
            CREATE VIEW {s}.sales AS SELECT * FROM {s}.orders;
            CREATE MACRO {s}.counted() AS (SELECT count(*) FROM {s}.orders)
            """
                .replace("{s}", name));
      }
      database.run("CREATE OR REPLACE VIEW t4.sales AS SELECT * FROM t1.orders");

      assertThat(Fleet.ofSchemas(database.snapshot(), "t*").summary())
          .isEqualTo("3 are alike; t4 has another definition of sales");
    }
  }

  @Test
  void filesOfSqlite() throws SQLException {
    String table = "CREATE TABLE customers (id INTEGER PRIMARY KEY, phone TEXT)";
    Fleet fleet =
        Fleet.builder()
            .member(
                "a",
                snapshotOf(
                    EmbeddedDatabases.sqlite(), "CREATE TABLE customers (id INTEGER PRIMARY KEY)"))
            .member("b", snapshotOf(EmbeddedDatabases.sqlite(), table))
            .member("c", snapshotOf(EmbeddedDatabases.sqlite(), table.toLowerCase(Locale.ROOT)))
            .member("d", snapshotOf(EmbeddedDatabases.sqlite(), table))
            .member("e", snapshotOf(EmbeddedDatabases.sqlite()))
            .build();

    assertThat(fleet.summary()).isEqualTo("3 are alike; a lacks customers.phone; e has no tables");
    assertThat(fleet.warnings()).isEmpty();
  }

  @Test
  void aReferenceOfAnotherEngineHidesNoDifferenceAmongTheRest() throws SQLException {
    String table = "CREATE TABLE customers (id BIGINT NOT NULL, born DATE)";
    String check = "ALTER TABLE customers ADD CHECK (id > 0)";
    Fleet fleet =
        Fleet.builder()
            .member("duck", snapshotOf(EmbeddedDatabases.duckDb(), table))
            .member("unchecked", snapshotOf(h2(), table))
            .member("a", snapshotOf(h2(), table, check))
            .member("b", snapshotOf(h2(), table, check))
            .build();

    assertThat(fleet.reference()).isEqualTo("duck");
    assertThat(fleet.summary()).startsWith("3 are alike; unchecked lacks check");
  }
}
