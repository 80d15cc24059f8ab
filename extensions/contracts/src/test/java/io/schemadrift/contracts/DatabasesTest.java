package io.schemadrift.contracts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.schemadrift.expect.Contracts;
import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.model.Scope;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A database that is built as the contract says passes, and each departure from it is reported. */
class DatabasesTest extends ReaderCase {
  /** The tests' project as dbt builds it: only a model with a contract gets constraints. */
  private static final String BUILT_BY_DBT =
      """
      CREATE SCHEMA raw; CREATE SCHEMA analytics;
      CREATE TABLE raw.people (id bigint NOT NULL, "Full Name" varchar(40) NOT NULL, email varchar(80), age int);
      CREATE TABLE raw.orders (id bigint NOT NULL, customer_id bigint NOT NULL, total numeric(12,2) NOT NULL, note text);
      CREATE VIEW analytics.stg_orders AS SELECT * FROM raw.orders;
      CREATE TABLE analytics.totals AS SELECT customer_id, sum(total) AS spent FROM raw.orders GROUP BY customer_id;
      CREATE TABLE analytics.fct_orders (id bigint UNIQUE, customer_id bigint, total numeric(12,2) NOT NULL, PRIMARY KEY (customer_id, id));
      CREATE TABLE analytics.dim_customers (id bigint PRIMARY KEY, email text);
      CREATE TABLE analytics.dim_customers_v2 (id bigint PRIMARY KEY, joined timestamp with time zone);
      CREATE TABLE analytics.countries (code char(2));
      CREATE TABLE analytics.customer_history AS SELECT id FROM raw.people
      """;

  /** A text of the DDL, what replaces it, and what is then reported. */
  private record Departure(String before, String after, String report) {}

  @ParameterizedTest
  @ValueSource(strings = {"H2", "POSTGRESQL"})
  void aDbtProject(String engine) throws SQLException {
    for (Contracts contracts :
        List.of(
            Contracts.read(DbtManifestTest.MANIFEST), Contracts.read(DbtManifestTest.PROJECT))) {
      judge(
          engine,
          contracts,
          BUILT_BY_DBT,
          new Departure("varchar(40) NOT NULL", "varchar(40)", "[Full Name] should be not null"),
          new Departure(
              "customer_id bigint NOT NULL",
              "customer_id int NOT NULL",
              "[customer_id] should be bigint"),
          new Departure(
              "AS SELECT customer_id, sum(total) AS spent FROM raw.orders GROUP BY customer_id",
              "(customer_id bigint, spent numeric NOT NULL)",
              "[customer_id] should be not null"),
          new Departure("AS spent", "AS paid", "[spent] is not present"),
          new Departure("bigint UNIQUE", "bigint", "unique key on [id]"),
          new Departure(
              "(customer_id, id)", "(id, customer_id)", "primary key should be [customer_id, id]"),
          new Departure("email text", "email text, phone text", "unexpected field"),
          new Departure(" with time zone", "", "[joined] should be timestamptz"),
          new Departure("analytics.countries", "analytics.nations", "no table"));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"H2", "DUCKDB", "POSTGRESQL", "MARIADB"})
  void aDataContract(String engine) throws SQLException {
    judge(
        engine,
        read(
            ODCS
                + """
                schema:
                  - name: Payments
                    physicalName: payments
                    properties:
                      - {name: id, logicalType: integer, primaryKey: true}
                      - {name: Reference, physicalName: ref, physicalType: VARCHAR, unique: true}
                      - {name: amount, physicalType: "decimal(9,2)", required: true}
                      - {name: tries, logicalType: number}
                      - {name: settled, logicalType: boolean}
                      - {name: due, logicalType: date}
                      - {name: extra, logicalType: object, properties: [{name: note}]}
                """),
        """
        CREATE TABLE payments (id bigint PRIMARY KEY, ref varchar(18) UNIQUE, amount decimal(9,2) NOT NULL,
          tries int, settled boolean, due date, extra json)
        """,
        new Departure(" PRIMARY KEY", "", "primary key should be [id]"),
        new Departure(" UNIQUE", "", "unique key on [ref]"),
        new Departure("(9,2)", "(9,1)", "[amount] should be decimal(9,2)"),
        new Departure(" NOT NULL", "", "[amount] should be not null"),
        new Departure("tries int", "tries char(2)", "[tries] should be Fractional or Integral"),
        new Departure("due date", "due time", "[due] should be Date"),
        new Departure("settled boolean,", "", "[settled] is not present"));
  }

  @Test
  void nestedProperties() throws SQLException {
    judge(
        "DUCKDB",
        read(
            ODCS
                + """
                schema:
                  - name: carts
                    properties:
                      - {name: tags, physicalType: "array<string>"}
                      - name: lines
                        logicalType: array
                        items:
                          logicalType: object
                          properties: [{name: sku, logicalType: string, required: true}]
                """),
        "CREATE TABLE carts (tags text[], lines struct(sku varchar, n int)[])",
        new Departure("text[]", "int[]", "[tags.element] should be String"),
        new Departure("sku varchar", "sku int", "[lines.element.sku] should be String"),
        new Departure("sku varchar,", "", "[lines.element.sku] is not present"));
  }

  @Test
  void aNameThatIsNotKnownMustBeTheColumnsType() throws SQLException {
    judge(
        "POSTGRESQL",
        read(
            ODCS
                + "schema: [{name: staff, properties: [{name: paid, logicalType: object, physicalType: Flag}]}]"),
        "CREATE DOMAIN flag AS boolean; CREATE TABLE staff (paid flag)",
        new Departure("paid flag", "paid boolean", "[paid] should be Flag"));
  }

  private static void judge(String engine, Contracts contracts, String ddl, Departure... departures)
      throws SQLException {
    assertThat(violations(engine, contracts, ddl)).isEmpty();
    for (Departure departure : departures) {
      assertThat(violations(engine, contracts, ddl.replace(departure.before(), departure.after())))
          .singleElement()
          .asString()
          .contains(departure.report());
    }
  }

  private static List<String> violations(String engine, Contracts contracts, String ddl)
      throws SQLException {
    if (engine.equals("H2") || engine.equals("DUCKDB")) {
      return violationsAt(
          engine.equals("H2") ? "jdbc:h2:mem:" : "jdbc:duckdb:;autoinstall_known_extensions=false",
          contracts,
          ddl);
    }
    String server = System.getenv().getOrDefault("SCHEMADRIFT_" + engine + "_URL", "");
    assumeTrue(
        !server.isBlank() || Boolean.parseBoolean(System.getenv("CI")),
        "There is no server for " + engine);
    String database = "contracts_" + UUID.randomUUID().toString().substring(0, 8);
    try (Connection admin = DriverManager.getConnection(server);
        Statement statement = admin.createStatement()) {
      statement.execute("CREATE DATABASE " + database);
      try {
        return violationsAt(
            server.replaceFirst("(//[^/]*/)[^?]*", "$1" + database), contracts, ddl);
      } finally {
        statement.execute("DROP DATABASE " + database);
      }
    }
  }

  private static List<String> violationsAt(String url, Contracts contracts, String ddl)
      throws SQLException {
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      statement.execute(ddl);
      return contracts.evaluate(JdbcSource.of(connection).snapshot(Scope.all())).tables().stream()
          .flatMap(table -> table.violations().stream())
          .map(violation -> violation.message())
          .toList();
    }
  }
}
