package io.schemadrift.jdbc.randomddl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assumptions.assumeThat;

import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Differ;
import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.jdbc.fixtures.TestDatabase;
import io.schemadrift.jdbc.h2.H2Test;
import io.schemadrift.model.Snapshot;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What must hold on every engine for DDL that they all understand. */
abstract class DialectContract {
  private static final int OPERATIONS = 500;
  private static final int STEPS_PER_KIND = 40;
  private static final long SEED = Long.getLong("schemadrift.seed", 1);

  private static final List<String> LOGICAL_SCHEMA =
      List.of(
          """
          CREATE TABLE customers (
            id BIGINT NOT NULL PRIMARY KEY, email VARCHAR(80) NOT NULL UNIQUE,
            country CHAR(2) DEFAULT 'NO', vip BOOLEAN DEFAULT FALSE, born DATE,
            visits INTEGER DEFAULT -1)
          """,
          """
          CREATE TABLE orders (
            id BIGINT NOT NULL, line_no BIGINT NOT NULL, customer_id BIGINT,
            total DECIMAL(12,2) DEFAULT 0 NOT NULL, weight DOUBLE PRECISION, ratio REAL,
            placed TIMESTAMP DEFAULT CURRENT_TIMESTAMP NOT NULL,
            PRIMARY KEY (line_no, id), CHECK (total >= 0),
            FOREIGN KEY (customer_id) REFERENCES customers (id))
          """,
          "CREATE INDEX orders_total ON orders (total, id)",
          "CREATE VIEW big_orders AS SELECT id, total FROM orders WHERE total > 100");

  abstract TestDatabase newDatabase() throws SQLException;

  abstract DdlDialect dialect();

  /** The columns of the logical schema that the engine stores in another type than H2 does. */
  List<String> typesThatDiffer() {
    return List.of();
  }

  @Test
  @Tag("slow")
  void theDiffAfterEachRandomOperationIsWhatItDid() throws Exception {
    RandomDdl ddl = new RandomDdl(dialect(), new Random(SEED));
    Set<DdlDialect.Operation> played = new HashSet<>();
    try (TestDatabase database = newDatabase().run(RandomDdl.SETUP)) {
      Snapshot before = database.snapshot();
      String token = newToken(database, "", "the setup");
      int kinds = dialect().operations().size();
      // A rare kind of operation may take longer to come up.
      for (int i = 0; i < OPERATIONS || (played.size() < kinds && i < 4 * OPERATIONS); i++) {
        RandomDdl.Step step = ddl.next();
        String place = "operation " + i + " of seed " + SEED + ", " + step.statements();
        try {
          database.run(step.statements());
        } catch (SQLException e) {
          throw new AssertionError("The engine refused " + place + ": " + e.getMessage(), e);
        }
        Snapshot after = database.snapshot();
        Diff diff = Differ.standard().diff(before, after);

        assertThat((Object) diff.changes().stream().map(RandomDdl::fact).sorted().toList())
            .as("%s gave %s", place, diff.changes())
            .isIn(step.accounts());
        assertThat(diff.warnings()).as(place).isEmpty();
        token = newToken(database, diff.changes().isEmpty() ? "" : token, place);
        played.add(step.operation());
        before = after;
      }
    }
    assertThat(played).containsExactlyInAnyOrderElementsOf(dialect().operations());
  }

  boolean hasChangeToken() {
    return false;
  }

  /** The token is not the last one, and stays as it is for as long as nothing happens. */
  private String newToken(TestDatabase database, String last, String place) {
    if (!hasChangeToken()) {
      return "";
    }
    JdbcSource source = JdbcSource.of(database.connection());
    String token = source.changeToken(database.scope()).orElseThrow();
    assertThat(token).as("the token after %s", place).isNotEqualTo(last);
    assertThat(source.changeToken(database.scope())).as(place).contains(token);
    return token;
  }

  /** The kinds of object that the engine has, and how it spells their DDL. */
  List<RandomObjects.Kind> objectKinds() {
    return List.of();
  }

  @Test
  @Tag("slow")
  void theDiffAfterEachRandomOperationOnAnObjectIsWhatItDid() throws Exception {
    assumeThat(objectKinds()).isNotEmpty();
    RandomObjects objects = new RandomObjects(objectKinds(), new Random(SEED));
    Set<String> played = new HashSet<>();
    try (TestDatabase database = newDatabase().run(RandomObjects.SETUP)) {
      Snapshot before = database.snapshot();
      String token = newToken(database, "", "the setup");
      for (int i = 0; i < STEPS_PER_KIND * objectKinds().size(); i++) {
        RandomObjects.Step step = objects.next();
        Snapshot after = database.run(step.statements()).snapshot();
        assertThat(Differ.standard().diff(before, after).changes())
            .as("operation %d of seed %d, %s", i, SEED, step.statements())
            .map(
                change ->
                    (change.type()
                            + " "
                            + change.object().map(one -> one.kind() + " " + one.name()).orElse(""))
                        .toLowerCase(Locale.ROOT))
            .containsExactly(step.change());
        token = newToken(database, token, step.statements().toString());
        played.add(step.change().replaceFirst(" \\w+$", ""));
        before = after;
      }
    }
    assertThat(played)
        .hasSize(4 * (int) objectKinds().stream().map(RandomObjects.Kind::id).distinct().count());
  }

  @Test
  void oneLogicalSchemaIsNoDriftAcrossEngines() throws Exception {
    try (TestDatabase h2 = H2Test.inMemory("").run(LOGICAL_SCHEMA);
        TestDatabase own = newDatabase().run(LOGICAL_SCHEMA)) {
      List<String> expected =
          typesThatDiffer().stream().map(column -> "column_type_changed " + column).toList();

      assertThat(facts(h2.snapshot(), own.snapshot()))
          .containsExactlyInAnyOrderElementsOf(expected);
      assertThat(facts(own.snapshot(), h2.snapshot()))
          .containsExactlyInAnyOrderElementsOf(expected);
      own.run("CREATE INDEX orders_weight ON orders (weight)");
      assertThat(facts(h2.snapshot(), own.snapshot())).contains("index_added orders");
    }
  }

  private static List<String> facts(Snapshot before, Snapshot after) {
    Differ differ = Differ.builder().mapSchema(schemaOf(before), schemaOf(after)).build();
    return differ.diff(before, after).changes().stream().map(RandomDdl::fact).toList();
  }

  private static String schemaOf(Snapshot snapshot) {
    return snapshot.table("orders").name().schema();
  }
}
