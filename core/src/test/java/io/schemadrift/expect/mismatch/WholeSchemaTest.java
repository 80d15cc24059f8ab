package io.schemadrift.expect.mismatch;

import static io.schemadrift.diff.Sketch.database;
import static io.schemadrift.diff.Sketch.table;
import static io.schemadrift.expect.SchemaAssertions.assertThatSchema;
import static io.schemadrift.expect.SchemaAssertionsTest.failure;
import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.expect.SnapshotAssert;
import io.schemadrift.model.Table;
import org.junit.jupiter.api.Test;

class WholeSchemaTest {
  @Test
  void onlyTheNamedTablesAndThoseOfMigrationToolsMayBeThere() {
    SnapshotAssert schema =
        assertThatSchema(
            database(
                table("ORDERS", "a int"),
                table("totals", "a int").kind(Table.Kind.VIEW),
                table("flyway_schema_history", "a int")));
    schema
        .hasOnlyTables("app.totals", "orders")
        .hasOnlyTables("orders", "totals", "flyway_schema_history");
    assertThat(failure(() -> schema.hasOnlyTables("orders", "people")))
        .startsWith("The tables are not the expected ones:\n  - There is no table people")
        .endsWith("\n  - unexpected: view app.totals");
  }

  @Test
  void columnsMayStandInAnyOrderButNothingElseMayDiffer() {
    SnapshotAssert schema = assertThatSchema(database(table("t #1", "a int #1", "b text #2")));
    schema.matchesIgnoringColumnOrder(database(table("t #1", "b text #2", "a int #3")));
    assertThat(
            failure(
                () ->
                    schema.matchesIgnoringColumnOrder(database(table("t", "b text", "a bigint")))))
        .contains("changed type")
        .hasLineCount(2);
  }
}
