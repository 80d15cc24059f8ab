package io.schemadrift.expect.gate;

import static io.schemadrift.diff.Audience.READERS;
import static io.schemadrift.diff.Audience.WRITERS;
import static io.schemadrift.diff.Sketch.column;
import static io.schemadrift.diff.Sketch.database;
import static io.schemadrift.diff.Sketch.diff;
import static io.schemadrift.diff.Sketch.facts;
import static io.schemadrift.diff.Sketch.snapshot;
import static io.schemadrift.diff.Sketch.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Differ;
import io.schemadrift.diff.Impact;
import io.schemadrift.expect.DriftGate;
import io.schemadrift.expect.GateResult;
import io.schemadrift.expect.SchemaBreachException;
import io.schemadrift.model.Column;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Generation;
import io.schemadrift.model.Index;
import io.schemadrift.model.Observed;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class DriftGateTest {
  private static final DriftGate ANY = DriftGate.failOn(Impact.SAFE);
  private static final DriftGate BREAKING = DriftGate.failOn(Impact.BREAKING);

  private static List<String> stops(DriftGate gate, Table.Builder before, Table.Builder after) {
    List<String> bySnapshots = stops(() -> gate.enforce(database(before), database(after)));
    assertThat(stops(gate, diff(before, after))).isEqualTo(bySnapshots);
    return bySnapshots;
  }

  private static List<String> stops(DriftGate gate, Diff diff) {
    return stops(() -> gate.enforce(diff));
  }

  private static List<String> stops(Runnable enforcing) {
    try {
      enforcing.run();
      return List.of();
    } catch (SchemaBreachException breach) {
      List<String> reasons = List.of(breach.getMessage().split("\n  - ", -1));
      List<String> stops =
          new ArrayList<>(reasons.subList(1, reasons.size() - breach.changes().size()));
      stops.addAll(facts(Diff.of(breach.changes(), List.of())));
      return stops;
    }
  }

  @Test
  void aResultTellsChangesFromDoubtsAndKeepsTheWholeDiff() {
    Table before = table("t", "id int", "fax text").build();
    Table after = table("t", "id int", "seen date").build();

    GateResult passed = BREAKING.using("t", "id").evaluate(before, after);
    assertThat(passed.passed()).isTrue();
    assertThat(facts(passed.diff())).containsExactly("column_removed t.fax", "column_added t.seen");
    assertThat(passed).hasToString("Found no change that breaks readers or writers in t [id]");

    GateResult doubted = BREAKING.using("t", "idd").evaluate(before, after);
    assertThat(doubted.passed()).isFalse();
    assertThat(doubted.changes()).isEmpty();
    assertThat(doubted.doubts()).singleElement().asString().startsWith("The used column idd of t");

    GateResult stopped = BREAKING.evaluate(Snapshot.of(before), Snapshot.of(after));
    assertThat(stopped.passed()).isFalse();
    assertThat(stopped.changes()).containsExactly(stopped.diff().changes().get(0));
    assertThat(stopped.doubts()).isEmpty();
    assertThatThrownBy(() -> BREAKING.enforce(before, after)).hasMessage(stopped.message());
  }

  @Test
  void aGuessIsNotStatedAsAFact() {
    assertThat(
            BREAKING
                .evaluate(diff(table("t", "price int"), table("t", "unit_price int")))
                .message())
        .containsPattern("renamed to unit_price \\(a guess, \\d\\d% sure\\)\n");
    assertThat(
            BREAKING.evaluate(diff(table("t #1", "a int #1"), table("t #1", "b int #1"))).message())
        .contains("renamed to b\n");
  }

  @Test
  void aGateStopsAtItsImpactForItsAudience() {
    Diff diff =
        diff(
            table("t", "wider int", "narrower bigint"),
            table("t", "wider bigint", "narrower int", "note text"));
    assertThat(stops(BREAKING.onlyFor(READERS), diff)).isEmpty();
    assertThat(stops(BREAKING, diff)).containsExactly("column_type_changed t.narrower");
    assertThat(stops(DriftGate.failOn(Impact.RISKY).onlyFor(READERS), diff))
        .containsExactly("column_type_changed t.wider");
    assertThat(stops(ANY, diff)).hasSize(3);

    Change wider = diff.changes().get(0);
    Change narrower = diff.changes().get(1);
    assertThatThrownBy(() -> DriftGate.failOn(Impact.RISKY).enforce(diff))
        .hasMessage(
            """
            Expected no change that may break readers or writers:
              - app.t: column wider changed type from int to bigint
                may break readers: %s
              - app.t: column narrower changed type from bigint to int
                breaks writers: %s\
            """,
            wider.reasonFor(READERS), narrower.reasonFor(WRITERS));
    assertThat(BREAKING.onlyFor(WRITERS).using("t", "a", "b").using("u"))
        .hasToString("no change that breaks writers in t [a, b], u");
  }

  @Test
  void aReasonThatHoldsForBothAudiencesIsGivenOnce() {
    assertThat(BREAKING.evaluate(diff(table("t", "a int", "b int"), table("t", "a int"))).message())
        .endsWith("b removed\n    breaks readers and writers: statements that name it fail");
  }

  @Test
  void onlyUsedTablesAndColumnsCount() {
    Table.Builder before = table("t", "a int", "ab int", "c int");
    Table.Builder after = table("t", "c int");
    assertThat(stops(ANY.using("t", "c"), before, after)).isEmpty();
    assertThat(stops(ANY.using("APP.T", "A"), before, after)).containsExactly("column_removed t.a");
    assertThat(stops(ANY.using("t"), before, after)).hasSize(2);
    assertThat(stops(ANY.using("t", "a").using("t", "ab"), before, after)).hasSize(2);
    Table.Builder other = table("other.t", "a int");
    ANY.using("other.t", "a").enforce(database(before, other), database(after, other));
  }

  @Test
  void aUsedColumnIsFollowedThroughRenames() {
    Table.Builder before = table("t #1", "a struct<x:int,y:int> #1", "b int #2");
    Table.Builder after = table("u #1", "z struct<x:text,y:text> #1", "c int #2");
    assertThat(stops(ANY.using("t", "a.x"), before, after))
        .containsExactly("table_renamed u", "column_renamed u.z", "column_type_changed u.z.x");
    assertThat(stops(ANY.using("t", "b"), before, after))
        .containsExactly("table_renamed u", "column_renamed u.c");
    assertThat(stops(ANY.using("t", "c"), before, after))
        .containsExactly("table_renamed u", "column_renamed u.c");
    assertThat(stops(ANY.using("u", "c"), before, after))
        .containsExactly("table_renamed u", "column_renamed u.c");
  }

  @Test
  void whatHappensToTheWholeTableReachesEveryColumn() {
    DriftGate gate = ANY.using("t", "a");
    Table.Builder before = table("t #1", "a int");
    assertThat(stops(gate, before, table("u #2", "b date"))).containsExactly("table_dropped t");
    assertThat(stops(gate, before, table("t #2", "a int"))).containsExactly("table_recreated t");
    assertThat(stops(gate, before, table("t #2", "a int").kind(Table.Kind.VIEW)))
        .containsExactly("table_kind_changed t");
  }

  @Test
  void parentsAndNestedFieldsCountButSiblingsDoNot() {
    Table.Builder before = table("t", "id int", "s struct<x:int,y:int>");
    Table.Builder after = table("t", "id int", "s struct<x:int>");
    assertThat(stops(ANY.using("t", "s"), before, after)).containsExactly("column_removed t.s.y");
    assertThat(stops(ANY.using("t", "s.x"), before, after)).isEmpty();
    assertThat(stops(ANY.using("t", "s.x"), before, table("t", "id int")))
        .containsExactly("column_removed t.s");
  }

  @Test
  void writersAreStoppedByAColumnThatTheyWouldHaveToSupply() {
    DriftGate writer = ANY.onlyFor(WRITERS).using("t", "a", "s.x");
    Table.Builder before =
        table("t", "a int", "b int", "s struct<x:int>", "r struct<x:int>", "e int!")
            .column(column("d int!").defaultValue("0").build());
    Table.Builder after =
        table(
                "t",
                "a int",
                "b int!",
                "s struct<x:int,y:int not null>",
                "r struct<x:int,y:int not null>",
                "e bigint!",
                "d int!",
                "added int!",
                "optional int")
            .column(column("defaulted int!").defaultValue("0").build())
            .column(column("nulled int!").defaultValue("NULL").build())
            .column(
                column("counted int!")
                    .generation(Generation.of(Generation.Kind.IDENTITY_ALWAYS))
                    .build());
    assertThat(stops(writer, before, after))
        .containsExactly(
            "column_nullability_changed t.b",
            "column_added t.s.y",
            "column_default_changed t.d",
            "column_added t.added",
            "column_added t.nulled");
    assertThat(stops(writer.onlyFor(READERS), before, after)).isEmpty();
  }

  @Test
  void aKeyOrIndexCountsIfItNamesAUsedColumn() {
    Table.Builder before = table("t", "a int", "b int", "c int");
    Table.Builder after =
        table("t", "a int", "b int", "c int")
            .constraint(Constraint.unique("a"))
            .constraint(Constraint.check("\"a\" <> 'c'"))
            .index(Index.on("a"))
            .index(Index.builder().key(Index.Key.expression("abs(a)")).build())
            .index(Index.builder().column("b").predicate("a > 0").build());
    assertThat(stops(ANY.using("t", "a"), before, after)).hasSize(5);
    assertThat(stops(ANY.using("t", "b"), before, after)).containsExactly("index_added t");
    assertThat(stops(ANY.using("t", "c"), before, after)).isEmpty();
  }

  @Test
  void aMistypedNameFailsWhereverThatCanBeKnown() {
    Snapshot same = database(table("orders", "total int"));
    Table orders = same.table("orders");
    String column = "The used column totl of orders exists on neither side. Nearest: total";
    String table = "The used table order exists on neither side. Nearest: app.orders";
    DriftGate badColumn = BREAKING.using("orders", "total", "totl");
    DriftGate badTable = BREAKING.using("order");
    assertThat(stops(() -> badColumn.enforce(same, same))).containsExactly(column);
    assertThat(stops(() -> badColumn.enforce(orders, orders))).containsExactly(column);
    assertThat(stops(() -> badTable.enforce(same, same))).containsExactly(table);
    assertThat(stops(() -> badTable.enforce(orders, orders))).containsExactly(table);
    assertThat(stops(badColumn, table("orders", "total int"), orders.toBuilder().comment("new")))
        .containsExactly(column);
  }

  @Test
  void aUsedTableIsFoundUnderEitherSidesName() {
    Snapshot before = database(table("staging.t", "a int", "b int"), table("app.t", "a int"));
    Snapshot after = database(table("prod.t", "b int"), table("app.t", "a text"));
    DriftGate mapped = ANY.differ(Differ.builder().mapSchema("staging", "prod").build());
    for (String name : List.of("staging.t", "prod.t")) {
      DriftGate gate = mapped.using(name, "a");
      assertThat(stops(() -> gate.enforce(before, after))).containsExactly("column_removed t.a");
      assertThat(stops(() -> gate.enforce(before.table("staging.t"), after.table("prod.t"))))
          .containsExactly("column_removed t.a");
    }
  }

  @Test
  void aTableOfAnotherNameOrSchemaIsNotTakenForTheUsedOne() {
    Snapshot before = database(table("a.t", "x int"), table("a.u", "y int"), table("b.t", "y int"));
    Snapshot after = database(table("c.t", "x int"), table("c.u").comment("new"), table("b.t"));
    DriftGate gate = ANY.using("a.t", "x");
    gate.differ(Differ.builder().mapSchema("a", "c").build()).enforce(before, after);
    gate.enforce(diff(table("u", "y int"), table("u", "y int").comment("new")));
    gate.enforce(before, before.toBuilder().table(table("d.t").build()).build());
    assertThat(stops(() -> ANY.using("v").enforce(before.table("a.u"), after.table("c.u"))))
        .containsExactly("The used table v exists on neither side. Nearest: a.u, c.u");
  }

  @Test
  void aGateThatComparedNothingStops() {
    Snapshot both = database(table("t", "a int"), table("u", "a int"));
    Snapshot onlyU = both.restrict(Scope.include("u"));
    assertThat(stops(() -> BREAKING.enforce(database(), database())))
        .containsExactly("Nothing was compared. Neither snapshot has a table");
    assertThat(stops(() -> BREAKING.enforce(database(), both)))
        .containsExactly(
            "Nothing was compared. The snapshot has no table in its scope: all tables");
    String outside = "The used table t lies in only one scope, so it was not compared";
    assertThat(stops(() -> BREAKING.using("t").enforce(both, onlyU))).containsExactly(outside);
    assertThat(stops(() -> BREAKING.using("t").enforce(onlyU, both))).containsExactly(outside);
    Snapshot changedU = database(table("u", "a int", "b int")).restrict(Scope.include("u"));
    assertThat(stops(() -> BREAKING.using("t").enforce(both, changedU))).containsExactly(outside);
    BREAKING.using("u").enforce(both, onlyU);
  }

  @Test
  void aTableThatCanNoLongerBeReadStopsThoseWhoUseIt() {
    Table.Builder fine = table("u", "a int");
    Snapshot before = database(table("t", "a int"), fine);
    Snapshot broken = database(table("t").unknownColumns(), fine);
    Snapshot denied = database(table("t", "a int").trait(Table.Trait.NOT_SELECTABLE, true), fine);
    assertThat(stops(() -> BREAKING.enforce(before, broken)))
        .containsExactly("app.t: its columns could not be read");
    assertThat(stops(() -> BREAKING.using("t", "a").enforce(before, denied)))
        .containsExactly("app.t: the account can no longer select from it");
    assertThat(stops(() -> BREAKING.using("t", "a").enforce(broken, broken)))
        .containsExactly("The columns of the used table t are unknown, so they were not compared");
    BREAKING.using("u").enforce(before, broken);
    BREAKING.enforce(
        before, snapshot(table("t", "a int").comment(Observed.unknown()), fine).build());
  }

  @Test
  void aWaivedChangeNeverStopsAGate() {
    Diff diff = diff(table("t", "a int", "b int"), table("t", "b int"));
    Change waived = diff.changes().get(0).toBuilder().waiver("agreed").build();
    assertThat(stops(ANY, diff)).hasSize(1);
    assertThat(stops(ANY, Diff.of(List.of(waived), List.of()))).isEmpty();
  }

  @Test
  void aTableWhoseColumnsWereNeverKnownStopsThoseWhoUseIt() {
    Table.Builder fine = table("u", "a int");
    Snapshot broken = database(table("t").unknownColumns(), fine);
    String doubt = "app.t: its columns could not be read, and were never known";
    Diff unchanged = Differ.standard().diff(broken, broken);
    assertThat(BREAKING.evaluate(broken, broken).doubts()).containsExactly(doubt);
    assertThat(BREAKING.evaluate(database(fine), broken).doubts()).containsExactly(doubt);
    assertThat(BREAKING.using("t", "a").evaluate(unchanged).doubts()).containsExactly(doubt);
    BREAKING.using("u").enforce(broken, broken);
  }

  @Test
  void writersAreStoppedHoweverAnUnusedColumnComesToNeedAValue() {
    DriftGate writer = BREAKING.onlyFor(WRITERS).using("t", "id");
    Table.Builder before = table("t", "id int", "code text");
    for (String nothing : List.of("NULL::character varying", "(NULL)", "null")) {
      Column required = column("code text!").defaultValue(nothing).build();
      Table.Builder after = table("t", "id int").column(required);
      assertThat(stops(writer, table("t", "id int"), after)).containsExactly("column_added t.code");
      assertThat(stops(writer, before, after)).containsExactly("column_nullability_changed t.code");
      assertThat(
              stops(
                  writer,
                  table("t", "id int").column(required.toBuilder().defaultValue("'a'").build()),
                  after))
          .containsExactly("column_default_changed t.code");
    }
    DataType domain =
        DataType.domain("filled", DataType.parse("text"), List.of("VALUE IS NOT NULL"));
    Table.Builder ofDomain = table("t", "id int").column(column("code text").type(domain).build());
    assertThat(stops(writer, table("t", "id int"), ofDomain))
        .containsExactly("column_added t.code");
    assertThat(stops(writer, before, ofDomain)).containsExactly("column_type_changed t.code");
  }

  @Test
  void writersAreStoppedByACheckThatRefusesTheNullTheyLeave() {
    DriftGate writer = ANY.onlyFor(WRITERS).using("t", "id");
    Constraint filled = Constraint.check("code IS NOT NULL");
    Table.Builder before = table("t", "id int", "code text");
    assertThat(stops(writer, before, table("t", "id int", "code text").constraint(filled)))
        .containsExactly("constraint_added t");
    assertThat(
            stops(
                writer,
                before,
                table("t", "id int", "code text").constraint(Constraint.check("code <> ''"))))
        .isEmpty();
    Table defaulted =
        table("t", "id int").column(column("code text").defaultValue("'a'").build()).build();
    writer.enforce(defaulted, defaulted.toBuilder().constraint(filled).build());
  }
}
