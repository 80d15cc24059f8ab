package io.schemadrift.diff.rename;

import static io.schemadrift.diff.Sketch.column;
import static io.schemadrift.diff.Sketch.database;
import static io.schemadrift.diff.Sketch.diff;
import static io.schemadrift.diff.Sketch.facts;
import static io.schemadrift.diff.Sketch.name;
import static io.schemadrift.diff.Sketch.snapshot;
import static io.schemadrift.diff.Sketch.table;
import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Differ;
import io.schemadrift.model.Column;
import io.schemadrift.model.ColumnProfile;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.Index;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TableRenamesTest {
  private static final String[] ITEMS = {"sku text", "qty int", "price int", "label text"};

  /** A made-up word that is unlike that of any other number. */
  static String word(int number) {
    return new Random(number * 7919L)
        .ints(9, 'a', 'z' + 1)
        .mapToObj(Character::toString)
        .collect(Collectors.joining());
  }

  private static Snapshot ofItems(String names) {
    return database(
        Arrays.stream(names.split(" ", -1))
            .map(name -> table(name, ITEMS))
            .toArray(Table.Builder[]::new));
  }

  private static String renames(Snapshot before, Snapshot after) {
    return Differ.standard().diff(before, after).changes().stream()
        .filter(change -> change.type() == ChangeType.TABLE_RENAMED)
        .map(change -> change.tableBefore().get().name().table() + ">" + change.table().get())
        .collect(Collectors.joining(" "));
  }

  private static String renames(Table.Builder before, Table.Builder after) {
    return renames(database(before), database(after));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      items                         | line_items                        | items>app.line_items
      items                         | products                          | items>app.products
      items                         | sales.items                       | items>sales.items
      items                         | items_2025                        | items>app.items_2025
      items backup                  | line_items backup                 | items>app.line_items
      items backup                  | products backup                   | ''
      items                         | products goods                    | ''
      day_20260101                  | day_20260102                      | ''
      day_1 day_2 day_3             | day_2 day_3 day_4                 | ''
      events_eu events_us           | events_asia events_us             | ''
      tenant1.items                 | tenant2.items                     | ''
      acme.items bolt.items         | bolt.items corp.items             | ''
      orders_v1                     | orders_v2                         | orders_v1>app.orders_v2
      ordersVersion9                | ordersVersion10                   | ordersVersion9>app.ordersVersion10
      orders_v1 orders_v2           | orders_v2 orders_v3               | ''
      day_1_v1                      | day_2_v2                          | ''
      v1                            | v2                                | ''
      acme.items bolt.items         | acme.goods bolt.goods             | items>acme.goods items>bolt.goods
      acme.items bolt.items         | acme.goods bolt.items             | items>acme.goods
      acme.items bolt.goods         | acme.goods bolt.goods             | items>acme.goods
      acme.items bolt.items         | acme.goods corp.goods             | items>acme.goods
      acme.day_1 bolt.day_1         | acme.day_2 bolt.day_2             | ''
      items                         | old.items line_items              | items>old.items
      log_a log_b log_c             | old.log_a old.log_b old.log_c     | log_a>old.log_a log_b>old.log_b log_c>old.log_c
      """)
  void tablesOfOneShape(String before, String after, String expected) {
    assertThat(renames(ofItems(before), ofItems(after))).isEqualTo(expected);
  }

  private static Snapshot tenants(int count, String prefix, String... columns) {
    return database(
        IntStream.range(0, count)
            .boxed()
            .flatMap(
                i ->
                    Stream.of(
                        table("t" + i + "." + prefix + "items", columns),
                        table("t" + i + "." + prefix + "colors", "id int", "name text")))
            .toArray(Table.Builder[]::new));
  }

  @ParameterizedTest
  @CsvSource({"2, label", "25, label", "200, label", "200, labels"})
  void everyTenantsTablesAreRenamedInItsOwnSchema(int count, String lastColumn) {
    Diff diff =
        Differ.standard()
            .diff(
                tenants(count, "", ITEMS),
                tenants(count, "shop_", "sku text", "qty int", "price int", lastColumn + " text"));
    assertThat(diff.changes())
        .filteredOn(change -> change.type() != ChangeType.COLUMN_RENAMED)
        .hasSize(2 * count)
        .allSatisfy(
            change -> {
              TableName was = change.tableBefore().get().name();
              assertThat(change.table())
                  .hasValue(TableName.of(was.schema(), "shop_" + was.table()));
            });
  }

  @Test
  void aKeyNameThatEveryTenantHasIsEvidenceOnlyWithinEach() {
    Function<String, Snapshot> indexed =
        names ->
            database(
                Arrays.stream(names.split(" ", -1))
                    .map(
                        name ->
                            table(name, "id int", "a int")
                                .index(Index.on("a").toBuilder().name("colors_a_idx").build()))
                    .toArray(Table.Builder[]::new));
    Snapshot before = indexed.apply("acme.colors bolt.colors");
    assertThat(renames(before, indexed.apply("acme.hues bolt.hues")))
        .isEqualTo("colors>acme.hues colors>bolt.hues");
    assertThat(renames(before, indexed.apply("acme.colors corp.colors"))).isEmpty();
  }

  @Test
  void everydayColumnsNeedALikeNameOrMore() {
    String[] lookup = {"id int", "name text"};
    assertThat(renames(table("colors", lookup), table("sizes", lookup))).isEmpty();
    assertThat(renames(table("colors", lookup), table("item_colors", lookup)))
        .isEqualTo("colors>app.item_colors");
    assertThat(
            renames(
                table("colors", lookup).comment("paints"), table("hues", lookup).comment("paints")))
        .isEqualTo("colors>app.hues");
    assertThat(renames(table("items", ITEMS), table("items_new", "a int", "b int", "sku text")))
        .isEmpty();
  }

  @Test
  void onlyAKeyNameThatEchoesTheTablesIsEvidence() {
    Function<String, String> withIndex =
        name -> {
          Index index = Index.on("a").toBuilder().name(name).build();
          return renames(
              table("colors", "id int", "a int").index(index),
              table("hues", "id int", "a int").index(index));
        };
    assertThat(withIndex.apply("colors_a_idx")).isEqualTo("colors>app.hues");
    assertThat(withIndex.apply("INDEX_7")).isEmpty();
  }

  @Test
  void aForeignKeyThatFollowedIsEvidenceAndNoChange() {
    Function<String, Snapshot> shop =
        target ->
            database(
                table(target, "id int"),
                table("orders", "buyer int")
                    .constraint(
                        Constraint.foreignKey(List.of("buyer"), name(target), List.of("id"))));
    Diff diff = Differ.standard().diff(shop.apply("customers"), shop.apply("clients"));
    assertThat(facts(diff)).containsExactly("table_renamed clients");
    assertThat(diff.changes().get(0).evidence())
        .containsExactly("the same columns", "a foreign key followed it");
    assertThat(diff.changes().get(0).confidence().getAsDouble()).isBetween(0.6, 0.99);
  }

  @Test
  void aRenamedTablesColumnsAreCompared() {
    assertThat(
            facts(
                diff(
                    table("items", ITEMS),
                    table("line_items", "sku text", "quantity int", "price int", "label text"))))
        .containsExactly("table_renamed line_items", "column_renamed line_items.quantity");
  }

  @Test
  void identitiesAKindOrOtherDataRuleAGuessOut() {
    assertThat(renames(table("items #1", ITEMS), table("line_items #2", ITEMS))).isEmpty();
    assertThat(renames(table("items", ITEMS), table("line_items", ITEMS).kind(Table.Kind.VIEW)))
        .isEmpty();
    Function<Double, List<Column>> withNulls =
        share ->
            Arrays.stream(ITEMS)
                .map(c -> column(c).profile(ColumnProfile.builder(99, share).build()).build())
                .toList();
    assertThat(
            renames(
                table("items").columns(withNulls.apply(0.0)),
                table("products").columns(withNulls.apply(0.9))))
        .isEmpty();
    assertThat(
            renames(
                table("items").columns(withNulls.apply(0.0)),
                table("products").columns(withNulls.apply(0.0))))
        .isNotEmpty();
  }

  @Test
  void aTieNamesItsCandidates() {
    Diff diff = Differ.standard().diff(ofItems("items"), ofItems("items_left items_right"));
    assertThat(diff.changes().get(0).renameCandidates())
        .containsExactly("app.items_left", "app.items_right");
    assertThat(diff.changes().get(1).renameCandidates()).containsExactly("app.items");
  }

  @Test
  void thousandsOfUnmatchedTablesArePairedByTheirOwnColumns() {
    Function<String, Snapshot> prefixed =
        prefix ->
            database(
                IntStream.range(0, 2000)
                    .mapToObj(i -> table(prefix + word(i), "id int", word(-i - 1) + " int"))
                    .toArray(Table.Builder[]::new));
    assertThat(Differ.standard().diff(prefixed.apply("old_"), prefixed.apply("new_")).changes())
        .hasSize(2000)
        .allMatch(
            change ->
                change.tableBefore().get().columns().equals(change.tableAfter().get().columns()));
  }

  private static Table.Builder fixedOrder(String columns) {
    return table(
            "t",
            Arrays.stream(columns.split(" ", -1)).map(name -> name + " int").toArray(String[]::new))
        .trait(Table.Trait.FIXED_COLUMN_ORDER, true);
  }

  @Test
  void anotherOrderOnAnEngineThatCannotReorderIsARecreation() {
    Diff diff = diff(fixedOrder("a b c"), fixedOrder("c a b"));
    assertThat(facts(diff)).containsExactly("table_recreated t", "column_moved t.c");
    assertThat(diff.changes().get(0).evidence())
        .containsExactly("its columns are in another order, and the engine cannot reorder columns");
    assertThat(facts(diff(fixedOrder("a b"), fixedOrder("b a")))).contains("table_recreated t");
    assertThat(facts(diff(fixedOrder("a b c"), fixedOrder("b c a"))))
        .containsExactly("column_recreated t.a");
    assertThat(facts(diff(fixedOrder("a b c"), fixedOrder("a c d"))))
        .containsExactly("column_removed t.b", "column_added t.d");
  }

  @Test
  void anotherOrderInAnotherDatabaseIsOnlyAMove() {
    Snapshot before = database(fixedOrder("a b c"));
    assertThat(
            List.of(
                Differ.standard()
                    .diff(before, snapshot(fixedOrder("c a b")).database("copy").build()),
                Differ.standard()
                    .diff(before, snapshot(fixedOrder("c a b")).origin("copy").build()),
                Differ.standard()
                    .diff(before, snapshot(fixedOrder("c a b")).engine("other").build()),
                Differ.standard()
                    .diff(
                        before,
                        database(fixedOrder("c a b").trait(Table.Trait.FIXED_COLUMN_ORDER, false))),
                Differ.builder()
                    .separateDatabases()
                    .build()
                    .diff(before, database(fixedOrder("c a b"))),
                Differ.builder()
                    .rebuiltTables("t")
                    .build()
                    .diff(before, database(fixedOrder("c a b")))))
        .allSatisfy(diff -> assertThat(facts(diff)).containsExactly("column_moved t.c"));
  }

  @Test
  void tablesOfMappedSchemasWereNeverOne() {
    Snapshot both = database(table("staging.t #1", "a int #1"), table("prod.t #2", "a int #2"));
    assertThat(Differ.builder().mapSchema("staging", "prod").build().diff(both, both).changes())
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      id int,name text,code text                  | id int,name text,code text                  | false
      id int,email text,born date                 | id int,email text,born date                 | true
      id int,email text,born date                 | id int,email text,born date,x int           | true
      id int,email text,name text                 | id int,email text,name text                 | true
      id int,email text,name text                 | id int,email varchar(9),name text           | false
      id int,email text,name text                 | id int,email text!,name text                | false
      id int,email text,name text                 | email text,id int,name text                 | false
      id int,email text                           | id int,email text                           | false
      a int,b int,c int,d int,e date              | a int,b int,c int,d int,z date              | true
      a int,b int,c int,d int,e date              | a int,b int,c int,d int,z text              | true
      a int,b int,c int,d date,e date             | a int,b int,c int,y text,z text             | false
      a int,b int,c int,d int,e date,f date       | a int,b int,c int,d int,y date,z date       | true
      a int,b int,c int,d int,e date,f date       | a int,b int,c int,d int,y text,z text       | false
      """)
  void underAnUnlikeNameTheColumnsMustTell(String before, String after, boolean renamed) {
    assertThat(
            renames(table("users", before.split(",", -1)), table("accounts", after.split(",", -1))))
        .isEqualTo(renamed ? "users>app.accounts" : "");
  }

  @Test
  void columnsThatManyTablesHaveTellLittle() {
    Function<String, Snapshot> amongOthers =
        name ->
            database(
                IntStream.range(0, 30)
                    .mapToObj(
                        i ->
                            table(
                                i == 0 ? name : word(i),
                                "owner int",
                                "tenant int",
                                "rev int",
                                i == 0 ? "id int" : word(i) + " int"))
                    .toArray(Table.Builder[]::new));
    String[] columns = {"owner int", "tenant int", "rev int", "id int"};
    assertThat(renames(table("users", columns), table("teams", columns))).isNotEmpty();
    assertThat(renames(amongOthers.apply("users"), amongOthers.apply("teams"))).isEmpty();
  }

  @Test
  void theEvidenceSaysHowAlikeTheNamesAre() {
    assertThat(diff(table("items", ITEMS), table("line_items", ITEMS)).changes().get(0).evidence())
        .containsExactly("the same columns", "a like name");
    assertThat(diff(table("items", ITEMS), table("sales.items", ITEMS)).changes().get(1).evidence())
        .containsExactly("the same columns", "the same name");
  }
}
