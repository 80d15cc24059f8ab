package io.schemadrift.jdbc.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.fleet.Fleet;
import io.schemadrift.fleet.FleetGroup;
import io.schemadrift.jdbc.fixtures.NeedsServer;
import io.schemadrift.jdbc.fixtures.PostgresServer;
import io.schemadrift.jdbc.fixtures.TestDatabase;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import io.schemadrift.report.FleetReport;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@NeedsServer(PostgresServer.URL)
class PostgresFleetTest {
  /** Its aliases and a default are spelled like tenants, and must stay as they are. */
  private static final String TENANT =
      """
      CREATE SCHEMA {s};
      CREATE TYPE {s}.mood AS ENUM ('sad', 'glad');
      CREATE DOMAIN {s}.feeling AS {s}.mood CHECK (VALUE <> 'sad');
      CREATE TYPE {s}.address AS (zip text, mood {s}.mood);
      CREATE COLLATION {s}.bytes (locale = 'C');
      CREATE SEQUENCE {s}.tickets;
      CREATE FUNCTION {s}.twice(n int) RETURNS int IMMUTABLE LANGUAGE sql AS 'SELECT n * 2';
      CREATE FUNCTION {s}.twice(m {s}.mood) RETURNS {s}.mood LANGUAGE sql AS 'SELECT m';
      CREATE TABLE {s}.customers (
        id serial PRIMARY KEY, phone text, origin text DEFAULT 't1', mood {s}.mood DEFAULT 'glad',
        moods {s}.mood[], feeling {s}.feeling, home {s}.address, code text COLLATE {s}.bytes,
        country text REFERENCES shared.countries, plan shared.plan);
      CREATE TABLE {s}.orders (
        id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, customer int REFERENCES {s}.customers,
        ticket bigint DEFAULT nextval('{s}.tickets'), n int CHECK ({s}.twice(n) < 100),
        doubled int GENERATED ALWAYS AS ({s}.twice(n)) STORED);
      CREATE TABLE {s}.rush_orders () INHERITS ({s}.orders);
      CREATE TABLE {s}.events (day date) PARTITION BY RANGE (day);
      CREATE TABLE {s}.events_rest PARTITION OF {s}.events DEFAULT;
      CREATE INDEX ON {s}.orders ({s}.twice(n)) WHERE {s}.twice(n) > 2;
      CREATE VIEW {s}.sales AS
        SELECT t1.id, t2.mood FROM {s}.orders t1 JOIN {s}.customers t2 ON t2.id = t1.customer;
      CREATE FUNCTION {s}.audit() RETURNS trigger LANGUAGE plpgsql SET search_path = {s}, shared AS $$
        BEGIN
          UPDATE {s}.customers SET phone = phone WHERE id = NEW.customer;
          EXECUTE 'DELETE FROM {s}.events WHERE day < ''2000-01-01''';
          NEW.ticket := nextval('{s}.tickets');
          RETURN NEW;
        END $$;
      CREATE TRIGGER audited BEFORE INSERT ON {s}.orders FOR EACH ROW EXECUTE FUNCTION {s}.audit();
      CREATE POLICY mine ON {s}.orders USING (customer IN (SELECT id FROM {s}.customers));
      """;

  private TestDatabase database;

  @BeforeEach
  void createTheSharedSchema() throws SQLException {
    database = PostgresServer.newDatabase();
    database.run(
        "CREATE SCHEMA shared",
        "CREATE TYPE shared.plan AS ENUM ('free')",
        "CREATE TABLE shared.countries (code text PRIMARY KEY)");
  }

  @AfterEach
  void dropTheDatabase() throws SQLException {
    database.close();
  }

  private void tenants(String... names) throws SQLException {
    for (String name : names) {
      database.run(TENANT.replace("{s}", name));
    }
  }

  private Fleet fleet() {
    return Fleet.ofSchemas(database.snapshot(), "t*");
  }

  @Test
  void aTenantsOwnNameNeverMakesItOdd() throws SQLException {
    tenants("t1", "t2", "\"Big Shop\"", "\"default\"", "\"new\"", "orders", "\"a.\"\"b\"");
    Snapshot snapshot = database.snapshot(Scope.all().exclude("public.*", "shared.*"));

    assertThat(snapshot.schemas()).hasSize(7);
    for (String reference : snapshot.schemas()) {
      Fleet fleet = Fleet.builder().schemas(snapshot, "*").reference(reference).build();
      assertThat(FleetReport.text(fleet)).isEqualTo("All 7 are alike\n");
    }
  }

  @Test
  void norDoesItWhenTheTableThatItNamesIsOutOfScope() throws SQLException {
    tenants("t1", "t3", "t4");
    database.run("DROP VIEW t1.sales, t3.sales, t4.sales");
    Snapshot snapshot = database.snapshot(Scope.include("orders"));

    assertThat(FleetReport.text(Fleet.ofSchemas(snapshot, "t*"))).isEqualTo("All 3 are alike\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          ALTER TABLE t3.customers DROP phone | lacks customers.phone
          ALTER TABLE t3.customers ALTER phone TYPE varchar(9) | has another type for customers.phone: character varying(9), not text
          ALTER TABLE t3.customers ALTER phone SET NOT NULL | has customers.phone as required
          ALTER TABLE t3.customers ALTER origin SET DEFAULT 't3' | has another default for customers.origin: 't3'::text, not 't1'::text
          ALTER TABLE t3.customers DROP phone, ADD phone text | has customers.phone in another place: position 10, not 2
          ALTER TABLE t3.customers RENAME phone TO phone_no | lacks customers.phone, with 1 more difference
          ALTER TABLE t3.customers DROP CONSTRAINT customers_country_fkey | lacks foreign key (country) references shared.countries (code) on customers
          ALTER TABLE t3.orders DROP CONSTRAINT orders_customer_fkey, ADD FOREIGN KEY (customer) REFERENCES t1.customers | lacks foreign key (customer) references t3.customers (id) on orders, with 1 more difference
          ALTER TABLE ONLY t3.orders ALTER ticket SET DEFAULT nextval('t1.tickets') | has another default for orders.ticket: nextval('t1.tickets'::regclass), not nextval('t3.tickets'::regclass)
          CREATE OR REPLACE VIEW t3.sales AS SELECT t1.id, t2.mood FROM t1.orders t1 JOIN t3.customers t2 ON t2.id = t1.customer | has another definition of sales
          CREATE OR REPLACE FUNCTION t3.twice(n int) RETURNS int IMMUTABLE LANGUAGE sql AS 'SELECT n * 3' | differs in function twice(integer): body
          ALTER FUNCTION t3.audit SET search_path = t1, shared | differs in function audit(): options
          ALTER SEQUENCE t3.tickets INCREMENT 5 | differs in sequence tickets: step from 1 to 5
          DROP TRIGGER audited ON t3.orders | lacks trigger audited on orders
          ALTER POLICY mine ON t3.orders USING (customer IN (SELECT id FROM t1.customers)) | differs in policy mine on orders: condition
          CREATE TABLE t3.scratch () | has an extra table scratch
          DROP SCHEMA t3 CASCADE; CREATE SCHEMA t3 | has no tables
          """)
  void aRealDifferenceDoes(String ddl, String difference) throws SQLException {
    tenants("t1", "t2", "t3");
    database.run(ddl);

    assertThat(fleet().summary()).isEqualTo("2 are alike; t3 " + difference);
  }

  @Test
  void aTenantThatReadsAnothersTableIsOddAlsoIfItComesFirst() throws SQLException {
    tenants("t1", "t2", "t3");
    database.run(
        "ALTER POLICY mine ON t1.orders USING (customer IN (SELECT id FROM t2.customers))");

    assertThat(fleet().alike()).containsExactly("t2", "t3");
  }

  @Test
  void tenantsThatMissedOneMigrationAreOneGroup() throws SQLException {
    tenants("t1", "t2", "t3", "t4", "t5");
    for (String tenant : List.of("t2", "t3", "t5")) {
      database.run("ALTER TYPE %s.mood ADD VALUE 'calm'".formatted(tenant));
    }
    database.run("ALTER TABLE t2.orders RENAME CONSTRAINT orders_pkey TO t2_orders_key");

    Fleet fleet = fleet();
    assertThat(fleet.alike()).containsExactly("t2", "t3", "t5");
    assertThat(fleet.odd()).map(FleetGroup::members).containsExactly(List.of("t1", "t4"));
    assertThat(fleet.odd().get(0).differences())
        .anyMatch(
            one -> one.startsWith("have another type for customers.mood") && one.contains("calm"));
  }

  @Test
  void clonesOfADatabaseAreNotJudgedByTheirIds() throws SQLException {
    tenants("t1");
    Snapshot before = database.snapshot();
    database.run("DROP SCHEMA t1 CASCADE");
    tenants("t1");
    Snapshot rebuilt = database.snapshot();
    database.run("ALTER TABLE t1.customers RENAME phone TO mobile");

    Fleet fleet =
        Fleet.builder()
            .member("a", before)
            .member("b", rebuilt)
            .member("c", database.snapshot())
            .build();
    assertThat(fleet.alike()).containsExactly("a", "b");
    assertThat(fleet.odd().get(0).differences())
        .containsExactly(
            "lacks t1.customers.phone", "has an extra column t1.customers.mobile: text");
  }
}
