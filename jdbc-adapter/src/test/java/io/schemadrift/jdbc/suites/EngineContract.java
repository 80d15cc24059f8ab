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
  /** What not every engine or reader has. */
  protected enum Feature {
    /** The number of queries does not grow with the number of tables. */
    BULK_QUERIES,
    /** The reader sees check constraints. */
    CHECKS,
    /** DDL can be rolled back. */
    TRANSACTIONAL_DDL
  }

  /** What nearly every engine has, so that one declares only those that it lacks. */
  protected enum Basic {
    /** Primary, unique and foreign keys. */
    KEYS,
    /** The {@code CHECK} clause, whether or not the reader sees it. */
    CHECK_CLAUSES,
    INDEXES,
    DEFAULTS,
    /** Inserts can be rolled back. */
    TRANSACTIONS
  }

  /** The name that snapshots and scenarios give the engine. */
  protected abstract String engine();

  /** If it is only a schema, its {@link TestDatabase#scope()} says which. */
  protected abstract TestDatabase newDatabase() throws SQLException;

  protected abstract Set<Feature> features();

  protected Set<Basic> lacks() {
    return Set.of();
  }

  private String ifItHas(Basic basic, String sql) {
    return has(basic) ? sql : "";
  }

  private boolean has(Basic basic) {
    return !lacks().contains(basic);
  }

  /** Two tables and a view, with all the basics that the engine has. */
  protected final List<String> shop() {
    String id = "id INT NOT NULL" + ifItHas(Basic.KEYS, " PRIMARY KEY");
    return statements(
        "CREATE TABLE customers (%s, email VARCHAR(80) NOT NULL%s)"
            .formatted(id, ifItHas(Basic.KEYS, " UNIQUE")),
        "CREATE TABLE orders (%s, customer_id INT, total DECIMAL(12,2)%s NOT NULL%s%s)"
            .formatted(
                id,
                ifItHas(Basic.DEFAULTS, " DEFAULT 0"),
                ifItHas(Basic.CHECK_CLAUSES, ", CHECK (total >= 0)"),
                ifItHas(Basic.KEYS, ", FOREIGN KEY (customer_id) REFERENCES customers (id)")),
        ifItHas(Basic.INDEXES, "CREATE INDEX orders_total ON orders (total, id)"),
        "CREATE VIEW big_orders AS SELECT id FROM orders WHERE total > 100");
  }

  private static List<String> statements(String... someEmpty) {
    return Stream.of(someEmpty).filter(sql -> !sql.isEmpty()).toList();
  }

  /** DDL that uses as much of the engine as it can. */
  protected List<String> showcase() {
    return shop();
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

  /** Runs the statements of a scenario. */
  protected TestDatabase migrate(TestDatabase database, List<String> statements)
      throws SQLException {
    return database.run(statements);
  }

  @TestFactory
  Stream<DynamicTest> scenarios() throws Exception {
    List<Scenario> scenarios = scenariosToRun();
    assertThat(scenarios).isNotEmpty();
    return scenarios.stream().map(scenario -> dynamicTest(scenario.name(), () -> play(scenario)));
  }

  private void play(Scenario scenario) throws Exception {
    try (TestDatabase database = newDatabase()) {
      Snapshot before = snapshot(migrate(database, scenario.before()));
      Upgrade.checkSnapshotOf(database);
      Snapshot after = snapshot(migrate(database, scenario.change()));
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
    try (TestDatabase database = newDatabase().run(shop())) {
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
      if (has(Basic.DEFAULTS)) {
        assertThat(total.defaultValue().value().orElseThrow()).startsWith("0");
        assertThat(orders.column("customer_id").defaultValue().isNone()).isTrue();
      } else {
        assertThat(total.defaultValue().value()).isEmpty();
      }
      if (has(Basic.KEYS)) {
        assertThat(lower(orders.primaryKey().orElseThrow())).isEqualTo("primary key (id)");
        assertThat(orders.constraints().stream().flatMap(key -> key.referencedTable().stream()))
            .containsExactly(snapshot.table("customers").name());
      } else {
        assertThat(orders.constraints()).isEmpty();
      }
      assertThat(orders.indexes().stream().map(EngineContract::lower).toList())
          .isEqualTo(statements(ifItHas(Basic.INDEXES, "index (total, id)")));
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
        assertThat(SchemaJson.write(source(other).snapshot(database.scope()))).isEqualTo(first);
      }
      assertThat(SchemaJson.readSnapshot(first)).isEqualTo(snapshot(database));
    }
  }

  @Test
  void aGoldenFileShowsNoChangeAgainstItsDatabase() throws Exception {
    try (TestDatabase database = newDatabase().run(showcase())) {
      Snapshot live = snapshot(database.run("CREATE TABLE flyway_schema_history (id INT)"));
      Snapshot golden = SchemaJson.readSnapshot(SchemaJson.write(live.golden()));
      assertThat(golden.tables()).hasSize(live.tables().size() - 1);
      assertThat(Differ.builder().compareNames().build().diff(golden, live).changes()).isEmpty();
    }
  }

  @Test
  void theSameDdlInASecondDatabaseIsNoDrift() throws Exception {
    try (TestDatabase one = newDatabase().run(showcase());
        TestDatabase other = newDatabase()) {
      other.run(
          "CREATE TABLE shifts_ids (a INT" + ifItHas(Basic.KEYS, " PRIMARY KEY") + ")",
          "DROP TABLE shifts_ids");
      Snapshot first = snapshot(one);
      Snapshot second = snapshot(other.run(showcase()));
      Differ.Builder differ = Differ.builder();
      if (!one.scope().equals(Scope.all())) {
        // Only the scope that two snapshots share is compared, and these share none.
        first = first.toBuilder().scope(Scope.all()).build();
        second = second.toBuilder().scope(Scope.all()).build();
        differ.mapSchema(first.schemas().get(0), second.schemas().get(0));
      }
      assertThat(first.tables()).isNotEmpty();
      assertThat(differ.build().diff(first, second).changes()).isEmpty();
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
        Snapshot narrow = snapshot(database, database.connection(), scope);
        assertThat(narrow.tables()).as("%s", scope).isNotEmpty();
        assertThat(narrow).as("%s", scope).isEqualTo(whole.restrict(scope));
      }
      assertThat(snapshot(database, database.connection(), Scope.include("x' OR '%")).tables())
          .isEmpty();
    }
  }

  @Test
  void moreTablesTakeNoMoreQueriesAndOneTableFewRows() throws Exception {
    assumeTrue(features().contains(Feature.BULK_QUERIES));
    try (TestDatabase database = newDatabase().run(shop())) {
      Scope one = Scope.table(snapshot(database).table("orders").name());
      QueryRecorder few = record(database, Scope.all());
      QueryRecorder oneOfFew = record(database, one);
      for (int i = 0; i < 30; i++) {
        database.run(
            statements(
                "CREATE TABLE t"
                    + i
                    + " (a INT, b INT"
                    + ifItHas(Basic.DEFAULTS, " DEFAULT 1")
                    + ")",
                ifItHas(Basic.INDEXES, "CREATE INDEX i" + i + " ON t" + i + " (b)"),
                "CREATE VIEW v" + i + " AS SELECT a FROM t" + i));
      }
      assertThat(record(database, Scope.all()).queries()).isNotEmpty().hasSameSizeAs(few.queries());
      assertThat(record(database, one).rows()).isEqualTo(oneOfFew.rows());
    }
  }

  @Test
  void leavesAnOpenTransactionOpen() throws Exception {
    assumeTrue(has(Basic.TRANSACTIONS));
    try (TestDatabase database = newDatabase().run(shop())) {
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
    try (TestDatabase database = newDatabase().run(shop())) {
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
        assertThatThrownBy(
                () -> snapshot(database, faulty.wrap(database.connection()), Scope.all()))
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
      String check = renamesCheckedColumns() ? ifItHas(Basic.CHECK_CLAUSES, " CHECK (a0 > 0)") : "";
      database.run(
          statements(
              "CREATE TABLE t (a0 INT" + check + ", b INT)",
              ifItHas(Basic.INDEXES, "CREATE INDEX i ON t (a0)")));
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
        Snapshot during = snapshot(database, migrating.wrap(database.connection()), Scope.all());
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
    return snapshot(database, database.connection(), Scope.all());
  }

  private Snapshot snapshot(TestDatabase database, Connection connection, Scope scope) {
    return source(connection).snapshot(database.scope().intersect(scope));
  }

  private QueryRecorder record(TestDatabase database, Scope scope) {
    QueryRecorder recorder = new QueryRecorder();
    snapshot(database, recorder.wrap(database.connection()), scope);
    return recorder;
  }

  private static String lower(Object value) {
    return value.toString().toLowerCase(Locale.ROOT);
  }
}
