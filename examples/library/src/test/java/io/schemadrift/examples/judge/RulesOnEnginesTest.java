package io.schemadrift.examples.judge;

import static io.schemadrift.expect.SchemaAssertions.assertThatSchema;
import static io.schemadrift.expect.SchemaAssertions.assertThatTable;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.schemadrift.examples.judge.Database.Engine;
import io.schemadrift.expect.Rule;
import io.schemadrift.expect.Rules;
import io.schemadrift.expect.TableAssert;
import io.schemadrift.model.Snapshot;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The rules find their breaches in what real engines say of real DDL. */
class RulesOnEnginesTest {
  private static Snapshot schema(Engine engine, String ddl) throws SQLException {
    try (Database database = new Database(engine)) {
      return database.run(ddl).snapshot();
    }
  }

  private static List<String> breaches(Snapshot schema, Rule rule) {
    return assertThrows(AssertionError.class, () -> assertThatSchema(schema).follows(rule))
        .getMessage()
        .lines()
        .skip(1)
        .map(line -> line.replace("  - public.", ""))
        .toList();
  }

  @ParameterizedTest
  @EnumSource
  void keysAndIndexes(Engine engine) throws SQLException {
    Snapshot schema =
        schema(
            engine,
            """
            CREATE DOMAIN ref AS bigint;
            CREATE TABLE parent (id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY);
            CREATE TABLE child (
              a bigint PRIMARY KEY REFERENCES parent, b ref REFERENCES parent, c int REFERENCES parent);
            CREATE INDEX by_b_c ON child (b, c);
            CREATE INDEX by_b ON child (b DESC);
            CREATE TABLE log (line text);
            CREATE VIEW lines AS SELECT * FROM log;
            """);
    assertThat(breaches(schema, Rules.primaryKeys())).containsExactly("log: it has none");
    assertThat(breaches(schema, Rules.indexedForeignKeys()))
        .containsExactly("child: no index starts with (c)");
    assertThat(breaches(schema, Rules.foreignKeyTypesMatch()))
        .singleElement()
        .asString()
        .startsWith("child: c is ");
    assertThat(breaches(schema, Rules.noRedundantIndexes()))
        .singleElement()
        .asString()
        .startsWith("child: by_b, ")
        .contains("by_b_c");
  }

  @Test
  void timestampsAreFoundInsideOtherTypesAndOnceForAllPartitions() throws SQLException {
    Snapshot schema =
        schema(
            Engine.POSTGRESQL,
            """
            CREATE DOMAIN moment AS timestamp;
            CREATE TYPE span AS (since timestamptz, until moment);
            CREATE TABLE event (at timestamptz, a timestamp[], b moment, c span[]) PARTITION BY RANGE (at);
            CREATE TABLE event_rest PARTITION OF event DEFAULT;
            CREATE VIEW local AS SELECT at::timestamp FROM event;
            """);
    assertThat(breaches(schema, Rules.timestampsHaveZones()))
        .map(line -> line.replaceFirst(" (is|holds) .*", ""))
        .containsExactly("event: a", "event: b", "event: c.until");
    assertThat(breaches(schema, Rules.primaryKeys())).containsExactly("event: it has none");
  }

  @Test
  void anIndexThatDoesMoreIsNotRedundant() throws SQLException {
    assertThatSchema(
            schema(
                Engine.POSTGRESQL,
                """
                CREATE TABLE t (a text, b int, c int, PRIMARY KEY (a, b), UNIQUE (b));
                CREATE INDEX ON t (b, c);
                CREATE INDEX ON t (b, c DESC);
                CREATE INDEX ON t (a) WHERE c > 0;
                CREATE INDEX ON t (a text_pattern_ops);
                CREATE INDEX ON t (a) INCLUDE (c);
                CREATE INDEX ON t (lower(a));
                CREATE INDEX ON t USING hash (a);
                """))
        .follows(Rules.noRedundantIndexes());
  }

  @ParameterizedTest
  @EnumSource
  void aCheckIsFoundAsItWasWritten(Engine engine) throws SQLException {
    List<String> checks =
        List.of(
            "CHECK (a LIKE '%@%')",
            "CHECK (a NOT LIKE '~~%')", "CHECK (b ILIKE 'x%' AND b NOT ILIKE 'xy%')");
    TableAssert table =
        assertThatTable(
            schema(
                    engine,
                    "CREATE TABLE t (a varchar(9), b text, " + String.join(", ", checks) + ")")
                .table("t"));
    checks.forEach(table::hasCheck);
    for (String other : List.of("a NOT LIKE '%@%'", "a ILIKE '%@%'", "a NOT LIKE ' LIKE %'")) {
      assertThrows(AssertionError.class, () -> table.hasCheck(other));
    }
  }
}
