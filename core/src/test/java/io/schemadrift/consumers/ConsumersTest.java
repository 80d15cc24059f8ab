package io.schemadrift.consumers;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Differ;
import io.schemadrift.model.Column;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import java.util.List;
import org.junit.jupiter.api.Test;

class ConsumersTest {
  private static final Column ID = column("id", "int");
  private static final Column NOTE = column("note", "text");
  private static final Column ZIP = column("zip", "text");
  private static final Column SHIP =
      Column.of("ship", DataType.structOf(column("city", "text"), ZIP));
  private static final Snapshot BEFORE = orders("public", ID, NOTE, SHIP);

  private static Column column(String name, String type) {
    return Column.builder(name, DataType.parse(type))
        .nullable(true)
        .noDefault()
        .notGenerated()
        .build();
  }

  private static Snapshot orders(String schema, Column... columns) {
    return Snapshot.of(
        Table.builder(TableName.of(schema, "orders")).columns(List.of(columns)).build());
  }

  private static List<String> verdicts(Consumers.Builder consumers, Diff diff) {
    return consumers.build().affectedBy(diff).stream()
        .map(one -> one.impact() + " " + one.name())
        .toList();
  }

  private static Diff to(Column... columns) {
    return Differ.standard().diff(BEFORE, orders("public", columns));
  }

  @Test
  void listsTheWorstFirstAndLeavesOutWhatIsSafe() {
    Consumers.Builder consumers =
        Consumers.builder(BEFORE)
            .reads("ids", "orders", "id")
            .reads("notes", "public.orders", "NOTE")
            .reads("cities", "orders", "ship.city")
            .reads("all", "orders");

    assertThat(verdicts(consumers, to(column("id", "bigint"), SHIP)))
        .containsExactly("BREAKING notes", "BREAKING all", "RISKY ids");
  }

  @Test
  void aChangeThatBreaksReadersOrWritersBreaksAListOfTheirColumns() {
    Consumers.Builder consumers =
        Consumers.builder(BEFORE).reads("export", "orders", "id").writes("load", "orders", "id");

    assertThat(verdicts(consumers, to(column("id", "text"), NOTE, SHIP)))
        .containsExactlyInAnyOrder("BREAKING export", "BREAKING load");
    assertThat(verdicts(consumers, to(column("id", "smallint"), NOTE, SHIP)))
        .containsExactly("BREAKING load", "RISKY export");
    assertThat(verdicts(consumers, to(column("id", "bigint"), NOTE, SHIP)))
        .containsExactlyInAnyOrder("RISKY export", "RISKY load");
  }

  @Test
  void followsNestedFields() {
    Consumers.Builder consumers =
        Consumers.builder(BEFORE)
            .reads("city", "orders", "ship.city")
            .reads("zip", "orders", "ship.zip")
            .reads("whole", "orders", "ship");

    assertThat(verdicts(consumers, to(ID, NOTE, Column.of("ship", DataType.structOf(ZIP)))))
        .containsExactly("BREAKING city", "RISKY whole");
  }

  @Test
  void aWriterMustSupplyANewRequiredColumn() {
    Consumers.Builder consumers =
        Consumers.builder(BEFORE).writes("load", "orders", "id").reads("export", "orders", "id");
    Column added = column("tenant", "int");

    assertThat(verdicts(consumers, to(ID, NOTE, SHIP, added))).isEmpty();
    assertThat(verdicts(consumers, to(ID, NOTE, SHIP, added.toBuilder().nullable(false).build())))
        .containsExactly("BREAKING load");
  }

  @Test
  void aNameThatAnotherColumnTookReadsOtherData() {
    Diff diff =
        Differ.builder()
            .renameColumn("orders", "note", "old_note")
            .build()
            .diff(BEFORE, orders("public", ID, column("old_note", "text"), SHIP, NOTE));
    assertThat(verdicts(Consumers.builder(BEFORE).reads("job", "orders", "note"), diff))
        .containsExactly("BREAKING job");
  }

  @Test
  void aDiffBetweenMappedSchemasReachesIt() {
    Diff diff =
        Differ.builder()
            .mapSchema("public", "staging")
            .build()
            .diff(BEFORE, orders("staging", ID, SHIP));
    assertThat(verdicts(Consumers.builder(BEFORE).reads("job", "orders", "note"), diff))
        .containsExactly("BREAKING job");
  }

  @Test
  void aMistypedNameIsListedAndNeverSafe() {
    Consumers.Builder consumers =
        Consumers.builder(BEFORE).reads("column", "orders", "nots").reads("table", "ordres", "id");

    assertThat(consumers.build().unresolved())
        .map(Unresolved::toString)
        .containsExactly(
            "column: public.orders has no column nots",
            "table: there is no table ordres, or more than one");
    assertThat(verdicts(consumers, to(ID, SHIP))).containsExactly("RISKY column");
  }
}
