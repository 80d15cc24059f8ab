package io.schemadrift.jdbc.postgresql;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.jdbc.fixtures.Interceptor;
import io.schemadrift.jdbc.fixtures.NeedsServer;
import io.schemadrift.jdbc.fixtures.PostgresServer;
import io.schemadrift.jdbc.fixtures.QueryRecorder;
import io.schemadrift.jdbc.fixtures.TestDatabase;
import io.schemadrift.model.SchemaObject;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A snapshot keeps nobody waiting, and minds only the DDL that its scope depends on. */
@NeedsServer(PostgresServer.URL)
class PostgresGuestTest {
  private static final Scope SHOP = Scope.include("shop.*");

  /** Each schema but "other" holds something that one kind of text in "shop" names. */
  private static final String SCHEMA =
      """
      CREATE SCHEMA shop; CREATE SCHEMA other;
      CREATE SCHEMA of_view; CREATE TABLE of_view.t (a int);
      CREATE SCHEMA of_rule; CREATE TABLE of_rule.t (a int);
      CREATE SCHEMA of_policy; CREATE TABLE of_policy.t (a int);
      CREATE SCHEMA of_body; CREATE TABLE of_body.t (a int);
      CREATE SCHEMA of_publication; CREATE TABLE of_publication.t (a int);
      CREATE SCHEMA of_default; CREATE SEQUENCE of_default.s;
      CREATE SCHEMA of_column; CREATE TYPE of_column.e AS ENUM ('a');
      CREATE SCHEMA of_field; CREATE TYPE of_field.e AS ENUM ('a');
      CREATE SCHEMA of_argument; CREATE TYPE of_argument.e AS ENUM ('a');
      CREATE SCHEMA of_check; CREATE FUNCTION of_check.f(int) RETURNS int IMMUTABLE RETURN $1;
      CREATE SCHEMA of_index; CREATE FUNCTION of_index.f(int) RETURNS int IMMUTABLE RETURN $1;
      CREATE SCHEMA of_domain; CREATE FUNCTION of_domain.f(int) RETURNS int IMMUTABLE RETURN $1;
      CREATE SCHEMA of_key; CREATE FUNCTION of_key.f(int) RETURNS int IMMUTABLE RETURN $1;
      CREATE SCHEMA of_call; CREATE FUNCTION of_call.f(int) RETURNS int RETURN 1;
      CREATE SCHEMA of_trigger;
      CREATE FUNCTION of_trigger.f() RETURNS trigger LANGUAGE plpgsql
        AS 'BEGIN PERFORM of_call.f(1); RETURN NEW; END';
      CREATE DOMAIN shop.d AS int CHECK (of_domain.f(VALUE) > 0);
      CREATE TYPE shop.pair AS (e of_field.e);
      CREATE TABLE shop.orders (
        id int DEFAULT nextval('of_default.s') CHECK (of_check.f(id) > 0), e of_column.e[],
        twice int GENERATED ALWAYS AS (id * 2) STORED, EXCLUDE (id WITH =));
      CREATE INDEX ON shop.orders (of_index.f(id)) WHERE id > 0;
      CREATE TABLE shop.parts (a int) PARTITION BY RANGE (of_key.f(a));
      CREATE VIEW shop.v AS SELECT a FROM of_view.t;
      CREATE RULE r AS ON DELETE TO shop.orders DO DELETE FROM of_rule.t WHERE a = old.id;
      CREATE POLICY p ON shop.orders USING (id IN (SELECT a FROM of_policy.t));
      CREATE FUNCTION shop.total(of_argument.e DEFAULT 'a') RETURNS bigint
        RETURN (SELECT sum(a) FROM of_body.t);
      CREATE TRIGGER g BEFORE INSERT ON shop.orders FOR EACH ROW WHEN (new.id > 0)
        EXECUTE FUNCTION of_trigger.f();
      CREATE PUBLICATION feed FOR TABLE of_publication.t, shop.orders WHERE (id > 0)
      """;

  private static final String REBUILD_OTHER =
      """
      DROP SCHEMA other CASCADE; CREATE SCHEMA other;
      CREATE TYPE other.e AS ENUM ('a'); CREATE SEQUENCE other.s;
      CREATE FUNCTION other.f(int) RETURNS int RETURN 1;
      CREATE DOMAIN other.d AS int CHECK (other.f(VALUE) > 0);
      CREATE TABLE other.t (a other.d CHECK (a > 0), e other.e);
      CREATE POLICY p ON other.t USING (a > 0);
      CREATE FUNCTION other.total() RETURNS bigint RETURN (SELECT sum(a) FROM other.t);
      CREATE VIEW other.v AS SELECT a FROM of_view.t
      """;

  private TestDatabase database;
  private TestDatabase others;

  @BeforeEach
  void createDatabase() throws SQLException {
    database = PostgresServer.newDatabase(getClass().getAnnotation(NeedsServer.class).value());
    others = new TestDatabase(database.url());
    database.run(SCHEMA, REBUILD_OTHER);
  }

  @AfterEach
  void dropDatabase() throws SQLException {
    others.close();
    database.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"SELECT 1", "BEGIN"})
  void holdsNoLockFromOneQueryToTheNext(String start) throws Exception {
    String tables =
        others.value(
            "SELECT string_agg(oid::regclass::text, ', ') FROM pg_class"
                + " WHERE oid >= 16384 AND relkind IN ('r', 'p', 'v')");
    QueryRecorder locking =
        new QueryRecorder(number -> others.run("BEGIN; LOCK " + tables + " NOWAIT; ROLLBACK"));

    assertThat(source(locking.wrap(database.run(start).connection())).snapshot())
        .isEqualTo(database.snapshot());
  }

  /** The slow view's tables come free one by one, each before the wait for it times out. */
  @ParameterizedTest
  @ValueSource(strings = {"autosave=never", "autosave=always&cleanupSavepoints=true"})
  void aSlowViewDoesNotHoldUpAnAlterOfAnotherTable(String setting) throws Exception {
    int steps = 40;
    StringBuilder view = new StringBuilder("CREATE VIEW shop.z_slow AS SELECT 1 FROM shop.parts");
    for (int i = 0; i < steps; i++) {
      database.run("CREATE TABLE other.step" + i + " ()");
      view.append(", other.step").append(i);
    }
    database.run(view.toString());
    others.run("BEGIN");
    for (int i = steps - 1; i >= 0; i--) {
      others.run("SAVEPOINT s" + i + "; LOCK other.step" + i);
    }
    try (Connection connection = DriverManager.getConnection(database.url() + "&" + setting)) {
      Future<Snapshot> read =
          CompletableFuture.supplyAsync(() -> source(connection).snapshot(SHOP));
      await(
          "SELECT 1 FROM pg_locks WHERE relation = 'other.step0'::regclass AND NOT granted", read);
      Future<?> alter = runInBackground("ALTER TABLE of_view.t ADD b int");
      int freed = 0;
      while (!alter.isDone() && freed < steps) {
        others.run("ROLLBACK TO s" + freed++, "SELECT pg_sleep(0.1)");
      }
      others.run("ROLLBACK");
      alter.get();

      assertThat(freed).as("tables freed before the ALTER ran").isLessThan(steps);
      assertThat(read.get()).isEqualTo(database.snapshot(SHOP));
    }
  }

  /** The server gives up on every batch, as it does when views are slow to print. */
  @ParameterizedTest
  @ValueSource(strings = {"autosave=never", "autosave=always&cleanupSavepoints=true"})
  void printsAViewAloneThatNoBatchHasTimeFor(String setting) throws Exception {
    database.run("CREATE VIEW shop.w AS SELECT 1 AS a");
    Snapshot expected = database.snapshot(SHOP);
    try (Connection real = DriverManager.getConnection(database.url() + "&" + setting)) {
      Connection slow =
          Interceptor.wrap(
              Connection.class,
              real,
              (method, arguments, call) -> {
                if (method.getName().equals("prepareStatement")
                    && arguments[0] instanceof String sql
                    && sql.contains("pg_get_viewdef")) {
                  arguments[0] = sql.replace("= 500;", "= 20; SELECT pg_sleep(10);");
                  assertThat(arguments[0].equals(sql)).isEqualTo(sql.contains("lock_timeout"));
                }
                return call.run();
              });
      assertThat(source(slow).snapshot(SHOP)).isEqualTo(expected);
    }
  }

  @Test
  void readsMoreViewsThanOneBatchHolds() throws Exception {
    createViews(300);

    assertThat(database.snapshot(Scope.include("shop.n*")).tables())
        .hasSize(300)
        .allSatisfy(
            view ->
                assertThat(view.viewDefinition().value())
                    .contains("SELECT " + view.name().table().substring(1) + " AS a"));
  }

  @Test
  void givesUpTheProfileOfASlowTable() throws Exception {
    database.run(
        "CREATE TABLE shop.slow AS SELECT 1 AS a",
        "ALTER TABLE shop.slow ENABLE ROW LEVEL SECURITY",
        "CREATE POLICY p ON shop.slow USING (pg_sleep(10) IS NOT NULL)",
        "CREATE TABLE shop.then_quick AS SELECT 1 AS a",
        "SET ROLE pg_read_all_data");

    Snapshot snapshot =
        JdbcSource.builder(database.connection()).profileRows(10).build().snapshot(SHOP);

    assertThat(snapshot.table("slow").column("a").profile()).isEmpty();
    assertThat(snapshot.table("then_quick").column("a").profile()).isPresent();
  }

  @Test
  void waitsForNoLockThatOnlyAnUnusedFunctionNeeds() throws Exception {
    others.run("BEGIN; LOCK other.t");

    assertThat(source(database.connection()).snapshot(SHOP).objects())
        .extracting(SchemaObject::schema)
        .contains("of_trigger", "of_call", "of_default", "of_column")
        .doesNotContain("other");
  }

  @ParameterizedTest
  @ValueSource(strings = {"SELECT 1", "BEGIN", "BEGIN ISOLATION LEVEL REPEATABLE READ"})
  void ddlOutsideTheScopeBeforeEveryQueryDoesNoHarm(String start) throws Exception {
    Snapshot quiet = source(database.connection()).snapshot(SHOP);
    for (String ddl :
        List.of(
            "GRANT USAGE ON SCHEMA other TO PUBLIC; REVOKE ALL ON SCHEMA other FROM PUBLIC;"
                + " GRANT SELECT ON other.t TO PUBLIC; GRANT ALL ON FUNCTION other.f TO PUBLIC",
            "DISCARD TEMP; CREATE FUNCTION pg_temp.f() RETURNS int RETURN 1;"
                + " CREATE TYPE pg_temp.e AS ENUM ('a'); CREATE TEMP TABLE t (a serial)",
            REBUILD_OTHER)) {
      others.run(ddl);
      Connection busy = new QueryRecorder(number -> others.run(ddl)).wrap(database.connection());
      database.run(start);

      assertThat(source(busy).snapshot(SHOP)).as(ddl).isEqualTo(quiet);
      database.run("ROLLBACK");
    }
  }

  /** Query 2 comes after the transaction's view is fixed, and before any text is printed. */
  @Test
  void noticesARenameOutsideTheScopeOfWhatItNames() throws Exception {
    for (String ddl :
        List.of(
            "ALTER TABLE of_view.t RENAME a TO b",
            "ALTER TABLE of_rule.t RENAME a TO b",
            "ALTER TABLE of_policy.t RENAME a TO b",
            "ALTER TABLE of_body.t RENAME a TO b",
            "ALTER TABLE of_view.t RENAME TO u",
            "ALTER TABLE of_publication.t RENAME TO u",
            "ALTER SEQUENCE of_default.s RENAME TO u",
            "ALTER TYPE of_column.e RENAME TO u",
            "ALTER TYPE of_argument.e RENAME VALUE 'a' TO 'b'",
            "ALTER FUNCTION of_check.f RENAME TO u",
            "ALTER FUNCTION of_index.f RENAME TO u",
            "ALTER FUNCTION of_trigger.f RENAME TO u")) {
      assertReadsTheStateAfter(ddl);
    }
    String used =
        "view rule policy body publication default column field argument check index domain key"
            + " trigger";
    for (String use : used.split(" ", -1)) {
      assertReadsTheStateAfter("ALTER SCHEMA of_" + use + " RENAME TO was_" + use);
    }
  }

  @Test
  void noticesARenameOfAWholeRowOrOfAMeansOfSearch() throws Exception {
    database.run(
        """
        CREATE TEXT SEARCH CONFIGURATION other.words (COPY = simple);
        CREATE TEXT SEARCH DICTIONARY other.stems (TEMPLATE = simple);
        CREATE OPERATOR CLASS other.ops FOR TYPE int USING hash AS OPERATOR 1 =, FUNCTION 1 hashint4(int);
        CREATE TABLE shop.texts (
          id int, body text CHECK (ts_lexize('other.stems', body) <> '{}'),
          EXCLUDE USING hash (id other.ops WITH =));
        CREATE INDEX ON shop.texts (to_tsvector('other.words', body));
        CREATE TABLE shop.checked (a int, CHECK (checked IS NOT NULL));
        CREATE TABLE shop.indexed (a int);
        CREATE INDEX ON shop.indexed (a) WHERE indexed IS NOT NULL
        """);

    assertReadsTheStateAfter("ALTER TEXT SEARCH CONFIGURATION other.words RENAME TO u");
    assertReadsTheStateAfter("ALTER TEXT SEARCH DICTIONARY other.stems RENAME TO u");
    assertReadsTheStateAfter("ALTER OPERATOR CLASS other.ops USING hash RENAME TO u");
    assertReadsTheStateAfter("ALTER TABLE shop.checked RENAME TO was_checked");
    assertReadsTheStateAfter("ALTER TABLE shop.indexed RENAME TO was_indexed");
  }

  /** A scope that is much of the catalog is first checked by a scan of it all. */
  @Test
  void noticesARenameInALargeScopeToo() throws Exception {
    createViews(100);

    assertReadsTheStateAfter("ALTER TABLE of_view.t RENAME a TO b");
    assertReadsTheStateAfter("ALTER TYPE of_argument.e RENAME VALUE 'a' TO 'b'");
    assertReadsTheStateAfter("ALTER SCHEMA of_check RENAME TO renamed");
  }

  /** Each pass then sees a column under one name, and its check under the other. */
  @Test
  void doesNotTrustTwoReadsThatAreTornAlike() throws Exception {
    Snapshot expected = source(database.connection()).snapshot(SHOP);
    int[] renames = {0};
    Connection flipping =
        Interceptor.wrap(
            Connection.class,
            database.run("BEGIN").connection(),
            (method, arguments, call) -> {
              if (!method.getName().equals("prepareStatement") || renames[0] == 4) {
                return call.run();
              }
              String sql = (String) arguments[0];
              if (renames[0] % 2 == 0 && sql.contains("k.conbin")) {
                renames[0]++;
                others.run("ALTER TABLE shop.orders RENAME id TO flipped");
              } else if (renames[0] % 2 == 1) {
                renames[0]++;
                others.run("ALTER TABLE shop.orders RENAME flipped TO id");
              }
              return call.run();
            });

    assertThat(source(flipping).snapshot(SHOP)).isEqualTo(expected);
    assertThat(renames[0]).isEqualTo(4);
  }

  /** The new table shows whether the rest was read again with the text. */
  private void assertReadsTheStateAfter(String ddl) {
    QueryRecorder renaming =
        new QueryRecorder(
            number -> {
              if (number == 2) {
                others.run(ddl + "; DROP TABLE IF EXISTS shop.mark; CREATE TABLE shop.mark ()");
              }
            });
    assertThat(source(renaming.wrap(database.connection())).snapshot(SHOP))
        .as(ddl)
        .isEqualTo(source(database.connection()).snapshot(SHOP));
  }

  private void createViews(int count) throws SQLException {
    database.run(
        "DO $$ BEGIN FOR i IN 1.."
            + count
            + " LOOP EXECUTE format('CREATE VIEW shop.n%s AS SELECT %s AS a', i, i); END LOOP; END $$");
  }

  private Future<?> runInBackground(String sql) {
    FutureTask<TestDatabase> task = new FutureTask<>(() -> database.run(sql));
    new Thread(task).start();
    return task;
  }

  private void await(String query, Future<?> read) throws SQLException {
    while (others.value(query) == null) {
      assertThat(read).as("a read that has to wait").isNotDone();
    }
  }

  private static JdbcSource source(Connection connection) {
    return JdbcSource.builder(connection).timeout(Duration.ofSeconds(30)).build();
  }
}
