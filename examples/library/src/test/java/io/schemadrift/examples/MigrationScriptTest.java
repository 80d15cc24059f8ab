package io.schemadrift.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Differ;
import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.json.SchemaJson;
import io.schemadrift.model.Snapshot;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** H2 is the judge: it runs the script on "before", which must then be like "after". */
class MigrationScriptTest {
  private static final String BEFORE =
      """
      CREATE SCHEMA "old.stuff";
      CREATE TABLE "old.stuff"."a" (id INT PRIMARY KEY, b INT);
      CREATE TABLE "old.stuff"."b" (id INT PRIMARY KEY, a INT REFERENCES "old.stuff"."a");
      ALTER TABLE "old.stuff"."a" ADD FOREIGN KEY (b) REFERENCES "old.stuff"."b";
      CREATE TABLE "user" ("Id" INT CONSTRAINT "user pk" PRIMARY KEY, "left" INT, "right" INT,
        "e-mail" VARCHAR(20), "from" INT, mood ENUM('ok'),
        CONSTRAINT "it's" CHECK ("from" > 0));
      CREATE INDEX "by ""mail" ON "user" ("from");
      CREATE TABLE "order" (n INT, "Who" INT NOT NULL, total NUMERIC(8, 2) DEFAULT 0,
        CONSTRAINT "one" UNIQUE (n));
      CREATE TABLE "group" (gone INT);
      CREATE VIEW "a view" AS SELECT total FROM "order";
      CREATE VIEW "z view" AS SELECT total FROM "a view";
      """;

  private static final String AFTER =
      """
      CREATE SCHEMA "New ""one";
      CREATE TABLE "Customer List" ("Id" INT CONSTRAINT "user pk" PRIMARY KEY, "right" INT,
        "left" INT, "a.b" ROW("select" INT, "X y" VARCHAR(3) ARRAY), "E-Mail" VARCHAR(80) NOT NULL,
        mood ENUM('ok', 'it''s bad'), CONSTRAINT "it's" CHECK ("E-Mail" <> 'a''b'),
        CONSTRAINT "unique" UNIQUE ("E-Mail"));
      CREATE INDEX "by ""mail" ON "Customer List" ("right" DESC, "left");
      CREATE TABLE "order" (n INT, "Who" INT, total NUMERIC(12, 2), note VARCHAR(9) DEFAULT 'n''a',
        CONSTRAINT "only one" UNIQUE (n),
        CONSTRAINT "who?" FOREIGN KEY ("Who") REFERENCES "Customer List" ON DELETE CASCADE);
      CREATE TABLE "New ""one"."hen" (id INT CONSTRAINT h PRIMARY KEY, egg INT, mail VARCHAR(80),
        CONSTRAINT m FOREIGN KEY (mail) REFERENCES PUBLIC."Customer List" ("E-Mail"));
      CREATE TABLE "New ""one"."egg" (id INT CONSTRAINT e PRIMARY KEY, hen INT,
        CONSTRAINT laid FOREIGN KEY (hen) REFERENCES "hen");
      ALTER TABLE "New ""one"."hen" ADD CONSTRAINT hatched FOREIGN KEY (egg) REFERENCES "egg";
      CREATE VIEW "a view" AS SELECT total, note FROM "order";
      CREATE VIEW "y view" AS SELECT note FROM "a view";
      CREATE VIEW "b view" AS SELECT note FROM "y view";
      """;

  private static Differ.Builder differ() {
    return Differ.builder().compareNames().guessRenames(false).separateDatabases();
  }

  @Test
  void itMakesManyChangesWithAwkwardNamesAtOnce() throws SQLException {
    Differ.Builder differ =
        differ()
            .renameTable("user", "Customer List")
            .renameColumn("Customer List", "e-mail", "E-Mail")
            .renameColumn("Customer List", "left", "right")
            .renameColumn("Customer List", "right", "left");
    Diff diff = assertMigrates(BEFORE, AFTER, differ);
    assertThat(diff.changes())
        .hasSizeGreaterThan(28)
        .noneMatch(change -> change.type() == ChangeType.COLUMN_MOVED);
    assertThat(diff.changes().stream().map(Change::type).distinct())
        .hasSizeGreaterThanOrEqualTo(17);
  }

  static IntStream seeds() {
    return IntStream.range(0, 100);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void itMakesRandomChanges(int seed) throws SQLException {
    RandomMigration migration = new RandomMigration(new Random(seed));
    Differ.Builder differ = differ();
    migration.declareRenames(differ);
    assertThat(assertMigrates(migration.before(), migration.after(), differ).changes())
        .isNotEmpty();
  }

  @Test
  void whatIsNewHasItsComments() throws SQLException {
    String after =
        """
        CREATE TABLE t (n INT NOT NULL COMMENT 'it''s n');
        CREATE VIEW v AS SELECT 1 one;
        COMMENT ON TABLE t IS 'a table';
        COMMENT ON VIEW v IS 'a view'""";
    assertThat(assertMigrates("SELECT 1", after, differ()).changes()).hasSize(2);
  }

  @Test
  void itSaysWhatItCannotWrite() {
    assertThatThrownBy(() -> assertMigrates("SELECT 1", "CREATE SEQUENCE s", differ()))
        .isInstanceOf(UnsupportedOperationException.class)
        .hasMessageContaining("Cannot write PUBLIC: sequence S");
  }

  private static Diff assertMigrates(String before, String after, Differ.Builder differ)
      throws SQLException {
    try (Connection actual = DriverManager.getConnection("jdbc:h2:mem:");
        Connection wanted = DriverManager.getConnection("jdbc:h2:mem:");
        Statement statement = actual.createStatement();
        Statement other = wanted.createStatement()) {
      statement.execute(before);
      other.execute(after);
      Snapshot goal = JdbcSource.of(wanted).snapshot();
      Snapshot start = JdbcSource.of(actual).snapshot();
      Diff diff = differ.build().diff(start, goal);
      // H2 cannot move a column.
      Diff possible = differ.ignore(ChangeType.COLUMN_MOVED).build().diff(start, goal);
      List<String> script = MigrationScript.of(possible);
      String story = before + "\n-- migrated by\n" + String.join(";\n", script);
      for (String sql : script) {
        try {
          statement.execute(sql);
        } catch (SQLException refused) {
          throw new AssertionError(refused.getMessage() + "\n" + story, refused);
        }
      }
      assertThat(differ().build().diff(JdbcSource.of(actual).snapshot(), goal).changes())
          .as(story)
          .filteredOn(left -> left.type() != ChangeType.COLUMN_MOVED || diff.equals(possible))
          .isEmpty();
      assertThat(SchemaJson.readDiff(SchemaJson.write(diff)).inDependencyOrder())
          .isEqualTo(diff.inDependencyOrder());
      return diff;
    }
  }
}
