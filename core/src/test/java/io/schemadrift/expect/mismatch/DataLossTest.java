package io.schemadrift.expect.mismatch;

import static io.schemadrift.diff.Sketch.column;
import static io.schemadrift.diff.Sketch.database;
import static io.schemadrift.diff.Sketch.diff;
import static io.schemadrift.diff.Sketch.table;
import static io.schemadrift.expect.SchemaAssertions.assertThatDiff;
import static io.schemadrift.expect.SchemaAssertionsTest.failure;
import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.diff.ChangeSelector;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Differ;
import io.schemadrift.model.Generation;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DataLossTest {
  private static String loss(Diff diff) {
    return failure(assertThatDiff(diff)::losesNoData);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          bigint              | int                 | not every value fits
          enum('a','b')       | enum('a','c')       | not every value fits
          numeric(9,2)        | numeric(12,1)       | values may be rounded
          text                | int                 | not every value can be converted
          timestamptz[]       | timestamp[]         | values lose their time zone
          struct<a:int,b:int> | struct<a:int>       | its values are gone
          struct<a:bigint>[]  | struct<a:int>[]     | not every value fits
          """)
  void aNarrowerTypeLosesData(String before, String after, String reason) {
    assertThat(loss(diff(table("t", "c " + before), table("t", "c " + after))))
        .endsWith("\n    " + reason)
        .hasLineCount(3);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"int>bigint", "int>text", "timestamp>timestamptz", "date>timestamp", "int>int!"})
  void aTypeThatHoldsEveryValueLosesNone(String change) {
    String[] types = change.split(">", -1);
    assertThatDiff(diff(table("t", "c " + types[0]), table("t", "c " + types[1]))).losesNoData();
  }

  @Test
  void aGuessedRenameFailsUntilItIsDeclared() {
    Snapshot before = database(table("t", "id int", "customer_name text"));
    Snapshot after = database(table("t", "id int", "customer_names text"));
    assertThat(loss(Differ.standard().diff(before, after))).contains("a guess", "renameColumn");
    assertThatDiff(
            Differ.builder()
                .renameColumn("t", "customer_name", "customer_names")
                .build()
                .diff(before, after))
        .losesNoData();
    assertThat(
            loss(
                diff(
                    table("customer", "id int", "email text", "born date"),
                    table("customers", "id int", "email text", "born date"))))
        .contains("a guess", "renameTable");
  }

  @Test
  void aWaivedDropPasses() {
    Snapshot before = database(table("t", "a int"), table("old", "b text"));
    Snapshot after = database(table("t", "a int"));
    assertThat(loss(Differ.standard().diff(before, after)))
        .isEqualTo(
            "Expected no change that loses data:\n  - app.old: table dropped\n    its rows are gone");
    Differ differ =
        Differ.builder().waive(ChangeSelector.of(ChangeType.TABLE_DROPPED), "archived").build();
    assertThatDiff(differ.diff(before, after)).losesNoData();
  }

  @Test
  void whatIsDerivedHoldsNoData() {
    Table.Builder computed =
        table("t")
            .column(column("a int").generation(Generation.of(Generation.Kind.STORED, "1")).build());
    assertThatDiff(diff(computed, table("t", "b text"))).losesNoData();
    assertThatDiff(diff(table("t", "a int").kind(Table.Kind.VIEW), table("t", "b text")))
        .losesNoData();
    assertThat(loss(diff(table("t", "a int"), computed)))
        .endsWith("computed values replace the stored ones");
  }

  @Test
  void whatWasNotComparedFails() {
    assertThat(loss(Differ.standard().diff(database(), database())))
        .contains("Nothing was compared");
    assertThat(loss(diff(table("t", "a int"), table("t").unknownColumns())))
        .contains("could not be read");
  }
}
