package io.schemadrift.diff.compare;

import static io.schemadrift.diff.Sketch.column;
import static io.schemadrift.diff.Sketch.database;
import static io.schemadrift.diff.Sketch.diff;
import static io.schemadrift.diff.Sketch.facts;
import static io.schemadrift.diff.Sketch.impact;
import static io.schemadrift.diff.Sketch.name;
import static io.schemadrift.diff.Sketch.snapshot;
import static io.schemadrift.diff.Sketch.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.schemadrift.diff.Audience;
import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Differ;
import io.schemadrift.diff.Impact;
import io.schemadrift.diff.Sketch;
import io.schemadrift.model.Column;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Index;
import io.schemadrift.model.Observed;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.Warning;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TableChangesTest {
  private static final Differ STANDARD = Differ.standard();

  private static Table.Builder view(String name, String query, String... columns) {
    return table(name, columns).kind(Table.Kind.VIEW).viewDefinition(Observed.of(query));
  }

  private static List<String> codes(Diff diff) {
    return diff.warnings().stream().map(Warning::code).toList();
  }

  @Test
  void aDroppedSchemaReportsItsTablesAndATableNotItsParts() {
    Diff diff =
        STANDARD.diff(
            database(table("old.t #1", "a int").constraint(Constraint.primaryKey("a"))),
            database(table("new.u #2", "a int").index(Index.on("a"))));
    assertThat(facts(diff))
        .containsExactly(
            "schema_added new", "schema_dropped old", "table_created u", "table_dropped t");
    assertThat(diff.changes())
        .extracting(Change::impact)
        .containsExactly(Impact.SAFE, Impact.BREAKING, Impact.SAFE, Impact.BREAKING);
  }

  @Test
  void droppingAnEmptySchemaBreaksNoReader() {
    assertThat(impact(STANDARD.diff(snapshot().schema("spare").build(), database())))
        .isEqualTo("SAFE/RISKY");
  }

  @Test
  void anEqualIdentityIsACertainRenameAlsoAcrossSchemas() {
    Diff diff =
        STANDARD.diff(
            snapshot(table("t #1", "a int")).schema("x").build(),
            database(table("x.u #1", "a bigint")));
    assertThat(facts(diff)).containsExactly("table_renamed u", "column_type_changed u.a");
    assertThat(diff.changes().get(0).confidence()).hasValue(1);
    assertThat(diff.changes().get(0).description()).isEqualTo("table renamed from app.t");
  }

  @Test
  void namesOutrankIdentities() {
    Diff diff =
        STANDARD.diff(
            database(table("t #1", "a int #1")),
            database(table("t #2", "b text #1", "a int #2"), table("t_old #1", "a int #1")));
    assertThat(facts(diff))
        .containsExactly("table_recreated t", "column_added t.b", "table_created t_old");
  }

  @Test
  void identitiesCountOnlyWithinOneKnownOrigin() {
    Snapshot before = database(table("t #1", "a int #1"));
    Table.Builder rebuilt = table("t #2", "a int #2");
    assertThat(impact(STANDARD.diff(before, database(rebuilt)))).isEqualTo("RISKY/RISKY");
    assertThat(STANDARD.diff(before, snapshot(rebuilt).origin("other").build()).changes())
        .isEmpty();
    assertThat(
            STANDARD
                .diff(
                    snapshot(table("t #1", "a int")).origin(null).build(),
                    snapshot(rebuilt).origin(null).build())
                .changes())
        .isEmpty();
    assertThat(
            Differ.builder().separateDatabases().build().diff(before, database(rebuilt)).changes())
        .isEmpty();
  }

  @Test
  void aUuidNeedsNoOrigin() {
    Table before = table("t", "a int #1").uuid("u").build();
    Table after = table("t", "b text #1").uuid("u").build();
    assertThat(facts(STANDARD.diff(before, after)))
        .containsExactly("column_renamed t.b", "column_type_changed t.b");
    assertThat(facts(STANDARD.diff(before, after.toBuilder().uuid("v").build())))
        .containsExactly("table_recreated t", "column_removed t.a", "column_added t.b");
  }

  @Test
  void fieldIdsWithoutATableIdCountOnlyIfTheCallerSaysSo() {
    Table before = table("t", "a int #1").build();
    Table after = table("t", "b text #1").build();
    assertThat(facts(STANDARD.diff(before, after)))
        .containsExactly("column_removed t.a", "column_added t.b");
    assertThat(facts(Differ.builder().assumeSameTables().build().diff(before, after)))
        .contains("column_renamed t.b");
  }

  @Test
  void twoTablesAreComparedWhateverTheirNames() {
    Snapshot both =
        database(table("t #1", "a int #1"), view("x.v #2", "select 1", "a int #2", "b int #1"));
    assertThat(facts(STANDARD.diff(both.table("t"), both.table("v"))))
        .containsExactly("column_added v.b");
  }

  @Test
  void aPlainViewIsNeverRecreated() {
    assertThat(
            diff(view("v #1", "select 1", "a int #1"), view("v #2", "select 1", "a int #1"))
                .changes())
        .isEmpty();
    assertThat(
            facts(
                diff(
                    table("m #1").kind(Table.Kind.MATERIALIZED_VIEW),
                    table("m #2").kind(Table.Kind.MATERIALIZED_VIEW))))
        .containsExactly("table_recreated m");
  }

  @Test
  void aChangeOfKindStandsAloneButAnswersForLostColumns() {
    Table.Builder before = table("t #1", "a int", "b int").constraint(Constraint.primaryKey("a"));
    assertThat(impact(diff(before, view("t #2", "select 1", "a int", "b int"))))
        .isEqualTo("RISKY/BREAKING");
    Diff diff = diff(before, view("t #2", "select 1", "a int"));
    assertThat(facts(diff)).containsExactly("table_kind_changed t");
    assertThat(diff.changes().get(0).reasonFor(Audience.READERS)).isEqualTo("column b removed");
    assertThat(impact(diff(view("t #2", "select 1", "a int"), before))).isEqualTo("RISKY/SAFE");
  }

  @Test
  void aDeclaredTableMayDescribeAView() {
    assertThat(
            facts(
                STANDARD.diff(
                    Snapshot.of(table("v", "a int").build()),
                    database(view("v", "select 1", "a bigint")))))
        .containsExactly("column_type_changed v.a");
  }

  @Test
  void viewsHaveNoWriters() {
    assertThat(impact(diff(view("v", "q", "a int", "b int"), view("v", "q", "a int"))))
        .isEqualTo("BREAKING/SAFE");
    assertThat(impact(diff(view("v", "select 1"), view("v", "select 2")))).isEqualTo("RISKY/SAFE");
  }

  @Test
  void aPartitionKeyIsStructureAndFollowsRenames() {
    Table.Builder before = table("t #1", "d date #1").partitioning("RANGE (d)");
    assertThat(impact(diff(before, table("t #1", "d date #1").partitioning(Observed.none()))))
        .isEqualTo("SAFE/RISKY");
    assertThat(facts(diff(before, table("t #1", "d date #1").partitioning("HASH (d)"))))
        .containsExactly("table_partitioning_changed t");
    assertThat(facts(diff(before, table("t #1", "e date #1").partitioning("RANGE (e)"))))
        .containsExactly("column_renamed t.e");
  }

  @Test
  void anEmptyCommentIsNone() {
    assertThat(diff(table("t"), table("t").comment("")).changes()).isEmpty();
    assertThat(impact(diff(table("t"), table("t").comment("x")))).isEqualTo("SAFE/SAFE");
  }

  @Test
  void narrowingAScopeDropsNothingAndWarns() {
    Snapshot all = database(table("t"), table("t_tmp"), table("x.u"));
    Snapshot some = all.restrict(Scope.include("app.*").exclude("*_tmp"));
    Diff narrowed = STANDARD.diff(all, some);
    assertThat(narrowed.changes()).isEmpty();
    assertThat(narrowed.warnings())
        .singleElement()
        .asString()
        .contains("scope_narrowed", "app.t_tmp, x.u");
    assertThat(STANDARD.diff(some, all)).isEqualTo(Diff.of(List.of(), List.of()));
  }

  @Test
  void aSystemSchemaIsComparedOnlyIfBothScopesNameIt() {
    Snapshot withSystem =
        snapshot(table("t"), table("sys.s"))
            .systemSchema("sys")
            .scope(Scope.include("app.*", "sys.*"))
            .build();
    assertThat(STANDARD.diff(withSystem, database(table("t"))).changes()).isEmpty();
    assertThat(STANDARD.diff(database(table("t")), withSystem).changes()).isEmpty();
    Snapshot emptied = withSystem.toBuilder().tables(List.of(table("t").build())).build();
    assertThat(facts(STANDARD.diff(withSystem, emptied))).containsExactly("table_dropped s");
  }

  @Test
  void comparingNothingAndLosingEverythingAreWarnings() {
    assertThat(STANDARD.diff(database(), database()).comparedNothing()).isTrue();
    Diff vanished =
        STANDARD.diff(
            database(table("t").trait(Table.Trait.HIDDEN_WITHOUT_ACCESS, true)), database());
    assertThat(codes(vanished)).containsExactly(Warning.ALL_TABLES_VANISHED);
    assertThat(vanished.changes()).singleElement().matches(Change::mayBeLostAccess);
    assertThat(STANDARD.diff(database(), database(table("t"))).warnings()).isEmpty();
  }

  @Test
  void unknownIsNoChangeButBecomingUnknownIsAWarning() {
    Table.Builder known =
        table("t", "a int").constraint(Constraint.unique("a")).index(Index.on("a")).comment("x");
    Table.Builder unknown = Table.builder(name("t"));
    Diff lost = diff(known, unknown);
    assertThat(lost.changes()).isEmpty();
    assertThat(codes(lost)).containsExactly(Warning.BECAME_UNKNOWN, Warning.COLUMNS_UNKNOWN);
    assertThat(lost.warnings().get(0).message())
        .contains("unique constraints", "indexes", "comment");
    assertThat(diff(unknown, known)).isEqualTo(Diff.of(List.of(), List.of()));
    Diff ofColumn =
        diff(
            table("t").column(column("a int!").defaultValue("1").build()),
            table("t").column(Column.of("a", DataType.parse("int"))));
    assertThat(ofColumn.changes()).isEmpty();
    assertThat(ofColumn.warnings())
        .singleElement()
        .asString()
        .contains("nullability, defaults, generation, column comments");
  }

  @Test
  void losingSelectIsAWarning() {
    Diff diff = diff(table("t"), table("t").trait(Table.Trait.NOT_SELECTABLE, true));
    assertThat(diff.changes()).isEmpty();
    assertThat(codes(diff)).containsExactly(Warning.ACCESS_LOST);
  }

  @Test
  void namesMatchInAnyCaseBetweenEnginesOrOnRequest() {
    Snapshot lower = database(table("t", "a int").constraint(Constraint.primaryKey("a")));
    Table.Builder upper = table("APP.T", "A int").constraint(Constraint.primaryKey("A"));
    assertThat(
            STANDARD
                .diff(lower, Snapshot.builder().engine("other").table(upper.build()).build())
                .changes())
        .isEmpty();
    Snapshot sameEngine = Snapshot.builder().engine("engine").table(upper.build()).build();
    assertThat(STANDARD.diff(lower, sameEngine).changes()).isNotEmpty();
    assertThat(Differ.builder().ignoreCase().build().diff(lower, sameEngine).changes()).isEmpty();
  }

  @Test
  void mappedSchemasAreComparedEvenWithinOneSnapshot() {
    Snapshot both =
        database(
            table("staging.t", "a int")
                .constraint(Constraint.foreignKey(List.of("a"), name("staging.t"), List.of("a"))),
            table("prod.t", "a int", "b int")
                .constraint(Constraint.foreignKey(List.of("a"), name("prod.t"), List.of("a"))));
    Differ differ = Differ.builder().mapSchema("STAGING", "prod").build();
    assertThat(facts(differ.diff(both, both))).containsExactly("column_added t.b");
    Diff scoped =
        differ.diff(
            both.restrict(Scope.include("staging.*")), both.restrict(Scope.include("prod.*")));
    assertThat(facts(scoped)).containsExactly("column_added t.b");
    assertThat(scoped.warnings()).isEmpty();
  }

  @Test
  void overTimeAMappedSchemaCountsOnlyWhereItIsRenamed() {
    Differ differ = Differ.builder().mapSchema("blue", "green").build();
    Snapshot blue = database(table("blue.t", "a int"));
    Snapshot green = database(table("green.t", "a int", "b int"));
    Snapshot both = database(table("blue.t", "a int"), table("green.t", "b text"));
    assertThat(facts(differ.diffOverTime(blue, green))).containsExactly("column_added t.b");
    for (Snapshot unchanged : List.of(blue, green, both)) {
      assertThat(facts(differ.diffOverTime(unchanged, unchanged))).isEmpty();
    }
  }

  @Test
  void theDatabaseNameOfAnEngineWithoutSchemasIsIgnored() {
    Snapshot first =
        Snapshot.builder()
            .engine("e")
            .schemaless(true)
            .table(table("shop.t", "a int").build())
            .build();
    Snapshot second =
        Snapshot.builder()
            .engine("e")
            .schemaless(true)
            .table(table("copy.t", "a int").build())
            .build();
    assertThat(STANDARD.diff(first, second)).isEqualTo(Diff.of(List.of(), List.of()));
  }

  @Test
  void ignoredTypesAndColumnsAreLeftOut() {
    Differ differ =
        Differ.builder()
            .ignore(ChangeType.COMMENT_CHANGED)
            .ignoreColumns("app.*", "_etl*", "s.secret")
            .build();
    Diff diff =
        differ.diff(
            database(table("t", "a int", "s struct<x:int>")),
            database(
                table("t", "_etl_at date", "a int", "s struct<x:int,secret:int>", "b int")
                    .comment("new")
                    .index(Index.on("_etl_at"))
                    .constraint(Constraint.check("_etl_at > '2020-01-01'"))));
    assertThat(facts(diff)).containsExactly("column_added t.b");
    assertThat(diff.changes().get(0).positionAfter()).hasValue(4);
  }

  @Test
  void contradictoryOptionsAreRefusedAtOnce() {
    assertThatThrownBy(() -> Differ.builder().mapSchema("a", "b").mapSchema("a", "c"))
        .hasMessageContaining("a is mapped to b");
    assertThatThrownBy(() -> Differ.builder().separateDatabases().assumeSameTables())
        .hasMessageContaining("choose one");
    assertThatThrownBy(() -> Differ.builder().ignoreColumns("loaded_at"))
        .hasMessageContaining("ignoreColumns(\"*\", \"loaded_at\")");
  }

  @Test
  void changeTypesAreReadWithTheirSynonyms() {
    assertThat(
            Stream.of("table_added", "COLUMN_DROPPED", "column_type_altered", "index_added")
                .map(ChangeType::parse))
        .containsExactly(
            ChangeType.TABLE_CREATED,
            ChangeType.COLUMN_REMOVED,
            ChangeType.COLUMN_TYPE_CHANGED,
            ChangeType.INDEX_ADDED);
    assertThatThrownBy(() -> ChangeType.parse("colum_added"))
        .hasMessageContaining("Did you mean column_added?");
  }

  @Test
  void aDiffCanBeShipped() throws Exception {
    Diff diff = diff(table("t #1", "a int #1"), table("u #1", "b bigint #1").index(Index.on("b")));
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(diff);
    }
    assertThat(new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject())
        .isEqualTo(diff);
  }

  @Test
  void aDropMayBeLostAccessOnlyWhereTheEngineHidesThatTable() {
    Table.Builder hidden = table("a.t", "x int").trait(Table.Trait.HIDDEN_WITHOUT_ACCESS, true);
    Diff diff = Differ.standard().diff(database(hidden, table("b.u", "x int")), database());
    assertThat(diff.changes())
        .filteredOn(Change::mayBeLostAccess)
        .extracting(Change::schema)
        .containsExactly("a", "a");
  }

  @Test
  void aWarningNamesTheFirstFewTablesThatAScopeLeavesOut() {
    Snapshot all =
        database(
            Stream.of("a", "b", "c", "d", "e", "f")
                .map(Sketch::table)
                .toArray(Table.Builder[]::new));
    Function<Scope, String> warning =
        scope -> Differ.standard().diff(all, all.restrict(scope)).warnings().get(0).message();
    assertThat(warning.apply(Scope.include("f"))).endsWith("app.a, app.b, app.c and 2 more");
    assertThat(warning.apply(Scope.include("d", "e", "f"))).endsWith("out app.a, app.b, app.c");
  }

  @Test
  void lostViewTextAndPartitioningAreWarnings() {
    Diff diff =
        diff(
            table("t", "a int").viewDefinition("SELECT 1").partitioning("HASH (a)"),
            table("t", "a int"));
    assertThat(diff.warnings())
        .extracting(Warning::message)
        .containsExactly("could not be read, so not compared: view definition, partitioning");
  }

  @Test
  void betweenEnginesAKindCountsButNotTheNullabilityOfAViewsColumns() {
    Function<String, Table.Builder> view = column -> table("t", column).kind(Table.Kind.VIEW);
    Table required = view.apply("a int!").engine("a").build();
    Differ differ = Differ.standard();
    assertThat(facts(differ.diff(required, view.apply("a int").engine("b").build()))).isEmpty();
    assertThat(facts(differ.diff(required, view.apply("a int").engine("a").build())))
        .containsExactly("column_nullability_changed t.a");
    assertThat(facts(differ.diff(required, table("t", "a int!").engine("b").build())))
        .containsExactly("table_kind_changed t");
    assertThat(
            facts(
                differ.diff(
                    table("t", "a int!").engine("a").build(),
                    table("t", "A int").engine("b").build())))
        .containsExactly("column_nullability_changed t.A");
  }

  @Test
  void aMappedSchemaIsComparedInTheScopeThatItsOldNameHad() {
    Snapshot before = database(table("dev.t", "a int")).restrict(Scope.include("dev.*"));
    Snapshot after = database(table("t", "a int"), table("u", "b date"), table("dev.x", "c text"));
    assertThat(facts(Differ.builder().mapSchema("dev", "app").build().diff(before, after)))
        .containsExactly("table_created u");
  }
}
