package io.schemadrift.jdbc.portable;

import static io.schemadrift.expect.SchemaAssertions.assertThatSchema;
import static io.schemadrift.expect.SchemaAssertions.assertThatTable;
import static io.schemadrift.model.Constraint.Action.CASCADE;
import static io.schemadrift.model.Constraint.Action.NO_ACTION;
import static io.schemadrift.model.Constraint.Action.SET_NULL;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Differ;
import io.schemadrift.expect.TableAssert;
import io.schemadrift.jdbc.fixtures.EmbeddedDatabases;
import io.schemadrift.jdbc.fixtures.MySqlServer;
import io.schemadrift.jdbc.fixtures.NeedsServer;
import io.schemadrift.jdbc.fixtures.PostgresServer;
import io.schemadrift.jdbc.fixtures.TestDatabase;
import io.schemadrift.model.Snapshot;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

/** An assertion that repeats the DDL passes, however the engine rewords that. */
class TableAssertionsTest {
  abstract static class OnAnEngine {
    abstract TestDatabase newDatabase() throws SQLException;

    TableAssert orders(String... more) throws SQLException {
      try (TestDatabase database = newDatabase()) {
        database.run(
            "create table customers (id int primary key)",
            """
            create table orders (
              id int primary key, customer int, qty int default -1,
              price numeric(9,2) default 0, paid boolean default false,
              status varchar(9) default 'new', placed timestamp default current_timestamp,
              note varchar(9) default null,
              constraint priced check (price >= 0 and qty <> 0),
              check (status in ('new', 'paid')), check (qty between -1 and 99),
              foreign key (customer) references customers (id) on delete cascade)
            """,
            "create index by_status on orders (status, placed)");
        return assertThatTable(database.run(more).snapshot().table("orders"));
      }
    }

    @Test
    void whatTheDdlSaysPasses() throws SQLException {
      orders()
          .satisfies(
              orders ->
                  orders
                      .hasOnlyColumns(
                          "note", "id", "customer", "qty", "price", "paid", "status", "placed")
                      .hasDefault("qty")
                      .hasDefault("qty", "-1")
                      .hasDefault("price", "0")
                      .hasDefault("paid", "false")
                      .hasDefault("status", "'new'")
                      .hasDefault("placed", "CURRENT_TIMESTAMP")
                      .hasCheck("priced")
                      .hasCheck("price >= 0 and qty <> 0")
                      .hasCheck("status in ('new', 'paid')")
                      .hasCheck("qty between -1 and 99")
                      .hasForeignKey(List.of("customer"), "customers", CASCADE)
                      .hasForeignKey(List.of("customer"), "customers", CASCADE, NO_ACTION)
                      .hasIndexServing("id")
                      .hasIndexServing("status")
                      .hasIndexServing("placed", "status"));
    }

    @Test
    void whatItDoesNotSayFails() throws SQLException {
      TableAssert table = orders();
      assertThatThrownBy(
              () ->
                  table.satisfies(
                      orders ->
                          orders
                              .hasOnlyColumns(
                                  "id", "customer", "qty", "price", "paid", "status", "placed")
                              .hasDefault("note")
                              .hasDefault("totl")
                              .hasDefault("qty", "1")
                              .hasDefault("status", "'NEW'")
                              .hasDefault("customer", "0")
                              .hasCheck("price > 0 and qty <> 0")
                              .hasCheck("status in ('new')")
                              .hasForeignKey(List.of("customer"), "customers", SET_NULL)
                              .hasForeignKey(List.of("customer"), "customers", CASCADE, CASCADE)
                              .hasIndexServing("placed")
                              .hasIndexServing("id", "qty")))
          .hasMessageStartingWith("12 mismatches")
          .hasMessageContaining("The column customer should have the default 0, but has ");
    }

    @Test
    void aTableThatWasMadeAgainMatchesWithAnyDiffer() throws SQLException {
      try (TestDatabase database = newDatabase()) {
        Snapshot first = database.run("create table t (a int, b int, c int)").snapshot();
        database.run("drop table t", "create table t (a int, b int, c int)");
        assertThatSchema(database.snapshot()).matches(first).matches(first, Differ.standard());
        Snapshot moved =
            database.run("drop table t", "create table t (c int, b int, a int)").snapshot();
        assertThatSchema(moved)
            .matches(first, Differ.builder().ignore(ChangeType.COLUMN_MOVED).build());
        assertThatThrownBy(() -> assertThatSchema(moved).matches(first, Differ.standard()))
            .hasMessageContaining("moved")
            .hasMessageNotContaining("again");
      }
    }
  }

  @Nested
  class OnH2 extends OnAnEngine {
    @Override
    TestDatabase newDatabase() throws SQLException {
      return new TestDatabase("jdbc:h2:mem:" + UUID.randomUUID());
    }
  }

  @Nested
  class OnSqlite extends OnAnEngine {
    @Override
    TestDatabase newDatabase() throws SQLException {
      return EmbeddedDatabases.sqlite();
    }
  }

  @Nested
  @NeedsServer(PostgresServer.URL)
  class OnPostgres extends OnAnEngine {
    @Override
    TestDatabase newDatabase() throws SQLException {
      return PostgresServer.newDatabase();
    }

    @Test
    void aPartialIndexServesOnlyIfItLeavesOutJustNulls() throws SQLException {
      TableAssert orders =
          orders(
              "create index on orders (customer) where paid",
              "create index on orders using brin (customer)",
              "create index on orders (qty) where qty is not null");
      orders.hasIndexServing("qty");
      assertThatThrownBy(() -> orders.hasIndexServing("customer"))
          .hasMessageContaining("There is no index that serves [customer]");
    }
  }

  @Nested
  @NeedsServer(MySqlServer.MYSQL_URL)
  class OnMySql extends OnAnEngine {
    @Override
    TestDatabase newDatabase() throws SQLException {
      return MySqlServer.MYSQL.newDatabase();
    }

    @Test
    void aForeignKeyIsServedByTheIndexThatTheEngineMakes() throws SQLException {
      orders().hasIndexServing("customer");
    }
  }

  @Nested
  @NeedsServer(MySqlServer.MARIADB_URL)
  class OnMariaDb extends OnAnEngine {
    @Override
    TestDatabase newDatabase() throws SQLException {
      return MySqlServer.MARIADB.newDatabase();
    }
  }
}
