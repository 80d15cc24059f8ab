package io.schemadrift.expect.gate;

import static io.schemadrift.diff.Sketch.database;
import static io.schemadrift.diff.Sketch.snapshot;
import static io.schemadrift.diff.Sketch.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.schemadrift.consumers.Affected;
import io.schemadrift.consumers.Consumers;
import io.schemadrift.diff.Audience;
import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeSelector;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Differ;
import io.schemadrift.diff.Impact;
import io.schemadrift.diff.Sketch;
import io.schemadrift.expect.DriftGate;
import io.schemadrift.expect.GateResult;
import io.schemadrift.expect.SchemaBreachException;
import io.schemadrift.json.SchemaJson;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.report.Model;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConsumerGateTest {
  private static final DriftGate BREAKING = DriftGate.failOn(Impact.BREAKING);

  private final Snapshot before = shop("id int", "total int", "fax text");
  private final Consumers mine = Model.chain(before, "orders", "total", 3);

  private static Snapshot shop(String... columns) {
    return database(table("orders", columns), table("other", "note text"));
  }

  @Test
  void itStopsOnlyAtWhatBreaksAConsumerAndNamesThem() {
    assertThat(BREAKING.using(mine).evaluate(before, shop("id int", "total int")).passed())
        .isTrue();

    GateResult result = BREAKING.using(mine).evaluate(before, shop("id int"));

    assertThat(result.changes()).map(Change::description).containsExactly("column total removed");
    assertThat(result.affected()).map(Affected::name).containsExactly("m0", "m1", "m2");
    assertThat(result.message())
        .startsWith(
            "Expected no change that breaks a consumer:\n  - app.orders: column total removed\n    breaks m0: ")
        .contains("\n    breaks m2, via m0 -> m1: ")
        .doesNotContain("fax");
    assertThatThrownBy(() -> BREAKING.using(mine).enforce(result.diff()))
        .isInstanceOf(SchemaBreachException.class)
        .hasMessage(result.message());
  }

  @Test
  void theImpactOnTheConsumerCounts() {
    Snapshot wider = shop("id int", "total bigint", "fax text", "added date");
    GateResult lenient = BREAKING.using(mine).evaluate(before, wider);

    assertThat(lenient.passed()).isTrue();
    assertThat(lenient.affected()).hasSize(3).allMatch(one -> one.impact() == Impact.RISKY);
    for (Impact least : List.of(Impact.RISKY, Impact.SAFE)) {
      GateResult result = DriftGate.failOn(least).using(mine).evaluate(before, wider);
      assertThat(result.changes())
          .map(Change::type)
          .containsExactly(ChangeType.COLUMN_TYPE_CHANGED);
      assertThat(result.message()).contains("may break m0");
    }
  }

  @Test
  void whatIsNotUnderstoodIsAtRiskAndAGateThatPassesSaysSo() {
    Consumers typo = Model.chain(before, "orders", "totl", 1);
    Snapshot after = shop("id int", "total int");

    assertThat(DriftGate.failOn(Impact.RISKY).using(typo).evaluate(before, after).passed())
        .isFalse();
    assertThat(BREAKING.using(typo).evaluate(before, after).message())
        .isEqualTo("Found no change that breaks a consumer. Not understood, and at risk: m0");
  }

  @Test
  void aWaivedChangeNeverStopsIt() {
    Differ waiving = Differ.builder().waive(ChangeSelector.any(), "agreed").build();

    assertThat(BREAKING.using(mine).differ(waiving).evaluate(before, shop("id int")).passed())
        .isTrue();
  }

  @Test
  void usesAddUpAndOnlyForNarrowsOnlyTheTables() {
    Consumers loader = Consumers.builder(before).writes("loader", "orders", "id").build();
    DriftGate gate =
        BREAKING.onlyFor(Audience.READERS).using("orders", "fax").using(mine).using(loader);

    GateResult result = gate.evaluate(before, shop("id int", "day date!"));

    assertThat(Sketch.facts(Diff.of(result.changes(), List.of())))
        .containsExactlyInAnyOrder(
            "column_removed orders.total", "column_removed orders.fax", "column_added orders.day");
    assertThat(result.message())
        .startsWith(
            "Expected no change that breaks a consumer, and no change that breaks readers in orders [fax]:")
        .contains("breaks loader", "breaks m0", "breaks readers: ");
  }

  @Test
  void itDoubtsOnlyWhatAConsumerUses() {
    Table.Builder orders = table("orders", "id int", "total int", "fax text");
    DriftGate gate = BREAKING.using(mine);

    assertThat(gate.evaluate(before, database(orders, table("other").unknownColumns())).passed())
        .isTrue();
    assertThat(gate.evaluate(before, before.restrict(Scope.include("app.orders"))).passed())
        .isTrue();
    assertThat(
            gate.evaluate(
                    before, database(table("orders").unknownColumns(), table("other", "note text")))
                .doubts())
        .singleElement()
        .asString()
        .startsWith("app.orders: ");
    assertThat(gate.evaluate(before, before.restrict(Scope.include("app.other"))).doubts())
        .containsExactly(
            "The used table app.orders lies in only one scope, so it was not compared");
    assertThat(gate.evaluate(snapshot().build(), snapshot().build()).doubts())
        .singleElement()
        .asString()
        .startsWith("Nothing was compared");
  }

  @Test
  void withoutAnyConsumerItCannotTell() {
    DriftGate gate = BREAKING.using(Consumers.builder(before).build());

    assertThat(gate.evaluate(before, before).passed()).isTrue();
    assertThat(gate.evaluate(before, shop("id int")).doubts())
        .containsExactly("There is no consumer to hold the changes to");
  }

  @Test
  void aRecordingGateResolvesAgainstTheStoredBaseline(@TempDir Path folder) {
    Path file = folder.resolve("baseline.json");
    DriftGate gate = BREAKING.using(baseline -> Model.chain(baseline, "orders", "total", 1));

    assertThat(gate.enforceAndRecord(file, before)).isEmpty();
    assertThat(gate.enforceAndRecord(file, shop("id int", "total int")).orElseThrow().changes())
        .hasSize(1);
    assertThatThrownBy(() -> gate.enforceAndRecord(file, shop("id int")))
        .hasMessageContaining("breaks m0");
    assertThat(SchemaJson.readSnapshot(file).table("orders").columns()).hasSize(2);
    assertThatThrownBy(() -> gate.evaluate(Diff.of(List.of(), List.of())))
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContaining("both sides");
  }

  @Test
  void twoTablesAreJudgedWhateverTheLaterIsCalled() {
    GateResult result =
        BREAKING.using(mine).evaluate(before.table("orders"), table("orders_v2", "id int").build());

    assertThat(result.changes()).map(Change::description).containsExactly("column total removed");
  }

  @Test
  void aLongWayIsShortened() {
    GateResult result =
        BREAKING
            .using(Model.chain(before, "orders", "total", 2_000))
            .evaluate(before, shop("id int"));

    assertThat(result.message())
        .contains("breaks m1999, via m0 -> 1997 others -> m1998: ")
        .hasSizeLessThan(2_000 * 200);
  }
}
