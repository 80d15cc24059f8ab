package io.schemadrift.diff.compare;

import static io.schemadrift.diff.Sketch.database;
import static io.schemadrift.diff.Sketch.name;
import static io.schemadrift.diff.Sketch.table;
import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Differ;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Warning;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CoverageTest {
  private static final Snapshot SHOP =
      database(table("orders", "id int"), table("people", "id int"), table("old.log", "id int"));

  private static List<String> warnings(Snapshot before, Snapshot after, Scope scope) {
    return messages(Differ.standard().diff(before.restrict(scope), after.restrict(scope)));
  }

  private static List<String> messages(Diff diff) {
    return diff.warnings().stream().map(Warning::message).toList();
  }

  @Test
  void oneSnapshotHasItsOwnWarningsAndThoseOfItsScope() {
    Snapshot halfRead =
        SHOP.toBuilder().warning(Warning.of(Warning.ACCESS_LOST, name("people"), "denied")).build();

    assertThat(Differ.warnings(SHOP)).isEmpty();
    assertThat(Differ.warnings(halfRead.restrict(Scope.include("people", "ordrs"))))
        .extracting(Warning::code)
        .containsExactlyInAnyOrder(Warning.ACCESS_LOST, Warning.UNMATCHED_PATTERN);
    assertThat(Differ.warnings(SHOP.restrict(Scope.include("ordrs"))))
        .extracting(Warning::message)
        .containsExactly("No table lies in the scope [ordrs]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '^',
      textBlock =
          """
      ordrs           ^ ''
      app.ordrs       ^ ''
      ap.orders       ^ ''
      ap.*            ^ ''
      *.ordrs         ^ ''
      shop.app.orders ^ . A pattern is schema.table, with no database
      shop.app.*      ^ . A pattern is schema.table, with no database
      app.x,old.log   ^ . Give each pattern by itself, with no comma
      OLD             ^ . For the tables of that schema, write OLD.*
      ord%            ^ . The wildcards are * and ?
      orders,log      ^ . Give each pattern by itself, with no comma
      app."ORDERS"    ^ . Letter case counts in a quoted name and in Scope.table
      """)
  void aPatternThatSpellsOutWhatNeitherSideHasIsAWarning(String pattern, String hint) {
    assertThat(warnings(SHOP, SHOP, Scope.include("people", pattern)))
        .containsExactly(
            "The scope's pattern "
                + pattern
                + " matches no table"
                + (hint.isEmpty() ? ". Correct it or take it out" : hint));
    assertThat(warnings(SHOP, SHOP, Scope.include(pattern)))
        .containsExactly("No table lies in the scope [" + pattern + "]" + hint);
    assertThat(warnings(SHOP, SHOP, Scope.include("*").intersect(Scope.include("people", pattern))))
        .hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"ORDERS", "app.orders", "OLD.*", "app.new_*", "tenant_?.*", "x*"})
  void aPatternThatMatchesOrOnlyWaitsForATableIsNone(String pattern) {
    assertThat(warnings(SHOP, SHOP, Scope.include("people", pattern))).isEmpty();
  }

  @Test
  void whatCameOrWentOrIsLeftOutOnPurposeIsNotMistyped() {
    Snapshot less = database(table("people", "id int"));
    Scope scope = Scope.include("people", "orders", "old.*");
    assertThat(warnings(SHOP, less, scope)).isEmpty();
    assertThat(warnings(less, SHOP, scope)).isEmpty();
    assertThat(warnings(SHOP, SHOP, scope.exclude("orders", "old.*"))).isEmpty();
    assertThat(warnings(SHOP, SHOP, scope.intersect(Scope.table(name("people"))))).isEmpty();
  }

  @Test
  void aBareNameMayBeOfATableThatTheRestOfTheScopeHides() {
    Scope bare = Scope.include("people", "log");
    assertThat(warnings(SHOP, SHOP, bare.intersect(Scope.include("app.*")))).isEmpty();
    assertThat(warnings(SHOP, SHOP, bare.exclude("old.*"))).isEmpty();
    assertThat(warnings(SHOP, SHOP, bare.exclude("o*.log"))).isEmpty();
    assertThat(warnings(SHOP, SHOP, Scope.include("people", "lgo").exclude("*.*_tmp"))).hasSize(1);
    assertThat(warnings(SHOP, SHOP, Scope.include("people", "app.lgo").exclude("old.*")))
        .hasSize(1);
  }

  @Test
  void aNameWithADotIsNoMistake() {
    Snapshot files = database(table("files.a.csv", "id int"), table("people", "id int"));
    assertThat(warnings(files, files, Scope.include("people", "files.a.csv", "files.b.*")))
        .isEmpty();
  }

  @Test
  void aSlipInTheEarlierScopeCountsUntilItIsCorrected() {
    Snapshot slipped = SHOP.restrict(Scope.include("people", "ordrs"));
    Differ differ = Differ.standard();
    assertThat(messages(differ.diff(slipped, SHOP))).singleElement().asString().contains("ordrs");
    assertThat(messages(differ.diff(slipped, SHOP.restrict(Scope.include("people", "orders")))))
        .isEmpty();
  }

  @Test
  void aPatternMayNameEitherSideOfAMappedSchema() {
    Scope scope = Scope.include("dev.*", "app.*", "dev.gone", "app.gone");
    Snapshot dev = database(table("dev.people", "id int"), table("dev.gone", "id int"));
    Snapshot app = database(table("people", "id int"));
    Differ differ = Differ.builder().mapSchema("dev", "app").build();
    assertThat(messages(differ.diff(dev.restrict(scope), app.restrict(scope)))).isEmpty();
  }

  @Test
  void anEmptyComparisonSaysWhy() {
    assertThat(warnings(database(), database(), Scope.all()))
        .containsExactly("Neither snapshot has a table");
    assertThat(warnings(SHOP, SHOP, Scope.include("shop.app.orders")))
        .containsExactly(
            "No table lies in the scope [shop.app.orders]. A pattern is schema.table, with no database");
    assertThat(
            messages(
                Differ.standard()
                    .diff(
                        SHOP.restrict(Scope.include("old.*")),
                        SHOP.restrict(Scope.include("\"app\".*")))))
        .containsExactly(
            "No table lies in both scopes: [old.*], and [\"app\".*]",
            "The scope is now [\"app\".*], which leaves out old.log");
  }
}
