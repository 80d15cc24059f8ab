package io.schemadrift.monitor.state;

import static io.schemadrift.diff.Sketch.column;
import static io.schemadrift.diff.Sketch.database;
import static io.schemadrift.diff.Sketch.name;
import static io.schemadrift.diff.Sketch.table;
import static io.schemadrift.monitor.Bench.facts;
import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.model.Column;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Generation;
import io.schemadrift.model.Index;
import io.schemadrift.model.Nullability;
import io.schemadrift.model.Observed;
import io.schemadrift.model.Table;
import io.schemadrift.model.Warning;
import io.schemadrift.monitor.Monitor;
import io.schemadrift.monitor.MonitorStory;
import io.schemadrift.monitor.RefreshResult;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LastKnownTest extends MonitorStory {
  @Test
  void aChangeMadeWhileAViewWasBrokenIsReportedOnceItCanBeRead() {
    Monitor monitor = bench.has(view("select * from t", "a int", "b int")).baselined();
    bench.has(view("select * from t").unknownColumns());
    for (Monitor scanning : List.of(monitor, monitor, bench.monitor())) {
      RefreshResult broken = scanning.refresh();
      assertThat(broken.changesDetected()).isFalse();
      assertThat(broken.warnings()).extracting(Warning::code).contains(Warning.COLUMNS_UNKNOWN);
    }
    assertThat(monitor.feed().total()).isZero();

    bench.has(view("select * from t", "a int"));
    assertThat(facts(monitor.refresh())).containsExactly("column_removed report.b");
    assertThat(facts(monitor.refresh())).isEmpty();
  }

  @Test
  void everyAspectIsKeptWhileItIsUnknown() {
    Table.Builder before =
        table("t", "a int!")
            .column(column("b int").defaultValue("1").comment("old").build())
            .column(column("c int").generation(Generation.of(Generation.Kind.STORED, "a")).build())
            .column(nested(column("zip int!").build()))
            .column(collated(Observed.of("C")))
            .constraint(Constraint.unique("a"))
            .index(Index.on("b"))
            .partitioning("range (a)")
            .comment("old");
    Monitor monitor = bench.has(before).baselined();
    Table.Builder blind = Table.builder(name("t"));
    Stream.of("a", "b", "c").forEach(name -> blind.column(Column.of(name, DataType.parse("int"))));
    blind.column(nested(Column.of("zip", DataType.parse("int"))));
    bench.has(blind.column(collated(Observed.unknown())));
    assertThat(facts(monitor.refresh())).isEmpty();
    assertThat(monitor.asset("t").table()).isEqualTo(database(before).table("t"));

    bench.has(
        table("t", "a int", "b int", "c int")
            .column(nested(column("zip int").build()))
            .column(collated(Observed.of("de_DE")))
            .partitioning(Observed.none()));
    assertThat(facts(bench.monitor().refresh()))
        .containsExactlyInAnyOrder(
            "table_partitioning_changed t",
            "comment_changed t",
            "column_nullability_changed t.a",
            "column_default_changed t.b",
            "comment_changed t.b",
            "column_generation_changed t.c",
            "column_nullability_changed t.address.zip",
            "column_type_changed t.word",
            "constraint_removed t",
            "index_removed t");
  }

  private static Column nested(Column field) {
    return Column.of("address", DataType.builder("struct").fields(List.of(field)).build());
  }

  private static Column collated(Observed<String> collation) {
    return Column.of("word", DataType.parse("text").toBuilder().collation(collation).build());
  }

  @Test
  void aRenamedColumnKeepsWhatWasKnownOfIt() {
    Monitor monitor = bench.has(table("t #1", "a int! #1")).baselined();
    bench.has(table("t #1").column(column("b int #1").nullability(Nullability.UNKNOWN).build()));
    assertThat(facts(monitor.refresh())).containsExactly("column_renamed t.b");
    bench.has(table("t #1", "b int #1"));
    assertThat(facts(monitor.refresh())).containsExactly("column_nullability_changed t.b");
  }

  @Test
  void whatFollowedARenameUnseenIsNoChangeLater() {
    Monitor monitor =
        bench
            .has(
                table("t #1", "a int #1", "k int #2")
                    .index(Index.on("a"))
                    .constraint(Constraint.unique("k")),
                view("select a as x from t", "x int"))
            .baselined();
    bench.has(
        table("u #1", "b int #1", "k int #2")
            .unknownIndexes()
            .unknownConstraints(Constraint.Kind.UNIQUE),
        view("", "x int").viewDefinition(Observed.unknown()));
    assertThat(facts(monitor.refresh())).containsExactly("table_renamed u", "column_renamed u.b");
    bench.has(
        table("u #1", "b int #1", "k int #2").index(Index.on("b")),
        view("select b as x from u", "x int"));
    assertThat(facts(monitor.refresh())).containsExactly("constraint_removed u");
  }

  @Test
  void columnsKeptFromAReplacedViewLendItNoIdentities() {
    String sql = "select * from t";
    Monitor monitor = bench.has(view(sql, "a int #1", "b int #2").identity("1")).baselined();
    bench.has(view(sql).identity("2").unknownColumns());
    monitor.refresh();
    bench.has(view(sql, "b int #1").identity("2"));
    assertThat(facts(monitor.refresh())).containsExactly("column_removed report.a");
  }
}
