package io.schemadrift.expect.gate;

import static io.schemadrift.diff.Sketch.database;
import static io.schemadrift.diff.Sketch.facts;
import static io.schemadrift.diff.Sketch.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.schemadrift.diff.ChangeSelector;
import io.schemadrift.diff.Differ;
import io.schemadrift.diff.Impact;
import io.schemadrift.expect.DriftGate;
import io.schemadrift.expect.SchemaBreachException;
import io.schemadrift.json.SchemaJson;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Warning;
import io.schemadrift.source.SnapshotException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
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
}
