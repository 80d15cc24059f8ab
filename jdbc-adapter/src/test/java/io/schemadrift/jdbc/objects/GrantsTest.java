package io.schemadrift.jdbc.objects;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.diff.Audience;
import io.schemadrift.diff.Differ;
import io.schemadrift.diff.Impact;
import io.schemadrift.expect.DriftGate;
import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.jdbc.fixtures.MySqlServer;
import io.schemadrift.jdbc.fixtures.NeedsServer;
import io.schemadrift.jdbc.fixtures.PostgresServer;
import io.schemadrift.jdbc.fixtures.TestDatabase;
import io.schemadrift.jdbc.h2.H2Test;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

/** Grants on each engine that has them. */
class GrantsTest {
  abstract static class Contract {
    final String role = "r" + UUID.randomUUID().toString().substring(0, 8);
    TestDatabase database;

    abstract TestDatabase newDatabase() throws SQLException;

    @BeforeEach
    void createTable() throws SQLException {
      database =
          newDatabase()
              .run("CREATE ROLE " + role, "CREATE TABLE orders (id INT, total INT, note TEXT)");
    }

    @AfterEach
    void close() throws SQLException {
      dropRole();
      database.close();
    }

    void dropRole() throws SQLException {
      database.run("DROP ROLE " + role);
    }

    /** Each change that the statements make, with its impact on readers and on writers. */
    List<String> changesBy(String... statements) throws SQLException {
      JdbcSource source = JdbcSource.builder(database.connection()).readGrants().build();
      Snapshot before = source.snapshot();
      for (String sql : statements) {
        database.run(sql.replace("ROLE", role));
      }
      return Differ.standard().diff(before, source.snapshot()).changes().stream()
          .map(
              change ->
                  "%s %s/%s"
                      .formatted(
                          change.type(),
                          change.impactOn(Audience.READERS),
                          change.impactOn(Audience.WRITERS))
                      .toLowerCase(Locale.ROOT))
          .toList();
    }

    @Test
    void areReadOnlyOnRequest() throws SQLException {
      Snapshot before = database.snapshot();

      assertThat(database.run("GRANT SELECT ON orders TO " + role).snapshot()).isEqualTo(before);
    }

    @Test
    void aRevokedGrantBreaksThoseWhoNeedIt() throws SQLException {
      assertThat(changesBy("GRANT SELECT ON orders TO ROLE"))
          .containsExactly("object_created safe/safe");
      assertThat(changesBy("GRANT INSERT ON orders TO ROLE"))
          .containsExactly("object_changed safe/safe");
      assertThat(changesBy("REVOKE INSERT ON orders FROM ROLE"))
          .containsExactly("object_changed safe/breaking");
      assertThat(changesBy("REVOKE SELECT ON orders FROM ROLE"))
          .containsExactly("object_dropped breaking/risky");
    }

    @Test
    void eachRandomGrantOrRevocationIsOneChangeAndARenamedTableKeepsItsGrants()
        throws SQLException {
      Random random = new Random(1);
      Set<String> held = new HashSet<>();
      Set<String> played = new HashSet<>();
      for (int step = 0; step < 30; step++) {
        String privilege = List.of("SELECT", "INSERT", "DELETE").get(random.nextInt(3));
        boolean hadNone = held.isEmpty();
        boolean revoked = !held.add(privilege) && held.remove(privilege);
        String sql = revoked ? "REVOKE %s ON orders FROM ROLE" : "GRANT %s ON orders TO ROLE";
        String type =
            hadNone ? "object_created" : held.isEmpty() ? "object_dropped" : "object_changed";

        assertThat(changesBy(sql.formatted(privilege))).singleElement().asString().startsWith(type);
        played.add(type);
      }
      assertThat(played).hasSize(3);
      changesBy("GRANT UPDATE ON orders TO ROLE");
      assertThat(changesBy("ALTER TABLE orders RENAME TO sales"))
          .containsExactlyElementsOf(ofARename());
    }

    List<String> ofARename() {
      return List.of("table_renamed breaking/breaking");
    }
  }

  @Nested
  class OnH2 extends Contract {
    @Override
    TestDatabase newDatabase() throws SQLException {
      return H2Test.inMemory("");
    }

    @Test
    void aSchemaHasGrants() throws SQLException {
      assertThat(changesBy("GRANT ALL ON SCHEMA public TO ROLE"))
          .containsExactly("object_created safe/safe");
      assertThat(changesBy("REVOKE DELETE ON SCHEMA public FROM ROLE"))
          .containsExactly("object_changed safe/breaking");
    }
  }

  @Nested
  @NeedsServer(PostgresServer.URL)
  class OnPostgres extends Contract {
    @Override
    TestDatabase newDatabase() throws SQLException {
      return PostgresServer.newDatabase();
    }

    @Override
    void dropRole() throws SQLException {
      database.run("DROP OWNED BY " + role);
      super.dropRole();
    }

    @Test
    void aGrantFollowsWhatItIsOn() throws SQLException {
      changesBy(
          "CREATE FUNCTION f() RETURNS int LANGUAGE sql AS 'SELECT 1'",
          "GRANT EXECUTE ON FUNCTION f TO ROLE",
          "GRANT SELECT, UPDATE (total, note) ON orders TO ROLE");

      assertThat(changesBy("ALTER TABLE orders RENAME total TO sum"))
          .containsExactly("column_renamed breaking/breaking");
      assertThat(changesBy("ALTER TABLE orders DROP note"))
          .containsExactly("column_removed breaking/breaking");
      assertThat(changesBy("ALTER FUNCTION f RENAME TO g"))
          .containsExactly("object_renamed breaking/breaking");
      assertThat(changesBy("REVOKE EXECUTE ON FUNCTION g FROM PUBLIC"))
          .containsExactly("object_dropped breaking/breaking");
      assertThat(changesBy("DROP FUNCTION g")).containsExactly("object_dropped breaking/breaking");
    }

    @Test
    void anInsertNeedsItsSerialsSequence() throws SQLException {
      changesBy(
          "ALTER TABLE orders ADD n serial",
          "GRANT INSERT ON orders TO ROLE",
          "GRANT USAGE ON orders_n_seq TO ROLE");

      assertThat(changesBy("REVOKE USAGE ON orders_n_seq FROM ROLE"))
          .containsExactly("object_changed safe/breaking");
    }

    @Test
    void aPrivilegeThatNobodyMissesIsSafeToRevoke() throws SQLException {
      changesBy(
          "CREATE FUNCTION f() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NEW; END'",
          "GRANT SELECT (total) ON orders TO ROLE");

      assertThat(changesBy("REVOKE EXECUTE ON FUNCTION f FROM PUBLIC"))
          .containsExactly("object_dropped safe/safe");
      assertThat(
              changesBy(
                  "REVOKE SELECT (total) ON orders FROM ROLE", "GRANT SELECT ON orders TO ROLE"))
          .containsExactly("object_changed safe/safe");
    }

    @Test
    void aTableNeedsTheGrantsOfItsSchema() throws SQLException {
      JdbcSource source = JdbcSource.builder(database.connection()).readGrants().build();
      Snapshot before = source.snapshot(Scope.include("public.orders"));
      database.run("REVOKE USAGE ON SCHEMA public FROM PUBLIC");

      assertThat(
              DriftGate.failOn(Impact.BREAKING)
                  .using("orders")
                  .evaluate(before, source.snapshot(before.scope()))
                  .changes())
          .singleElement()
          .asString()
          .contains("grant to public");
    }

    @Test
    void anotherOwnerIsOneChange() throws SQLException {
      assertThat(changesBy("ALTER TABLE orders OWNER TO ROLE"))
          .containsExactly("object_changed risky/risky");
    }
  }

  abstract static class MySqlFamily extends Contract {
    /** The grant stays with the old name. */
    @Override
    List<String> ofARename() {
      return List.of("table_renamed breaking/breaking", "object_dropped breaking/breaking");
    }

    @Test
    void routinesColumnsAndTheDatabaseHaveGrants() throws SQLException {
      changesBy(
          "CREATE PROCEDURE p() SELECT 1",
          "GRANT EXECUTE ON PROCEDURE p TO ROLE",
          "GRANT SELECT, UPDATE (total) ON orders TO ROLE",
          "GRANT DELETE ON * TO ROLE");

      assertThat(changesBy("REVOKE EXECUTE ON PROCEDURE p FROM ROLE"))
          .containsExactly("object_dropped breaking/breaking");
      assertThat(changesBy("REVOKE UPDATE (total) ON orders FROM ROLE"))
          .containsExactly("object_changed safe/breaking");
      assertThat(changesBy("REVOKE DELETE ON * FROM ROLE"))
          .containsExactly("object_dropped safe/breaking");
    }
  }

  @Nested
  @NeedsServer(MySqlServer.MARIADB_URL)
  class OnMariaDb extends MySqlFamily {
    @Override
    TestDatabase newDatabase() throws SQLException {
      return MySqlServer.MARIADB.newDatabase();
    }
  }

  @Nested
  @NeedsServer(MySqlServer.MYSQL_URL)
  class OnMySql extends MySqlFamily {
    @Override
    TestDatabase newDatabase() throws SQLException {
      return MySqlServer.MYSQL.newDatabase();
    }
  }
}
