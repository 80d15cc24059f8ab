package io.schemadrift.expect.gate;

import static io.schemadrift.diff.Sketch.column;
import static io.schemadrift.diff.Sketch.database;
import static io.schemadrift.diff.Sketch.facts;
import static io.schemadrift.diff.Sketch.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.schemadrift.diff.ChangeSelector;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Differ;
import io.schemadrift.diff.Impact;
import io.schemadrift.expect.DriftGate;
import io.schemadrift.expect.SchemaBreachException;
import io.schemadrift.json.SchemaJson;
import io.schemadrift.model.Column;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Warning;
import io.schemadrift.source.SnapshotException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BaselineFileTest {
  private static final DriftGate GATE = DriftGate.failOn(Impact.BREAKING);
  private static final Snapshot NARROW = database(table("orders", "id int"));
  private static final Snapshot WIDE = database(table("orders", "id int", "note text"));

  private static final Snapshot SHOP =
      database(
          table("orders", "id int"), table("people", "born date"), table("old.log", "at date"));

  @TempDir Path directory;

  @Test
  void theBaselineMovesWithEachPassAndStaysAfterABreach() throws IOException {
    Path file = directory.resolve("state/orders.json");
    assertThat(GATE.enforceAndRecord(file, NARROW)).isEmpty();
    assertThat(facts(GATE.enforceAndRecord(file, WIDE).orElseThrow()))
        .containsExactly("column_added orders.note");

    assertThatThrownBy(() -> GATE.enforceAndRecord(file, NARROW))
        .isInstanceOfSatisfying(
            SchemaBreachException.class, breach -> assertThat(breach.changes()).hasSize(1))
        .hasMessageContaining("column note removed")
        .hasMessageEndingWith("\nTo accept the schema as it is now, delete " + file);
    assertThat(SchemaJson.readSnapshot(file)).isEqualTo(WIDE);

    Files.delete(file);
    assertThat(GATE.enforceAndRecord(file, NARROW)).isEmpty();
    assertThat(SchemaJson.readSnapshot(file)).isEqualTo(NARROW);
  }

  @Test
  void aFirstRunThatWouldWatchNothingRecordsNothing() {
    Path file = directory.resolve("orders.json");
    assertThatThrownBy(() -> GATE.enforceAndRecord(file, WIDE.restrict(Scope.include("ordrs"))))
        .hasMessageContaining("Nothing was compared");
    assertThatThrownBy(() -> GATE.using("orders", "nte").enforceAndRecord(file, WIDE))
        .hasMessageContaining("The used column nte");
    assertThat(file).doesNotExist();
  }

  @Test
  void aSlipStopsTheGateWhenItEntersTheScopeUnlessTheGateNamesItsTables() {
    Path file = directory.resolve("orders.json");
    Snapshot mistyped = WIDE.restrict(Scope.include("orders", "custmers"));
    assertThatThrownBy(() -> GATE.enforceAndRecord(file, mistyped))
        .hasMessageEndingWith("pattern custmers matches no table. Correct it or take it out");
    GATE.enforceAndRecord(file, WIDE.restrict(Scope.include("orders")));
    assertThatThrownBy(() -> GATE.enforceAndRecord(file, mistyped))
        .hasMessageContaining("custmers");
    assertThat(GATE.using("orders").enforceAndRecord(file, mistyped)).isPresent();
  }

  @Test
  void aWaivedDropDoesNotStopTheRunAfterIt() {
    Path file = directory.resolve("shop.json");
    Scope scope = Scope.include("app.orders", "app.people");
    DriftGate gate =
        GATE.differ(
            Differ.builder().waive(ChangeSelector.any().inTables("people"), "gone").build());
    gate.enforceAndRecord(file, SHOP.restrict(scope));
    assertThat(facts(gate.enforceAndRecord(file, NARROW.restrict(scope)).orElseThrow()))
        .containsExactly("table_dropped people");
    assertThat(gate.enforceAndRecord(file, NARROW.restrict(scope)).orElseThrow().warnings())
        .extracting(Warning::code)
        .contains(Warning.UNMATCHED_PATTERN);
  }

  @Test
  void aWiderScopeIsRecordedWhileTheOldTablesAreStillHeld() {
    Path file = directory.resolve("shop.json");
    DriftGate both = DriftGate.failOn(Impact.SAFE).using("orders").using("log");
    Scope wider = Scope.include("app.orders", "old.log");
    GATE.enforceAndRecord(file, WIDE.restrict(Scope.include("app.orders")));
    assertThatThrownBy(() -> both.enforceAndRecord(file, SHOP.restrict(wider)))
        .hasMessageContaining("column note removed");
    assertThatThrownBy(() -> GATE.enforceAndRecord(file, SHOP.restrict(Scope.include("old.log"))))
        .hasMessageContainingAll("Nothing was compared", "delete");

    Snapshot grown = WIDE.toBuilder().table(SHOP.table("log")).build().restrict(wider);
    assertThat(both.enforceAndRecord(file, grown).orElseThrow().changes()).isEmpty();
    assertThat(SchemaJson.readSnapshot(file)).isEqualTo(grown);
  }

  @Test
  void schemasThatEnterTheScopeAreNotNewButOneThatAppearsInItIs() {
    Path file = directory.resolve("shop.json");
    Snapshot shop = SHOP.toBuilder().schema("empty").build();
    GATE.enforceAndRecord(file, shop.restrict(Scope.include("app*.*")));
    Snapshot later = shop.toBuilder().schema("app2").build();
    assertThat(GATE.enforceAndRecord(file, later).orElseThrow().changes())
        .singleElement()
        .asString()
        .contains("app2");
  }

  @Test
  void aSchemaMappingDoesNotCrossTwoSchemasThatBothStay() {
    Path file = directory.resolve("shop.json");
    DriftGate gate = GATE.differ(Differ.builder().mapSchema("dev", "app").build());
    Snapshot before = database(table("dev.t", "a int"), table("t", "a int", "b int"));
    gate.enforceAndRecord(file, before);
    assertThat(gate.enforceAndRecord(file, before).orElseThrow().changes()).isEmpty();
    assertThatThrownBy(
            () ->
                gate.enforceAndRecord(file, database(table("dev.t", "a int"), table("t", "a int"))))
        .hasMessageContaining("app.t: column b removed");
  }

  @Test
  void aDamagedBaselineIsNeverReplaced() throws IOException {
    Path file = Files.writeString(directory.resolve("orders.json"), "");
    assertThatThrownBy(() -> GATE.enforceAndRecord(file, WIDE))
        .isInstanceOf(SnapshotException.class);
    assertThat(file).isEmptyFile();
  }

  @Test
  void whatCouldNotBeReadKeepsItsLastKnownValue() {
    Path file = directory.resolve("orders.json");
    Column unread = Column.of("note", DataType.parse("text"));
    Snapshot blurred = database(table("orders", "id int").column(unread).unknownIndexes());
    GATE.enforceAndRecord(file, WIDE);
    GATE.enforceAndRecord(file, blurred);
    GATE.enforceAndRecord(file, blurred);
    assertThat(SchemaJson.readSnapshot(file)).isEqualTo(WIDE);
    assertThatThrownBy(
            () -> GATE.enforceAndRecord(file, database(table("orders", "id int", "note text!"))))
        .hasMessageContaining("column note became required");
  }

  @Test
  void aLastKnownValueFollowsRenamesAndReachesNestedFields() {
    Path file = directory.resolve("orders.json");
    DriftGate gate =
        GATE.differ(
            Differ.builder()
                .waive(
                    ChangeSelector.of(ChangeType.TABLE_RENAMED, ChangeType.COLUMN_RENAMED),
                    "agreed")
                .build());
    gate.enforceAndRecord(file, listOf("t #1", "a", column("x int").build()));
    gate.enforceAndRecord(file, listOf("u #1", "b", Column.of("x", DataType.parse("int"))));
    assertThatThrownBy(
            () -> gate.enforceAndRecord(file, listOf("u #1", "b", column("x int!").build())))
        .hasMessageContaining("column b.element.x became required");
  }

  private static Snapshot listOf(String table, String name, Column field) {
    return database(
        table(table)
            .column(
                Column.builder(name, DataType.arrayOf(DataType.structOf(field)))
                    .identity("1")
                    .build()));
  }

  @Test
  void aTableThatIsUnreadableFromTheFirstRunStopsAGateThatHeedsIt() {
    Path file = directory.resolve("shop.json");
    Snapshot broken = NARROW.toBuilder().table(table("report").unknownColumns().build()).build();
    assertThatThrownBy(() -> GATE.enforceAndRecord(file, broken))
        .hasMessageContaining("app.report: its columns could not be read");
    assertThat(file).doesNotExist();

    GATE.using("orders").enforceAndRecord(file, broken);
    assertThatThrownBy(() -> GATE.enforceAndRecord(file, broken))
        .hasMessageContaining("app.report");
    Snapshot mended = NARROW.toBuilder().table(table("report", "id int").build()).build();
    assertThat(GATE.enforceAndRecord(file, mended).orElseThrow().changes()).isEmpty();
  }

  @Test
  void labelsThatCouldNotBeReadAreRemembered() {
    Path file = directory.resolve("orders.json");
    GATE.enforceAndRecord(file, withLabels("new", "paid"));
    GATE.enforceAndRecord(file, withLabels());
    assertThatThrownBy(() -> GATE.enforceAndRecord(file, withLabels("new")))
        .hasMessageContaining("column state");
  }

  private static Snapshot withLabels(String... labels) {
    return database(
        table("t")
            .column(Column.of("state", DataType.builder("mood").labels(List.of(labels)).build())));
  }
}
