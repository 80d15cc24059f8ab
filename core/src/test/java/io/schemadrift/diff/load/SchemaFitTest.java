package io.schemadrift.diff.load;

import static io.schemadrift.diff.Sketch.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.schemadrift.diff.Differ;
import io.schemadrift.diff.Impact;
import io.schemadrift.diff.LoadCheck;
import io.schemadrift.diff.LoadProblem;
import io.schemadrift.diff.TableLoad;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SchemaFitTest {
  private static final Differ INTO_RAW = Differ.builder().mapSchema("public", "raw").build();

  private static Snapshot.Builder on(String engine, Table.Builder... tables) {
    return Snapshot.builder()
        .engine(engine)
        .tables(Stream.of(tables).map(Table.Builder::build).toList());
  }

  private static Snapshot shop() {
    return on("a", table("public.orders", "id int!", "note text"), table("public.items", "id int!"))
        .build();
  }

  private static List<String> routes(Snapshot source, Snapshot target) {
    return LoadCheck.of(source, target).tables().stream().map(TableLoad::toString).toList();
  }

  @Test
  void aFaithfulReplicaGivesOneLine() {
    Snapshot replica =
        on(
                "b",
                table("raw.ORDERS", "NOTE varchar", "ID bigint", "_etl_at timestamp!"),
                table("raw.items", "id int"),
                table("raw.others", "x int!"))
            .build();
    Differ options =
        Differ.builder().mapSchema("public", "raw").ignoreColumns("raw.*", "_etl_*").build();

    assertThat(LoadCheck.of(shop(), replica, options)).hasToString("every row of 2 tables fits");
    assertThat(LoadCheck.of(shop(), replica, INTO_RAW))
        .hasToString(
            "breaking: raw.ORDERS: _etl_at: the source lacks it, and the target requires it and has no default");
  }

  @Test
  void aMissingTableIsBreakingAndItsNamesakeIsPointedOut() {
    LoadCheck check = LoadCheck.of(shop(), on("b", table("raw.items", "id int")).build());

    assertThat(check)
        .hasToString(
            """
            breaking: public.items: the target has no such table. If raw.items is meant, map the schema
            breaking: public.orders: the target has no such table\
            """);
    assertThat(check.ignoring(LoadProblem.Kind.MISSING_TABLE).fits()).isTrue();
  }

  @Test
  void aDroppedColumnIsMentionedThoughTheRowsLoad() {
    LoadCheck check =
        LoadCheck.of(
            on("a", table("s.t", "id int!")).build(),
            on("b", table("s.t", "id int!", "fax text")).build());

    assertThat(check)
        .hasToString("risky: s.t: fax: the source lacks it, so new rows hold null there");
    assertThat(check.fits()).isTrue();
    assertThat(check.impact()).isEqualTo(Impact.RISKY);
  }

  @Test
  void aSideWithoutSchemasMeetsTheOthersUsualOne() {
    Snapshot mysql = on("m", table("shop.items", "id int")).schemaless(true).build();
    Snapshot empty = on("p").schema("audit").schema("public").build();

    assertThat(routes(mysql, empty)).containsExactly("shop.items into public.items");
    assertThat(routes(shop(), mysql))
        .containsExactly("public.items into shop.items", "public.orders into shop.orders");
  }

  @Test
  void twoTablesCannotShareOne() {
    Snapshot source = on("a", table("eu.t", "id int"), table("us.t", "id int")).build();
    Snapshot target = on("b", table("main.t", "id int")).schemaless(true).build();

    assertThat(LoadCheck.of(source, target).problems())
        .isNotEmpty()
        .allSatisfy(
            p -> assertThat(p.reason()).isEqualTo("several tables would go into it: eu.t, us.t"));
  }

  @Test
  void oneDatabaseMayHoldBothSides() {
    Snapshot both = on("a", table("public.t", "id int"), table("raw.t", "id bigint")).build();

    assertThat(LoadCheck.of(both, both, INTO_RAW)).hasToString("every row fits");
  }

  @Test
  void aViewCountsIfTheTargetStoresItOrTheScopeNamesIt() {
    Snapshot source =
        on("a", table("s.t", "id int"), table("s.v", "id int").kind(Table.Kind.VIEW)).build();
    Snapshot without = on("b", table("s.t", "id int")).build();

    assertThat(routes(source, without)).containsExactly("s.t into s.t");
    assertThat(routes(source.restrict(Scope.include("s.*")), without)).hasSize(1);
    assertThat(routes(source.restrict(Scope.include("s.v")), without))
        .containsExactly("s.v into s.v");
    assertThat(routes(source, on("b", table("s.v", "id int")).build())).hasSize(2);
  }

  @Test
  void anIgnoredNestedFieldIsNotLoaded() {
    Snapshot source = on("a", table("s.t", "at struct<a:int,secret:text>")).build();
    Snapshot target = on("b", table("s.t", "at struct<a:int>")).build();

    assertThat(LoadCheck.of(source, target).fits()).isFalse();
    assertThat(
            LoadCheck.of(source, target, Differ.builder().ignoreColumns("t", "at.secret").build())
                .fits())
        .isTrue();
  }

  @Test
  void whatWasNotReadIsNotCalledMissing() {
    Snapshot target = shop().restrict(Scope.include("public.items"));

    assertThat(LoadCheck.of(shop(), target))
        .hasToString("risky: public.orders: it lies outside what was read of the target");
  }

  @Test
  void aCheckOfNothingAndAMistypedMappingAreErrors() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> LoadCheck.of(on("a").build(), shop()))
        .withMessageContaining("no table in its scope");
    assertThatIllegalArgumentException()
        .isThrownBy(
            () -> LoadCheck.of(shop(), shop(), Differ.builder().mapSchema("pubic", "raw").build()))
        .withMessageEndingWith("the source has no pubic. Nearest: public");
  }
}
