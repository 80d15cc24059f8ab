package io.schemadrift.jdbc.follow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.schemadrift.diff.Differ;
import io.schemadrift.follow.Follower;
import io.schemadrift.follow.Plan;
import io.schemadrift.jdbc.FollowException;
import io.schemadrift.jdbc.JdbcTarget;
import io.schemadrift.jdbc.fixtures.Interceptor;
import io.schemadrift.jdbc.fixtures.TestDatabase;
import io.schemadrift.model.Snapshot;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** These engines commit each statement, so a run that dies leaves the target half changed. */
class KilledRunTest {
  private static final String BEFORE =
      """
      CREATE TABLE "orders" ("id" INT PRIMARY KEY, "net" INT, "price" INT, "total" INT,
        "note" VARCHAR(10) NOT NULL, "fax" VARCHAR(10) NOT NULL);
      CREATE TABLE "clients" ("id" INT PRIMARY KEY, "name" VARCHAR(10));
      """;
  private static final String MIGRATION =
      """
      ALTER TABLE "orders" RENAME COLUMN "total" TO "gross";
      ALTER TABLE "orders" RENAME COLUMN "price" TO "total";
      ALTER TABLE "orders" RENAME COLUMN "net" TO "price";
      ALTER TABLE "orders" ALTER COLUMN "id" SET DATA TYPE BIGINT;
      ALTER TABLE "orders" ALTER COLUMN "total" SET DATA TYPE BIGINT;
      ALTER TABLE "orders" ALTER COLUMN "note" VARCHAR(80) NULL;
      ALTER TABLE "orders" DROP COLUMN "fax";
      ALTER TABLE "orders" ADD COLUMN "city" VARCHAR(40) DEFAULT 'it''s';
      ALTER TABLE "orders" RENAME TO "sales";
      ALTER TABLE "clients" RENAME COLUMN "name" TO "surname";
      ALTER TABLE "clients" ADD COLUMN "name" VARCHAR(20);
      CREATE TABLE "refunds" ("id" INT PRIMARY KEY);
      CREATE TABLE "stores" ("code" VARCHAR(8) PRIMARY KEY);
      """;
  private static final Follower FOLLOWER =
      Follower.builder()
          .differ(
              Differ.builder()
                  .renameColumn("sales", "total", "gross")
                  .renameColumn("sales", "price", "total")
                  .renameColumn("sales", "net", "price")
                  .renameTable("orders", "sales")
                  .renameColumn("clients", "name", "surname")
                  .guessRenames(false)
                  .build())
          .build();

  private Snapshot since;
  private Snapshot source;

  @ParameterizedTest
  @EnumSource(names = {"MYSQL", "MARIADB"})
  void theNextRunFinishesIt(Engine engine) throws SQLException {
    try (TestDatabase upstream = Engine.H2.newDatabase()) {
      since = upstream.run(BEFORE).snapshot();
      source = upstream.run(MIGRATION).snapshot();
    }
    List<String> statements;
    Snapshot undisturbed;
    try (TestDatabase database = loaded(engine)) {
      statements = statements(follow(database.connection()));
      undisturbed = database.snapshot();
    }
    assertThat(statements).hasSizeGreaterThan(5);

    for (int done = 0; done < statements.size(); done++) {
      try (TestDatabase database = loaded(engine);
          Connection doomed = database.connect()) {
        Connection dying = killedBefore(done, doomed, database);
        assertThatThrownBy(() -> follow(dying)).isInstanceOf(FollowException.class);
        assertThat(doomed.isValid(5)).isFalse();

        Plan rest = follow(database.connection());

        assertThat(rest.refusals()).as("after %d statements", done).isEmpty();
        assertThat(statements(rest)).hasSize(statements.size() - done);
        assertThat(follow(database.connection()).steps()).isEmpty();
        assertThat(database.snapshot().tables())
            .map(table -> table.name().table() + table.columns())
            .containsExactlyElementsOf(
                undisturbed.tables().stream().map(it -> it.name().table() + it.columns()).toList());
        assertThat(
                database.value(
                    "SELECT concat_ws(' ', id, price, total, gross, note, fax) FROM sales"))
            .isEqualTo("1 10 20 30 note fax");
        assertThat(database.value("SELECT surname FROM clients WHERE name IS NULL"))
            .isEqualTo("Roe");
      }
    }
  }

  private TestDatabase loaded(Engine engine) throws SQLException {
    TestDatabase database = engine.newDatabase();
    JdbcTarget target = JdbcTarget.of(database.connection());
    target.apply(Follower.standard().plan(since, target.snapshot()));
    return database.run(
        "INSERT INTO orders VALUES (1, 10, 20, 30, 'note', 'fax')",
        "INSERT INTO clients VALUES (1, 'Roe')");
  }

  private Plan follow(Connection connection) {
    JdbcTarget target = JdbcTarget.of(connection);
    Plan plan = FOLLOWER.plan(since, source, target.snapshot());
    target.apply(plan);
    return plan;
  }

  private static List<String> statements(Plan plan) {
    return plan.steps().stream().flatMap(step -> step.statements().stream()).toList();
  }

  /**
   * Has the server end the session once it has run so many DDL statements and is given the next.
   */
  private static Connection killedBefore(int statements, Connection doomed, TestDatabase killer)
      throws SQLException {
    String session;
    try (Statement statement = doomed.createStatement();
        ResultSet row = statement.executeQuery("SELECT connection_id()")) {
      row.next();
      session = row.getString(1);
    }
    int[] seen = {0};
    Interceptor killing =
        (method, arguments, real) -> {
          if (method.getName().startsWith("execute")
              && arguments[0].toString().matches("(?s)(CREATE|ALTER|RENAME) .*")
              && seen[0]++ == statements) {
            killer.run("KILL " + session);
          }
          return real.run();
        };
    return Interceptor.wrap(
        Connection.class,
        doomed,
        (method, arguments, real) ->
            method.getName().equals("createStatement")
                ? Interceptor.wrap(Statement.class, real.run(), killing)
                : real.run());
  }
}
