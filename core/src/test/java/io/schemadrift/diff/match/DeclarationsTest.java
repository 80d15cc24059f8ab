package io.schemadrift.diff.match;

import static io.schemadrift.diff.Sketch.column;
import static io.schemadrift.diff.Sketch.database;
import static io.schemadrift.diff.Sketch.diff;
import static io.schemadrift.diff.Sketch.facts;
import static io.schemadrift.diff.Sketch.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.schemadrift.diff.Audience;
import io.schemadrift.diff.ChangeSelector;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Differ;
import io.schemadrift.diff.Impact;
import io.schemadrift.diff.RenameDetector;
import io.schemadrift.diff.RenameGuess;
import io.schemadrift.diff.rename.ColumnRenamesTest;
import io.schemadrift.json.SchemaJson;
import io.schemadrift.model.Column;
import io.schemadrift.model.ColumnProfile;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Warning;
import io.schemadrift.report.DiffReport;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class DeclarationsTest {
  private static final Snapshot BEFORE =
      database(
          table("orders", "id int", "price int", "note text", "addr struct<zip:int>"),
          table("old", "a int"));
  private static final Snapshot AFTER =
      database(
          table("orders", "id int", "unit_price int", "addr struct<plz:int>", "day date"),
          table("fresh", "b text"));

  private static Diff with(Differ.Builder options) {
    return options.build().diff(BEFORE, AFTER);
  }

  private static List<String> selected(ChangeSelector selector) {
    return facts(
        Diff.of(with(Differ.builder()).changes().stream().filter(selector).toList(), List.of()));
  }

  @Test
  void declaredRenamesAreCertainEvenWithGuessingOff() {
    Diff diff =
        with(
            Differ.builder()
                .guessRenames(false)
                .renameTable("APP.old", "fresh")
                .renameColumn("orders", "NOTE", "day")
                .renameColumn("old", "a", "b")
                .renameColumn("*", "addr.zip", "addr.plz"));
    assertThat(facts(diff))
        .contains(
            "table_renamed fresh",
            "column_renamed fresh.b",
            "column_renamed orders.day",
            "column_renamed orders.addr.plz",
            "column_removed orders.price");
    assertThat(diff.changes().get(0).confidence()).hasValue(1);
    assertThat(diff.warnings()).isEmpty();
  }

  @Test
  void aTableRenameWithoutASchemaHoldsInEach() {
    Diff diff =
        Differ.builder()
            .renameTable("t", "u")
            .build()
            .diff(database(table("x.t"), table("y.t")), database(table("x.u"), table("y.u")));
    assertThat(diff.changes())
        .hasSize(2)
        .allMatch(change -> change.tableBefore().get().name().schema().equals(change.schema()));
  }

  @Test
  void aDeclaredRenameMayReuseOrSwapNamesButIsNotAppliedTwice() {
    Differ differ = Differ.builder().renameColumn("t", "a", "b").build();
    Snapshot both = database(table("t", "b int", "a int"));
    assertThat(facts(differ.diff(database(table("t", "a int")), both)))
        .containsExactly("column_renamed t.b", "column_added t.a");
    assertThat(facts(differ.diff(both, database(table("t", "b int", "a int", "c int")))))
        .containsExactly("column_added t.c");
    Differ swap = Differ.builder().renameColumn("t", "a", "b").renameColumn("t", "b", "a").build();
    assertThat(facts(swap.diff(both, database(table("t", "a int", "b int")))))
        .containsExactly("column_renamed t.a", "column_renamed t.b");
  }

  @Test
  void aDeclaredNonRenameOutranksGuessesAndIdentities() {
    Diff diff = with(Differ.builder().neverRenameColumn("orders", "price", "*"));
    assertThat(facts(diff))
        .contains("column_removed orders.price", "column_added orders.unit_price");
    assertThat(diff.changes()).allMatch(change -> change.renameCandidates().isEmpty());
    assertThat(diff.warnings()).isEmpty();
    Diff tables =
        Differ.builder()
            .neverRenameTable("t", "u")
            .build()
            .diff(database(table("t #1")), database(table("u #1")));
    assertThat(facts(tables)).containsExactly("table_dropped t", "table_created u");
    assertThat(tables.warnings()).isEmpty();
  }

  @Test
  void belowTheThresholdAGuessIsOnlyACandidate() {
    assertThat(facts(with(Differ.builder()))).contains("column_renamed orders.unit_price");
    assertThat(with(Differ.builder().renameThreshold(1)).changes())
        .filteredOn(change -> change.columnPath().equals(List.of("price")))
        .singleElement()
        .satisfies(change -> assertThat(change.renameCandidates()).containsExactly("unit_price"));
  }

  @Test
  void aCustomDetectorReplacesTheGuessing() {
    List<String> asked = new ArrayList<>();
    RenameDetector lastWithLast =
        columns -> {
          asked.add(
              columns.tableBefore().get().name()
                  + " "
                  + columns.tableAfter().get().name()
                  + " "
                  + columns.parentPath());
          Column removed = columns.removed().get(columns.removed().size() - 1);
          return List.of(
              RenameGuess.of(
                  removed, columns.added().get(columns.added().size() - 1), 0.6, List.of("last")));
        };
    assertThat(ColumnRenamesTest.renames(with(Differ.builder().renameDetector(lastWithLast))))
        .isEqualTo("zip>addr.plz note>day");
    assertThat(asked).containsExactly("app.orders app.orders []", "app.orders app.orders [addr]");
    RenameDetector backward =
        columns ->
            List.of(RenameGuess.of(columns.added().get(0), columns.removed().get(0), 1, List.of()));
    assertThatThrownBy(() -> with(Differ.builder().renameDetector(backward)))
        .hasMessageContaining("must pair something removed with something added");
  }

  @Test
  void theRecreationOfARebuiltTableIsNoChange() {
    Differ differ = Differ.builder().rebuiltTables("app.*").build();
    assertThat(
            differ.diff(database(table("t #1", "a int #1")), database(table("t #2", "a int #1"))))
        .isEqualTo(Diff.of(List.of(), List.of()));
    assertThat(
            facts(
                differ.diff(
                    database(table("t", "revenue int", "z date")),
                    database(table("t", "cost int", "z date")))))
        .containsExactly("column_removed t.revenue", "column_added t.cost");
    assertThat(
            facts(
                differ.diff(
                    database(table("item #1", "sku int")), database(table("items #2", "sku int")))))
        .containsExactly("table_renamed items");
  }

  @Test
  void selectorsMatchTypesTablesAndColumnsByEitherName() {
    assertThat(selected(ChangeSelector.of(ChangeType.TABLE_CREATED, ChangeType.TABLE_DROPPED)))
        .containsExactly("table_created fresh", "table_dropped old");
    assertThat(selected(ChangeSelector.any().inTables("old"))).containsExactly("table_dropped old");
    assertThat(selected(ChangeSelector.any().onColumns("price")))
        .containsExactly("column_renamed orders.unit_price");
    assertThat(selected(ChangeSelector.any().onColumns("addr")))
        .containsExactly("column_removed orders.addr.zip", "column_added orders.addr.plz");
    assertThat(diff(table("t #1"), table("u #1")).changes())
        .hasSize(1)
        .allMatch(ChangeSelector.any().inTables("t"));
  }

  @Test
  void overridesAndWaiversMarkOnlyTheirChanges() {
    ChangeSelector note =
        ChangeSelector.of(ChangeType.COLUMN_REMOVED).inTables("orders").onColumns("note");
    Diff diff =
        with(
            Differ.builder()
                .waive(note, "unused since May")
                .overrideImpact(note, Audience.WRITERS, Impact.SAFE, "nobody writes it"));
    assertThat(diff.changes())
        .filteredOn(change -> change.waiver().isPresent())
        .singleElement()
        .satisfies(
            change -> {
              assertThat(change.waiver()).hasValue("unused since May");
              assertThat(change.impactOn(Audience.READERS)).isEqualTo(Impact.BREAKING);
              assertThat(change.impactOn(Audience.WRITERS)).isEqualTo(Impact.SAFE);
              assertThat(change.reasonFor(Audience.WRITERS)).isEqualTo("nobody writes it");
            });
    assertThat(diff.warnings()).isEmpty();
  }

  @Test
  void aDeclarationThatMatchesNothingGivesAWarning() {
    Diff diff =
        with(
            Differ.builder()
                .renameTable("olde", "fresh")
                .neverRenameTable("old", "stale")
                .renameColumn("orders", "prize", "unit_price")
                .neverRenameColumn("orders", "id", "day")
                .rebuiltTables("marts.*")
                .waive(
                    ChangeSelector.of(ChangeType.INDEX_ADDED).inTables("orders").onColumns("id"),
                    "why")
                .overrideImpact(
                    ChangeSelector.any().inTables("ordres"), Audience.READERS, Impact.SAFE, "why")
                .overrideImpact(
                    ChangeSelector.of(ChangeType.INDEX_ADDED),
                    Audience.READERS,
                    Impact.RISKY,
                    "a standing rule"));
    assertThat(diff.warnings()).extracting(Warning::code).containsOnly(Warning.UNUSED_DECLARATION);
    assertThat(diff.warnings())
        .extracting(Warning::message)
        .containsExactly(
            "The impact override for any change in ordres matches nothing",
            "The non-rename of column id to day in orders matches nothing",
            "The non-rename of table old to stale matches nothing",
            "The pattern marts.* for rebuilt tables matches nothing",
            "The rename of column prize to unit_price in orders matches nothing",
            "The rename of table olde to fresh matches nothing",
            "The waiver for index_added in orders on id matches nothing");
  }

  @Test
  void contradictionsAreRefusedAtOnce() {
    assertThatThrownBy(() -> Differ.builder().renameTable("a", "b").neverRenameTable("a", "b"))
        .hasMessage("The non-rename of table a to b contradicts the rename of table a to b");
    assertThatThrownBy(
            () -> Differ.builder().renameColumn("t", "a", "b").renameColumn("t", "a", "c"))
        .hasMessageContaining("contradicts");
    assertThatThrownBy(() -> Differ.builder().waive(ChangeSelector.any(), " "))
        .hasMessageContaining("Give a reason");
    assertThatThrownBy(() -> Differ.builder().renameThreshold(0)).hasMessageContaining("above 0");
    assertThatThrownBy(() -> RenameGuess.of("a", "b", 1.5, List.of()))
        .hasMessageContaining("from 0 to 1");
  }

  @Test
  void guessesWaiversAndProfilesReachReportsAndFiles() {
    Column profiled =
        column("x text")
            .profile(
                ColumnProfile.builder(9, 0.25)
                    .distinctShare(1)
                    .meanLength(3.5)
                    .magnitude(0)
                    .build())
            .build();
    Diff diff =
        Differ.builder()
            .waive(ChangeSelector.any().onColumns("a"), "agreed")
            .build()
            .diff(
                database(table("t", "qty int", "id int", "a text", "b text", "z date")),
                database(
                    table("t", "quantity int", "id int")
                        .column(profiled)
                        .column(column("z date").build())));
    assertThat(SchemaJson.readDiff(SchemaJson.write(diff))).isEqualTo(diff);
    assertThat(DiffReport.text(diff))
        .startsWith("4 changes in 1 table: 2 breaking, 1 safe, 1 waived")
        .contains(
            "a guess, 99% sure: a like name; same type; same place between its neighbours",
            "perhaps renamed from a or b")
        .containsSubsequence(
            "SAFE", "WAIVED    column a removed", "perhaps renamed to x", "waived: agreed");
  }

  @Test
  void aDeclarationReachesOnlyWhatItNames() {
    Differ differ =
        Differ.builder()
            .guessRenames(false)
            .renameTable("items", "sales.goods")
            .renameColumn("people", "a", "b")
            .renameColumn("goods", "a", "b")
            .rebuiltTables("people")
            .build();
    Diff diff =
        differ.diff(
            database(
                table("items", "a int"), table("people #1", "a int"), table("pets #2", "a int")),
            database(
                table("sales.goods", "b int"),
                table("sales.more", "b int"),
                table("people #3", "b int"),
                table("pets #4", "b int")));
    assertThat(facts(diff))
        .containsExactly(
            "schema_added sales",
            "column_renamed people.b",
            "table_recreated pets",
            "column_removed pets.a",
            "column_added pets.b",
            "table_renamed goods",
            "column_renamed goods.b",
            "table_created more");
    assertThat(diff.warnings()).isEmpty();
  }

  @Test
  void amongTwinsInTwoCasesADeclarationMeansTheOneThatItSpells() {
    Differ differ = Differ.builder().guessRenames(false).renameColumn("t", "a", "b").build();
    assertThat(
            facts(
                differ.diff(
                    database(table("t", "A int", "a int")),
                    database(table("t", "A int", "b int")))))
        .containsExactly("column_renamed t.b");
  }

  @Test
  void aStandingRuleIsInUseWhileEitherSideHasItsTable() {
    Differ differ = Differ.builder().rebuiltTables("t").build();
    Snapshot with = database(table("t", "a int"), table("u", "b date"));
    Snapshot without = database(table("u", "b date"));
    assertThat(differ.diff(with, without).warnings()).isEmpty();
    assertThat(differ.diff(without, with).warnings()).isEmpty();
    assertThat(differ.diff(with.table("t"), with.table("t")).warnings()).isEmpty();
    assertThat(differ.diff(without, without).warnings()).hasSize(1);
  }

  @Test
  void theSurestGuessesComeFirstAndIdentitiesOutrankThemAll() {
    RenameDetector detector =
        columns ->
            List.of(
                RenameGuess.of(columns.removed().get(1), columns.added().get(1), 0.7, List.of()),
                RenameGuess.of(columns.removed().get(0), columns.added().get(1), 0.7, List.of()),
                RenameGuess.of(columns.removed().get(0), columns.added().get(0), 0.9, List.of()));
    Differ differ = Differ.builder().renameDetector(detector).build();
    assertThat(
            facts(
                differ.diff(
                    database(table("t", "a int", "b int")),
                    database(table("t", "x int", "y int")))))
        .containsExactly("column_renamed t.x", "column_renamed t.y");
    assertThat(
            facts(
                differ.diff(
                    database(table("t #1", "a int #1", "b int #2")),
                    database(table("t #1", "x int #3", "y int #4")))))
        .hasSize(4)
        .noneMatch(fact -> fact.startsWith("column_renamed"));
  }
}
