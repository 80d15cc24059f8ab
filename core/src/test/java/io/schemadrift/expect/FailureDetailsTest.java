package io.schemadrift.expect;

import static io.schemadrift.expect.SchemaAssertions.assertThatDiff;
import static io.schemadrift.expect.SchemaAssertions.assertThatSchema;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Differ;
import io.schemadrift.expect.mismatch.Mismatch;
import io.schemadrift.json.SchemaJson;
import io.schemadrift.model.Column;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Index;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.opentest4j.AssertionFailedError;

class FailureDetailsTest {
  private static final Snapshot SHOP = shop("int");

  private static Snapshot shop(String idType, Index... indexes) {
    return Snapshot.of(
        Table.builder(TableName.of("app", "orders"))
            .column(Column.of("id", DataType.parse(idType)))
            .column(Column.of("day", DataType.parse("date")))
            .indexes(List.of(indexes))
            .build());
  }

  private static List<Object> sides(Executable assertion) {
    AssertionFailedError error = assertThrows(AssertionFailedError.class, assertion);
    return List.of(error.getExpected().getValue(), error.getActual().getValue());
  }

  @Test
  void aFailedMatchCarriesBothSchemas() {
    assertThat(sides(() -> assertThatSchema(shop("bigint")).matches(SHOP)))
        .containsExactly(
            "table app.orders\n  id int\n  day date", "table app.orders\n  id bigint\n  day date");
  }

  @Test
  void gatheredFailuresCarryAllThatWasExpected() {
    assertThat(
            sides(
                () ->
                    assertThatSchema(SHOP)
                        .hasTable("orders", t -> t.hasColumn("id", "text").hasColumn("note"))))
        .containsExactly("id text\nnote", "id int\nday date");
  }

  @Test
  void withoutOpentest4jAFailureIsAPlainError() throws Exception {
    URL core = Mismatch.class.getProtectionDomain().getCodeSource().getLocation();
    try (var alone = new URLClassLoader(new URL[] {core}, ClassLoader.getPlatformClassLoader())) {
      Class<?> type = alone.loadClass(Mismatch.class.getName());
      Object mismatch = type.getConstructors()[0].newInstance("differs", "a", "b");
      assertThat((Throwable) type.getMethod("toError").invoke(mismatch))
          .isExactlyInstanceOf(AssertionError.class)
          .hasMessage("differs");
    }
  }

  @Test
  void aFrameworksFailureInALambdaJoinsTheOthers() {
    AssertionError error =
        assertThrows(
            AssertionError.class,
            () ->
                assertThatSchema(SHOP)
                    .satisfies(
                        all ->
                            all.hasTable(
                                    "orders",
                                    orders -> {
                                      orders.hasNoColumn("day");
                                      assertEquals(1, 2);
                                    })
                                .hasTable("people")));
    assertThat(error.getMessage())
        .containsSubsequence("3 mismatches", "[day]", "expected: <1> but was: <2>", "people");
    assertThat(error.getSuppressed()).singleElement().isInstanceOf(AssertionFailedError.class);
  }

  @Test
  void aFrameworksFailureThatIsAloneIsThrownAsItIs() {
    assertThat(sides(() -> assertThatSchema(SHOP).hasTable("orders", t -> assertEquals(1, 2))))
        .containsExactly(1, 2);
  }

  @Test
  void anExceptionInALambdaKeepsTheMismatches() {
    Exception error =
        assertThrows(
            IllegalStateException.class,
            () ->
                assertThatSchema(SHOP)
                    .hasTable(
                        "orders",
                        orders -> {
                          orders.hasNoColumn("day");
                          throw new IllegalStateException();
                        }));
    assertThat(error.getSuppressed()[0]).hasMessageContaining("[day]");
  }

  @Test
  void anExpectedChangeCanNameItsIndex() {
    Index byDay = Index.on("day", "id").toBuilder().name("by_day").build();
    Diff diff = Differ.standard().diff(SHOP, shop("int", byDay, Index.on("id")));
    for (String name : List.of("orders.by_day", "APP.orders.BY_DAY", "by_day", "orders (day,id)")) {
      assertThatDiff(diff).hasExactly("index_added orders", "index_added " + name);
    }
    assertThat(
            sides(
                () ->
                    assertThatDiff(diff)
                        .hasExactly("index_added orders(id)", "index_added orders.by_note")))
        .containsExactly(
            "index_added orders(id)\nindex_added orders.by_note",
            "index_added orders(id)\nindex_added app.orders");
  }

  @Test
  void aFailedGoldenFileCarriesBothSchemas(@TempDir Path folder) {
    Path file = folder.resolve("schema.json");
    SchemaJson.write(SHOP.golden(), file);
    assertThat(sides(() -> assertThatSchema(shop("bigint")).matchesGoldenFile(file)))
        .containsExactly(
            "table app.orders\n  id int\n  day date", "table app.orders\n  id bigint\n  day date");
  }

  @Test
  void aWrongListOfTablesCarriesBothLists() {
    assertThat(sides(() -> assertThatSchema(SHOP).hasOnlyTables("people")))
        .containsExactly("people", "app.orders");
  }
}
