package io.schemadrift.monitor.state;

import static io.schemadrift.diff.Sketch.table;
import static io.schemadrift.monitor.Bench.changes;
import static io.schemadrift.monitor.Bench.facts;
import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.model.Scope;
import io.schemadrift.monitor.Monitor;
import io.schemadrift.monitor.MonitorStory;
import io.schemadrift.monitor.Refresh;
import io.schemadrift.monitor.RefreshResult;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class PinnedBaselineTest extends MonitorStory {
  private Monitor pinned() {
    return bench.monitor(builder -> builder.pinned(true));
  }

  @Test
  void driftIsRecordedOnceAndStaysOutstandingUntilAccepted() {
    bench.has(orders(), other());
    pinned().refresh();
    bench.has(orders("a int"), other());
    RefreshResult first = pinned().refresh();
    assertThat(facts(first)).containsExactly("column_added orders.a");
    assertThat(first.diff().changes()).hasSize(1);

    RefreshResult again = pinned().refresh();
    assertThat(again.entries()).isEmpty();
    assertThat(again.changesDetected()).isTrue();
    assertThat(changes(again.outstanding().changes())).containsExactly("column_added orders.a");
    assertThat(pinned().refresh(Refresh.of("orders")).changesDetected()).isTrue();
    assertThat(pinned().refresh(Refresh.of("other")).changesDetected()).isFalse();

    assertThat(pinned().accept().outstanding().changes()).isEmpty();
    assertThat(pinned().refresh().changesDetected()).isFalse();
    assertThat(pinned().feed().total()).isEqualTo(1);
    bench.has(orders(), other());
    assertThat(changes(pinned().refresh().outstanding().changes()))
        .containsExactly("column_removed orders.a");
  }

  @Test
  void driftThatGoesFurtherOrIsUndoneIsRecordedStepByStep() {
    Monitor monitor = bench.has(orders()).baselined(builder -> builder.pinned(true));
    bench.has(orders("a int"));
    monitor.refresh();
    bench.has(orders("a bigint"));
    assertThat(facts(monitor.refresh())).containsExactly("column_type_changed orders.a");
    assertThat(monitor.outstanding().changes())
        .singleElement()
        .satisfies(c -> assertThat(c.columnAfter().orElseThrow()).hasToString("a bigint"));
    bench.has(orders());
    assertThat(facts(monitor.refresh())).containsExactly("column_removed orders.a");
    assertThat(monitor.outstanding().isEmpty()).isTrue();
    assertThat(monitor.refresh().changesDetected()).isFalse();
    assertThat(monitor.feed().total()).isEqualTo(3);
  }

  @Test
  void aDroppedTableThatComesBackStaysOutstandingEvenAfterPruning() {
    Monitor monitor = bench.has(orders(), other()).baselined(builder -> builder.pinned(true));
    bench.has(other());
    monitor.refresh();
    assertThat(monitor.prune(Instant.MAX)).isEqualTo(1);
    assertThat(changes(monitor.outstanding().changes())).containsExactly("table_dropped orders");
    bench.has(orders(), other());
    monitor.refresh();
    assertThat(changes(pinned().outstanding().changes())).containsExactly("table_recreated orders");
  }

  @Test
  void theBaselineFollowsTheScopeWithoutLosingDrift() {
    bench.has(orders(), table("crm.people", "id int"));
    Monitor narrow = bench.baselined(b -> b.pinned(true).scope(Scope.include("app.*")));
    bench.has(orders("a int"), table("crm.people", "id int"));
    assertThat(changes(pinned().refresh().outstanding().changes()))
        .containsExactly("column_added orders.a");
    bench.has(orders("a int"), table("crm.people", "id bigint"));
    assertThat(changes(pinned().refresh().outstanding().changes()))
        .containsExactly("column_added orders.a", "column_type_changed people.id");
    assertThat(changes(narrow.refresh().outstanding().changes()))
        .containsExactly("column_added orders.a");
  }

  @Test
  void theBaselineLearnsWhatItCouldNotReadAtFirst() {
    bench.has(orders(), view("select 1").unknownColumns());
    pinned().refresh();
    bench.has(orders("a int"), view("select 1", "x int"));
    pinned().refresh();
    bench.has(orders("a int"), view("select 1", "x text"));
    assertThat(changes(pinned().refresh().outstanding().changes()))
        .containsExactly("column_added orders.a", "column_type_changed report.x");
  }

  @Test
  void pinningLaterPinsTheLastScanAndAnUnpinnedMonitorLeavesItAlone() {
    Monitor rolling = bench.has(orders()).baselined();
    bench.has(orders("a int"));
    assertThat(changes(pinned().refresh().outstanding().changes()))
        .containsExactly("column_added orders.a");
    assertThat(rolling.refresh().changesDetected()).isFalse();
    assertThat(pinned().refresh().changesDetected()).isTrue();
  }
}
