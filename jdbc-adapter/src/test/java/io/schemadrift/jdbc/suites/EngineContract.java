package io.schemadrift.jdbc.suites;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.schemadrift.diff.Differ;
import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.jdbc.fixtures.QueryRecorder;
import io.schemadrift.jdbc.fixtures.TestDatabase;
import io.schemadrift.jdbc.upgrade.Upgrade;
import io.schemadrift.json.SchemaJson;
import io.schemadrift.model.Column;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Nullability;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.source.SnapshotException;
import io.schemadrift.source.SnapshotSource;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** What every engine's reader must do. An engine subclasses it and declares what it supports. */
public abstract class EngineContract {
  private static final List<String> SHOP =
      List.of(
          "CREATE TABLE customers (id INT NOT NULL PRIMARY KEY, email VARCHAR(80) NOT NULL UNIQUE)",
          """
          CREATE TABLE orders (
            id INT NOT NULL PRIMARY KEY, customer_id INT, total DECIMAL(12,2) DEFAULT 0 NOT NULL,
            CHECK (total >= 0), FOREIGN KEY (customer_id) REFERENCES customers (id))
          """,
          "CREATE INDEX orders_total ON orders (total, id)",
          "CREATE VIEW big_orders AS SELECT id FROM orders WHERE total > 100");

  /** What not every engine or reader has. */
  protected enum Feature {
    /** The number of queries does not grow with the number of tables. */
    BULK_QUERIES,
    /** The reader sees check constraints. */
    CHECKS,
    /** DDL can be rolled back. */
    TRANSACTIONAL_DDL
  }

  /** The name that snapshots and scenarios give the engine. */
  protected abstract String engine();

  protected abstract TestDatabase newDatabase() throws SQLException;

  protected abstract Set<Feature> features();

  /** DDL that uses as much of the engine as it can. */
  protected List<String> showcase() {
    return SHOP;
  }

  protected List<Scenario> scenariosToRun() throws Exception {
    return Scenario.of(engine());
  }

  protected boolean renamesCheckedColumns() {
    return true;
  }

  protected SnapshotSource source(Connection connection) {
    return JdbcSource.of(connection);
  }

  @TestFactory
  Stream<DynamicTest> scenarios() throws Exception {
    List<Scenario> scenarios = scenariosToRun();
    assertThat(scenarios).isNotEmpty();
    return scenarios.stream().map(scenario -> dynamicTest(scenario.name(), () -> play(scenario)));
  }

  private void play(Scenario scenario) throws Exception {
    try (TestDatabase database = newDatabase()) {
      Snapshot before = snapshot(database.run(scenario.before()));
      Upgrade.checkSnapshotOf(database);
      Snapshot after = snapshot(database.run(scenario.change()));
      scenario.verify(Differ.standard().diff(before, after));
      assertThat(SchemaJson.readSnapshot(SchemaJson.write(after))).isEqualTo(after);
      Upgrade.checkSnapshotOf(database);
    }
  }

  @Test
  @Tag("slow")
  void whatTheReleaseStoredOpensAndShowsNoChange(@TempDir Path folder) throws Exception {
    try (TestDatabase database = newDatabase()) {
      Upgrade.checkEverythingStored(database, showcase(), folder);
    }
  }

  @Test
  void readsTablesWithTheirParts() throws Exception {
    try (TestDatabase database = newDatabase().run(SHOP)) {
      Snapshot snapshot = snapshot(database);
      Table orders = snapshot.table("orders");
      Column total = orders.column("total");

      assertThat(snapshot.engine()).contains(engine());
      assertThat(names(snapshot)).containsExactly("big_orders", "customers", "orders");
      assertThat(snapshot.table("big_orders").kind()).isEqualTo(Table.Kind.VIEW);
      assertThat(orders.columns().stream().map(column -> lower(column.name())))
          .containsExactly("id", "customer_id", "total");
      assertThat(total.type().kind()).isEqualTo(DataType.Kind.DECIMAL);
      assertThat(total.type().precision()).hasValue(12);
      assertThat(total.type().scale()).hasValue(2);
      assertThat(total.nullability()).isEqualTo(Nullability.REQUIRED);
      assertThat(total.defaultValue().value().orElseThrow()).startsWith("0");
      assertThat(orders.column("customer_id").defaultValue().isNone()).isTrue();
      assertThat(lower(orders.primaryKey().orElseThrow())).isEqualTo("primary key (id)");
      assertThat(orders.constraints().stream().flatMap(key -> key.referencedTable().stream()))
          .containsExactly(snapshot.table("customers").name());
      assertThat(orders.indexes().stream().map(EngineContract::lower))
          .containsExactly("index (total, id)");
      assertThat(orders.knowsConstraints(Constraint.Kind.CHECK))
          .isEqualTo(features().contains(Feature.CHECKS));
    }
  }

  @Test
  void anUnchangedDatabaseGivesTheSameBytes() throws Exception {
    try (TestDatabase database = newDatabase().run(showcase());
        Connection other = database.connect()) {
      String first = SchemaJson.write(snapshot(database));
      // Often enough for a driver to switch to server-side statements and binary results.
      for (int i = 0; i < 7; i++) {
        assertThat(SchemaJson.write(source(other).snapshot())).isEqualTo(first);
      }
      assertThat(SchemaJson.readSnapshot(first)).isEqualTo(snapshot(database));
    }
  }

  @Test
  void theSameDdlInASecondDatabaseIsNoDrift() throws Exception {
    try (TestDatabase one = newDatabase().run(showcase());
        TestDatabase other = newDatabase()) {
      other.run("CREATE TABLE shifts_ids (a INT PRIMARY KEY)", "DROP TABLE shifts_ids");
      assertNoDrift(snapshot(one), snapshot(other.run(showcase())));
    }
  }

  @Test
  void aScopeGivesWhatRestrictingTheWholeGives() throws Exception {
    try (TestDatabase database = newDatabase().run(showcase())) {
      database.run("CREATE TABLE a_b (x INT)", "CREATE TABLE axb (y INT)");
      Snapshot whole = snapshot(database);
      List<Scope> scopes = new ArrayList<>();
      whole.tables().forEach(table -> scopes.add(Scope.table(table.name())));
      scopes.add(Scope.include("A_b"));
      scopes.add(Scope.include("a?b", "*.*ERS").exclude("axb"));
      scopes.add(Scope.include("a*").intersect(Scope.include("*B")));
      for (Scope scope : scopes) {
        Snapshot narrow = source(database.connection()).snapshot(scope);
        assertThat(narrow.tables()).as("%s", scope).isNotEmpty();
        assertThat(narrow).as("%s", scope).isEqualTo(whole.restrict(scope));
      }
      assertThat(source(database.connection()).snapshot(Scope.include("x' OR '%")).tables())
          .isEmpty();
    }
  }

  @Test
  void moreTablesTakeNoMoreQueriesAndOneTableFewRows() throws Exception {
    assumeTrue(features().contains(Feature.BULK_QUERIES));
    try (TestDatabase database = newDatabase().run(SHOP)) {
      Scope one = Scope.table(snapshot(database).table("orders").name());
      QueryRecorder few = record(database, Scope.all());
      QueryRecorder oneOfFew = record(database, one);
      for (int i = 0; i < 30; i++) {
        database.run(
            "CREATE TABLE t" + i + " (a INT, b INT DEFAULT 1)",
            "CREATE INDEX i" + i + " ON t" + i + " (b)",
            "CREATE VIEW v" + i + " AS SELECT a FROM t" + i);
      }
      assertThat(record(database, Scope.all()).queries()).isNotEmpty().hasSameSizeAs(few.queries());
      assertThat(record(database, one).rows()).isEqualTo(oneOfFew.rows());
    }
  }

  @Test
  void leavesAnOpenTransactionOpen() throws Exception {
    try (TestDatabase database = newDatabase().run(SHOP)) {
      Connection connection = database.connection();
      int isolation = connection.getTransactionIsolation();
      connection.setAutoCommit(false);
      database.run("INSERT INTO customers VALUES (1, 'a')");
      if (features().contains(Feature.TRANSACTIONAL_DDL)) {
        database.run("CREATE TABLE uncommitted (a INT)");
        assertThat(names(snapshot(database))).contains("uncommitted");
      }
      snapshot(database);

      assertThat(connection.getAutoCommit()).isFalse();
      assertThat(connection.isReadOnly()).isFalse();
      assertThat(connection.getTransactionIsolation()).isEqualTo(isolation);
      database.run("INSERT INTO customers VALUES (2, 'b')");
      assertThat(database.value("SELECT count(*) FROM customers")).isEqualTo("2");
      connection.rollback();
      assertThat(database.value("SELECT count(*) FROM customers")).isEqualTo("0");
      assertThat(names(snapshot(database))).doesNotContain("uncommitted");
      connection.rollback();
    }
  }

  @Test
  void aFailureAtAnyQueryGivesNoSnapshotAndLeavesTheConnectionUsable() throws Exception {
    assumeTrue(features().contains(Feature.BULK_QUERIES));
    try (TestDatabase database = newDatabase().run(SHOP)) {
      Snapshot whole = snapshot(database);
      int queries = record(database, Scope.all()).queries().size();
      for (int i = 0; i < queries; i++) {
        int failing = i;
        QueryRecorder faulty =
            new QueryRecorder(
                number -> {
                  if (number == failing) {
                    throw new SQLException("out of disk", "53100");
                  }
                });
        assertThatThrownBy(() -> source(faulty.wrap(database.connection())).snapshot())
            .isInstanceOf(SnapshotException.class)
            .hasMessageContaining("out of disk");
        assertThat(database.connection().getAutoCommit()).isTrue();
      }
      assertThat(snapshot(database)).isEqualTo(whole);
    }
  }

  @Test
  protected void ddlBetweenAnyTwoQueriesGivesTheStateBeforeOrAfter() throws Exception {
    assumeTrue(features().contains(Feature.BULK_QUERIES));
    try (TestDatabase database = newDatabase();
        Connection migration = database.connect()) {
      String check = renamesCheckedColumns() ? " CHECK (a0 > 0)" : "";
      database.run("CREATE TABLE t (a0 INT" + check + ", b INT)", "CREATE INDEX i ON t (a0)");
      int queries = record(database, Scope.all()).queries().size();
      for (int i = 0; i < queries; i++) {
        int moment = i;
        Snapshot before = snapshot(database);
        QueryRecorder migrating =
            new QueryRecorder(
                number -> {
                  if (number == moment) {
                    TestDatabase.run(
                        migration,
                        "ALTER TABLE t RENAME COLUMN a" + moment + " TO a" + (moment + 1));
                  }
                });
        Snapshot during = source(migrating.wrap(database.connection())).snapshot();
        Snapshot after = snapshot(database);
        assertThat(after).isNotEqualTo(before);
        assertThat(during).as("DDL before query %d", moment).isIn(before, after);
      }
    }
  }

  public static void assertNoDrift(Snapshot before, Snapshot after) {
    assertThat(before.tables()).isNotEmpty();
    assertThat(Differ.standard().diff(before, after).changes()).isEmpty();
  }

  public static List<String> names(Snapshot snapshot) {
    return snapshot.tables().stream().map(table -> lower(table.name().table())).toList();
  }

  private Snapshot snapshot(TestDatabase database) {
    return source(database.connection()).snapshot();
  }

  private QueryRecorder record(TestDatabase database, Scope scope) {
    QueryRecorder recorder = new QueryRecorder();
    source(recorder.wrap(database.connection())).snapshot(scope);
    return recorder;
  }

  private static String lower(Object value) {
    return value.toString().toLowerCase(Locale.ROOT);
  }
}
