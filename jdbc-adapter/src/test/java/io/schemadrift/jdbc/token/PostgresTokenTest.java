package io.schemadrift.jdbc.token;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.jdbc.JdbcTarget;
import io.schemadrift.jdbc.fixtures.NeedsServer;
import io.schemadrift.jdbc.fixtures.PostgresServer;
import io.schemadrift.jdbc.fixtures.QueryRecorder;
import io.schemadrift.jdbc.fixtures.TestDatabase;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import io.schemadrift.source.SnapshotException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The token, as an account sees it that may only read. */
@NeedsServer(PostgresServer.URL)
class PostgresTokenTest {
  private final String role = "r" + UUID.randomUUID().toString().replace("-", "");
  private TestDatabase database;
  private Connection account;
  private JdbcSource source;

  TestDatabase newDatabase() throws SQLException {
    return PostgresServer.newDatabase();
  }

  @BeforeEach
  void open() throws SQLException {
    database = newDatabase();
    run(
        "CREATE TABLE t (id int PRIMARY KEY, a int, b text)",
        "CREATE ROLE {me}",
        "CREATE ROLE {me}_group");
    account = database.connect();
    TestDatabase.run(account, "SET ROLE " + role, "SET default_transaction_read_only = on");
    source = JdbcSource.of(account);
  }

  @AfterEach
  void close() throws SQLException {
    account.close();
    run("DROP OWNED BY {me}, {me}_group CASCADE", "DROP ROLE {me}, {me}_group");
    database.close();
  }

  private void run(String... statements) throws SQLException {
    for (String sql : statements) {
      database.run(sql.replace("{me}", role));
    }
  }

  private String token() {
    return source.changeToken(Scope.all()).orElseThrow();
  }

  /** Each line has to change the snapshot, or it would prove nothing. */
  private void eachChangesSnapshotAndToken(String lines) throws SQLException {
    Snapshot before = source.snapshot();
    for (String sql : lines.lines().toList()) {
      String token = token();
      run(sql);
      Snapshot after = source.snapshot();
      assertThat(after).as(sql).isNotEqualTo(before);
      assertThat(token()).as(sql).isNotEqualTo(token);
      before = after;
    }
  }

  @Test
  void changesWithDdlThatTouchesFewCatalogs() throws SQLException {
    eachChangesSnapshotAndToken(
        """
        ALTER TABLE t RENAME a TO c
        COMMENT ON COLUMN t.c IS 'one'
        COMMENT ON COLUMN t.c IS NULL
        CREATE SCHEMA s
        ALTER SCHEMA s RENAME TO other
        CREATE SEQUENCE q; ALTER TABLE t ALTER c SET DEFAULT nextval('q')
        ALTER SEQUENCE q OWNED BY t.c
        ALTER SEQUENCE q OWNED BY NONE
        CREATE TYPE mood AS ENUM ('sad')
        ALTER TYPE mood RENAME VALUE 'sad' TO 'glad'
        CREATE TYPE span AS RANGE (subtype = int)
        CREATE TABLE child (id int NOT NULL, c int, b text)
        ALTER TABLE child INHERIT t
        ALTER TABLE child NO INHERIT t
        ALTER EXTENSION plpgsql ADD TABLE child
        ALTER EXTENSION plpgsql DROP TABLE child
        ALTER TABLE child ADD CONSTRAINT k FOREIGN KEY (id) REFERENCES t
        ALTER TABLE child ALTER CONSTRAINT k DEFERRABLE
        CREATE UNIQUE INDEX CONCURRENTLY i ON child (id)
        ALTER TABLE child REPLICA IDENTITY USING INDEX i
        DROP INDEX CONCURRENTLY i
        CREATE TABLE parted (id int NOT NULL, c int, b text) PARTITION BY RANGE (id)
        ALTER TABLE parted ATTACH PARTITION child DEFAULT
        ALTER TABLE parted DETACH PARTITION child
        CREATE VIEW v AS SELECT id FROM t
        CREATE OR REPLACE VIEW v AS SELECT id FROM t WHERE id > 1
        CREATE RULE r AS ON DELETE TO t DO INSTEAD NOTHING
        ALTER TABLE t DISABLE RULE r
        CREATE MATERIALIZED VIEW m AS SELECT 1 AS one WITH NO DATA
        REFRESH MATERIALIZED VIEW m
        CREATE COLLATION plain FROM "C"; ALTER TABLE t ALTER b TYPE text COLLATE plain
        ALTER COLLATION plain RENAME TO simple
        CREATE TEXT SEARCH CONFIGURATION words (COPY = simple); CREATE INDEX ON t (to_tsvector('words', b))
        ALTER TEXT SEARCH CONFIGURATION words RENAME TO terms
        CREATE OPERATOR === (FUNCTION = int4eq, LEFTARG = int, RIGHTARG = int); ALTER TABLE t ADD CHECK (id === 1)
        ALTER OPERATOR === (int, int) SET SCHEMA other
        CREATE FUNCTION e() RETURNS event_trigger LANGUAGE plpgsql AS 'BEGIN END'
        CREATE EVENT TRIGGER g ON sql_drop EXECUTE FUNCTION e()
        ALTER EVENT TRIGGER g DISABLE
        CREATE PUBLICATION p
        ALTER PUBLICATION p ADD TABLES IN SCHEMA other
        ALTER PUBLICATION p DROP TABLES IN SCHEMA other
        CREATE FOREIGN DATA WRAPPER w; CREATE SERVER far FOREIGN DATA WRAPPER w; CREATE FOREIGN TABLE f (a int) SERVER far
        CREATE EXTENSION citext
        ALTER EXTENSION citext SET SCHEMA other
        DROP EXTENSION citext
        CREATE ROLE {me}_a; CREATE POLICY mine ON t TO {me}_a USING (true)
        ALTER ROLE {me}_a RENAME TO {me}_b
        DROP POLICY mine ON t; DROP ROLE {me}_b
        """);
  }

  @Test
  void changesWithTheAccountsAccess() throws SQLException {
    run("GRANT SELECT ON t TO {me}_group");
    eachChangesSnapshotAndToken(
        """
        GRANT SELECT (a) ON t TO {me}
        REVOKE SELECT (a) ON t FROM {me}
        GRANT {me}_group TO {me}
        REVOKE USAGE ON SCHEMA public FROM PUBLIC
        GRANT USAGE ON SCHEMA public TO PUBLIC
        REVOKE {me}_group FROM {me}
        GRANT pg_read_all_data TO {me}
        REVOKE pg_read_all_data FROM {me}
        ALTER ROLE {me} SUPERUSER
        ALTER ROLE {me} NOSUPERUSER; ALTER ROLE {me} NOINHERIT; GRANT {me}_group TO {me}
        REVOKE {me}_group FROM {me}; ALTER ROLE {me} INHERIT; GRANT {me}_group TO {me}
        REVOKE EXECUTE ON FUNCTION pg_control_system FROM PUBLIC
        """);
    String token = token();
    TestDatabase.run(account, "RESET ROLE");
    assertThat(token()).isNotEqualTo(token);
  }

  @Test
  void changesWheneverRandomGrantsChangeTheSnapshot() throws SQLException {
    List<String> steps =
        """
        GRANT SELECT ON t TO {who}
        REVOKE SELECT ON t FROM {who}
        GRANT SELECT (a) ON t TO {who}
        REVOKE SELECT (a) ON t FROM {who}
        GRANT USAGE ON SCHEMA public TO {who}
        REVOKE USAGE ON SCHEMA public FROM {who}
        ALTER TABLE t OWNER TO {who}
        ALTER TABLE t OWNER TO CURRENT_USER
        GRANT {me}_group TO {me}
        REVOKE {me}_group FROM {me}
        ALTER ROLE {me} INHERIT
        ALTER ROLE {me} NOINHERIT
        """
            .lines()
            .toList();
    run("REVOKE USAGE ON SCHEMA public FROM PUBLIC");
    source = JdbcSource.builder(account).readGrants().build();
    JdbcSource plain = JdbcSource.of(account);
    Random random = new Random(Long.getLong("schemadrift.seed", 1));
    Snapshot before = source.snapshot();
    int changes = 0;
    for (int i = 0; i < 100; i++) {
      String who = random.nextBoolean() ? "{me}" : "{me}_group";
      String sql = steps.get(random.nextInt(steps.size())).replace("{who}", who);
      // The token that includes grants would also change with the roles of other tests.
      Optional<String> token = plain.changeToken(Scope.all());
      run(sql);
      Snapshot after = source.snapshot();
      if (!after.equals(before)) {
        assertThat(plain.changeToken(Scope.all())).as("step %d, %s", i, sql).isNotEqualTo(token);
        changes++;
      }
      before = after;
    }
    assertThat(changes).isGreaterThan(10);
  }

  @Test
  void changesWithTheNameOfAGranteeIfGrantsAreRead() throws SQLException {
    source = JdbcSource.builder(account).readGrants().build();
    eachChangesSnapshotAndToken(
        """
        CREATE ROLE {me}_a; GRANT INSERT ON t TO {me}_a
        ALTER ROLE {me}_a RENAME TO {me}_b
        DROP OWNED BY {me}_b; DROP ROLE {me}_b
        """);
  }

  @Test
  void changesWhenAnOlderTransactionCommitsLast() throws SQLException {
    run("CREATE TABLE u (a int)");
    try (Connection slow = database.connect()) {
      TestDatabase.run(slow, "BEGIN", "ALTER TABLE u RENAME a TO b");
      run("ALTER TABLE t RENAME a TO c");
      String token = token();
      TestDatabase.run(slow, "COMMIT");
      assertThat(token()).isNotEqualTo(token);
    }
  }

  @Test
  void staysThroughRowsUpkeepAndTemporaryObjects() throws SQLException {
    run("CREATE TABLE log (id serial, note text)");
    String token = token();
    for (String sql :
        List.of(
            "INSERT INTO t SELECT n, n, 'x' FROM generate_series(1, 1000) n",
            "INSERT INTO log (note) VALUES ('x'); UPDATE t SET a = 0; DELETE FROM t WHERE id > 9",
            "VACUUM (FREEZE, ANALYZE)",
            "CREATE TEMP TABLE work (id serial PRIMARY KEY, note text DEFAULT 'x' CHECK (note > ''))",
            "CREATE TEMP VIEW seen AS SELECT * FROM work; COMMENT ON TABLE work IS 'mine'",
            "CREATE FUNCTION pg_temp.f() RETURNS int LANGUAGE sql AS 'SELECT 1'",
            "DISCARD TEMP",
            "CREATE ROLE {me}_a; GRANT {me}_group TO {me}_a; DROP ROLE {me}_a",
            "BEGIN; ALTER TABLE t ADD z int; ROLLBACK")) {
      run(sql);
      assertThat(token()).as(sql).isEqualTo(token);
    }
    TestDatabase.run(account, "SET search_path = ''", "SET TimeZone = 'Asia/Tokyo'");
    assertThat(JdbcTarget.of(source).changeToken(Scope.all())).contains(token);
  }

  @Test
  void coversEveryCatalogThatTheReaderNames() throws SQLException {
    run(
        "CREATE TYPE mood AS ENUM ('sad'); CREATE TABLE u (id serial REFERENCES t, m mood, n text COLLATE \"C\")",
        "CREATE INDEX ON u (n text_pattern_ops); CREATE VIEW v AS SELECT * FROM u");
    QueryRecorder reading = new QueryRecorder();
    QueryRecorder asking = new QueryRecorder();
    JdbcSource.builder(reading.wrap(account)).readGrants().build().snapshot();
    JdbcSource.of(asking.wrap(account)).changeToken(Scope.all());

    assertThat(catalogsIn(reading)).hasSizeGreaterThan(20).isSubsetOf(catalogsIn(asking));
  }

  private Set<String> catalogsIn(QueryRecorder recorder) throws SQLException {
    List<String> catalogs =
        List.of(
            database
                .value("SELECT string_agg(relname, ' ') FROM pg_class WHERE relkind = 'r'")
                .split(" ", -1));
    return Pattern.compile("pg_\\w+")
        .matcher(String.join(" ", recorder.queries()))
        .results()
        .map(MatchResult::group)
        .filter(catalogs::contains)
        .collect(Collectors.toSet());
  }

  @Test
  void isNotOfferedWhereItCouldMissAChange() throws SQLException {
    assertThat(JdbcSource.builder(account).profileRows(10).build().changeToken(Scope.all()))
        .isEmpty();

    TestDatabase.run(account, "BEGIN");
    assertThat(source.changeToken(Scope.all())).isEmpty();
    TestDatabase.run(account, "COMMIT");

    run("REVOKE SELECT ON pg_cast FROM PUBLIC");
    assertThat(source.changeToken(Scope.all())).isEmpty();
    assertThat(source.snapshot().tables()).hasSize(1);
  }

  @Test
  void isNotOfferedForASmallPartOfALargeDatabase() throws SQLException {
    assertThat(source.changeToken(Scope.include("public.t"))).isPresent();
    run(
        "DO 'BEGIN FOR i IN 1..500 LOOP EXECUTE format(''CREATE VIEW v%s AS SELECT'', i); END LOOP; END'");
    assertThat(source.changeToken(Scope.include("public.t"))).isEmpty();
    assertThat(source.changeToken(Scope.include("public.*"))).isPresent();
  }

  @Test
  void waitsForNoTableAndKeepsTheTimeout() throws SQLException {
    String token = token();
    run("BEGIN", "LOCK t");
    try {
      assertThat(token()).isEqualTo(token);
      run("LOCK pg_event_trigger");
      JdbcSource hasty = JdbcSource.builder(account).timeout(Duration.ofMillis(200)).build();
      assertThatThrownBy(() -> hasty.changeToken(Scope.all()))
          .isInstanceOf(SnapshotException.class)
          .hasMessageContaining("within the timeout of 200 ms");
    } finally {
      run("ROLLBACK");
    }
    assertThat(token()).isEqualTo(token);
  }
}
