package io.schemadrift.jdbc.tosql;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Differ;
import io.schemadrift.jdbc.fixtures.NeedsServer;
import io.schemadrift.jdbc.fixtures.PostgresServer;
import io.schemadrift.jdbc.fixtures.TestDatabase;
import io.schemadrift.json.SchemaJson;
import io.schemadrift.model.Snapshot;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** PostgreSQL undoes each migration and makes it again, from the diffs in dependency order. */
@NeedsServer(PostgresServer.URL)
class PostgresOrderTest {
  @Test
  void schemasTypesSequencesAndFunctionsComeBeforeWhatUsesThem() throws SQLException {
    assertBothWays(
        "CREATE TABLE a (id int, mood text, n bigint)",
        """
        CREATE SCHEMA "z.z";
        CREATE TYPE "z.z"."Z mood" AS ENUM ('ok');
        CREATE DOMAIN "z.z".y AS "z.z"."Z mood";
        CREATE TYPE "z.z".x AS (w int, feeling "z.z".y[]);
        CREATE TYPE "z.z".w AS (x "z.z".x);
        CREATE SEQUENCE "z.z"."it's";
        CREATE FUNCTION "z.z".g("z.z".w) RETURNS int IMMUTABLE LANGUAGE sql AS 'SELECT 1';
        CREATE FUNCTION "z.z".f(int) RETURNS int IMMUTABLE LANGUAGE sql AS 'SELECT "z.z".g(NULL)';
        ALTER TABLE a ALTER mood TYPE "z.z".y USING NULL, ALTER n SET DEFAULT nextval('"z.z"."it''s"'),
          ADD w "z.z".w, ADD CHECK ("z.z".f(id) > 0);
        CREATE INDEX ON a ("z.z".f(id));
        CREATE TABLE "z.z".t (v "z.z".x);
        CREATE TABLE b (whole "z.z".t);
        CREATE FUNCTION rows_of_t() RETURNS SETOF "z.z".t LANGUAGE sql AS 'SELECT * FROM "z.z".t';
        CREATE VIEW "a view" AS SELECT * FROM rows_of_t();
        CREATE FUNCTION stamp() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NEW; END';
        CREATE TRIGGER stamps BEFORE UPDATE OF w ON a FOR EACH ROW EXECUTE FUNCTION stamp()""");
  }

  @Test
  void keysComeBeforeForeignKeysAndTablesMayReferToEachOther() throws SQLException {
    assertBothWays(
        """
        CREATE TABLE z (id int CONSTRAINT z_key PRIMARY KEY, code text);
        CREATE TABLE a (z int REFERENCES z, code text)""",
        """
        ALTER TABLE a DROP z;
        ALTER TABLE z DROP CONSTRAINT z_key, ALTER id DROP NOT NULL, ADD "Key" int,
          ADD CONSTRAINT z_key PRIMARY KEY ("Key");
        CREATE UNIQUE INDEX ON z (code);
        ALTER TABLE a ADD FOREIGN KEY (code) REFERENCES z (code);
        CREATE TABLE hen (id int PRIMARY KEY, egg int, mother int REFERENCES hen, z int REFERENCES z);
        CREATE TABLE egg (id int PRIMARY KEY, hen int REFERENCES hen);
        ALTER TABLE hen ADD FOREIGN KEY (egg) REFERENCES egg;
        CREATE TABLE b (hen int REFERENCES hen)""");
  }

  @Test
  void viewsOnViewsGoBeforeARetypedColumnAndComeBackAfterIt() throws SQLException {
    assertBothWays(
        """
        CREATE TABLE t (n int, gone int);
        CREATE VIEW z AS SELECT n, gone, 1 AS a FROM t;
        CREATE VIEW m AS SELECT n FROM z;
        CREATE VIEW a AS SELECT x.n FROM t, (m x JOIN z ON true);
        CREATE TABLE was_a_table (n int);
        CREATE POLICY p ON t USING (n > 0)""",
        """
        DROP VIEW a, m, z; DROP POLICY p ON t; DROP TABLE was_a_table;
        ALTER TABLE t ALTER n TYPE bigint, DROP gone, ADD fresh text;
        CREATE VIEW a AS SELECT fresh, n, 1 AS z FROM t;
        CREATE VIEW was_a_table AS SELECT n FROM a;
        CREATE VIEW m AS SELECT n FROM was_a_table;
        CREATE VIEW z AS SELECT n, 2 AS two FROM m;
        CREATE POLICY p ON t USING (n > 1 AND fresh <> '')""");
  }

  @Test
  void aNameIsFreeBeforeItIsTaken() throws SQLException {
    assertBothWays(
        """
        CREATE TABLE t (a int, b text, c date, "left" int, "right" text, gone int CHECK (gone > 0));
        CREATE INDEX one ON t (a); CREATE INDEX two ON t (b); CREATE INDEX taken ON t (c);
        CREATE TABLE old (id int CONSTRAINT the_key PRIMARY KEY);
        CREATE SEQUENCE counter;
        CREATE TYPE mood AS ENUM ('ok');
        CREATE TABLE mover (id int DEFAULT nextval('counter'), m mood)""",
        """
        ALTER TABLE t RENAME c TO d; ALTER TABLE t RENAME b TO c; ALTER TABLE t RENAME a TO b;
        ALTER TABLE t RENAME "left" TO x; ALTER TABLE t RENAME "right" TO "left";
        ALTER TABLE t RENAME x TO "right"; ALTER TABLE t DROP gone, ALTER c TYPE varchar(9);
        ALTER INDEX one RENAME TO x; ALTER INDEX two RENAME TO one; ALTER INDEX x RENAME TO two;
        DROP INDEX taken; ALTER TABLE t RENAME TO taken;
        DROP TABLE old; CREATE TABLE "A" (other text CONSTRAINT the_key PRIMARY KEY);
        ALTER TABLE mover ALTER id DROP DEFAULT; DROP SEQUENCE counter;
        CREATE TABLE counter (at date);
        ALTER TYPE mood RENAME TO feeling; CREATE VIEW mood AS SELECT 'ok'::feeling AS f;
        CREATE SCHEMA elsewhere; ALTER TABLE mover SET SCHEMA elsewhere""");
  }

  @Test
  void theChangesOfOneColumnAndOfComputedOnesHaveAnOrder() throws SQLException {
    assertBothWays(
        "CREATE TABLE t (id int DEFAULT 1, flag text DEFAULT 'no')",
        """
        ALTER TABLE t ALTER id DROP DEFAULT, ALTER id SET NOT NULL, ALTER id TYPE bigint;
        ALTER TABLE t ALTER id ADD GENERATED ALWAYS AS IDENTITY;
        ALTER TABLE t ALTER flag DROP DEFAULT, ALTER flag TYPE boolean USING true, ADD n int;
        ALTER TABLE t ADD twice int GENERATED ALWAYS AS (n * 2) STORED""");
  }

  @Test
  void aViewGoesBeforeAFunctionThatGetsOtherParametersOrAnotherResult() throws SQLException {
    assertBothWays(
        """
        CREATE FUNCTION f(int) RETURNS int LANGUAGE sql AS 'SELECT 1';
        CREATE FUNCTION g() RETURNS int LANGUAGE sql AS 'SELECT 1';
        CREATE VIEW v AS SELECT f(1);
        CREATE VIEW w AS SELECT g()""",
        """
        DROP VIEW v, w; DROP FUNCTION f, g;
        CREATE FUNCTION f(int, int) RETURNS int LANGUAGE sql AS 'SELECT 1';
        CREATE FUNCTION g() RETURNS bigint LANGUAGE sql AS 'SELECT 1';
        CREATE VIEW v AS SELECT f(1, 2);
        CREATE VIEW w AS SELECT g() + 1 AS g""");
  }

  @Test
  void aFunctionOutlivesTheDroppedTableWhosePolicyCallsIt() throws SQLException {
    assertOneWay(
        """
        CREATE TABLE members (id int);
        CREATE FUNCTION me() RETURNS int LANGUAGE sql AS 'SELECT max(id) FROM members';
        CREATE TABLE notes (owner int);
        CREATE POLICY own ON notes USING (owner = me())""",
        "DROP TABLE notes; DROP FUNCTION me; DROP TABLE members");
  }

  @Test
  void anEnumHasItsNewLabelBeforeADefaultUsesIt() throws SQLException {
    assertOneWay(
        "CREATE TYPE state AS ENUM ('new'); CREATE TABLE a (id int); CREATE TABLE z (s state)",
        "ALTER TYPE state ADD VALUE 'paid'; COMMIT; ALTER TABLE a ADD s state DEFAULT 'paid'");
  }

  private static void assertOneWay(String before, String migration) throws SQLException {
    try (TestDatabase database = PostgresServer.newDatabase()) {
      Snapshot first = database.run(before).snapshot();
      Snapshot second = database.run(migration).snapshot();
      database.run("DROP SCHEMA public CASCADE; CREATE SCHEMA public").run(before);
      assertReaches(database, first, second);
    }
  }

  private static void assertBothWays(String before, String migration) throws SQLException {
    try (TestDatabase database = PostgresServer.newDatabase()) {
      Snapshot first = database.run(before).snapshot();
      Snapshot second = database.run(migration).snapshot();
      assertReaches(database, second, first);
      assertReaches(database, first, second);
    }
  }

  /** PostgreSQL cannot place a column, and what is made anew has a new id. */
  private static void assertReaches(TestDatabase database, Snapshot from, Snapshot to)
      throws SQLException {
    Differ.Builder differ =
        Differ.builder()
            .compareNames()
            .guessRenames(false)
            .ignore(ChangeType.COLUMN_MOVED, ChangeType.TABLE_RECREATED);
    Diff diff = differ.build().diff(from, to);
    List<Change> steps = diff.inDependencyOrder();
    assertThat(steps)
        .isNotEqualTo(diff.changes())
        .isEqualTo(SchemaJson.readDiff(SchemaJson.write(diff)).inDependencyOrder());
    for (Change step : steps) {
      String sql = new PostgresStatements(step).sql();
      try {
        database.run(sql);
      } catch (SQLException refused) {
        throw new AssertionError(
            refused.getMessage() + "\n" + sql + "\n" + Diff.of(steps, List.of()), refused);
      }
    }
    assertThat(differ.separateDatabases().build().diff(database.snapshot(), to).changes())
        .isEmpty();
  }
}
