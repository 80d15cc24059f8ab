package io.schemadrift.diff.rename;

import static io.schemadrift.diff.Sketch.column;
import static io.schemadrift.diff.Sketch.database;
import static io.schemadrift.diff.Sketch.diff;
import static io.schemadrift.diff.Sketch.facts;
import static io.schemadrift.diff.Sketch.name;
import static io.schemadrift.diff.Sketch.table;
import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Differ;
import io.schemadrift.model.Column;
import io.schemadrift.model.ColumnOrder;
import io.schemadrift.model.ColumnProfile;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.Generation;
import io.schemadrift.model.Index;
import io.schemadrift.model.Table;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

public class ColumnRenamesTest {
  private static Table.Builder listed(String columns) {
    return table("t", columns.split(", ", -1));
  }

  public static String renames(Diff diff) {
    return diff.changes().stream()
        .filter(change -> change.type() == ChangeType.COLUMN_RENAMED)
        .map(change -> change.columnBefore().get().name() + ">" + change.columnName().get())
        .collect(Collectors.joining(" "));
  }

  private static double confidence(Table.Builder before, Table.Builder after) {
    return Differ.builder()
        .renameThreshold(0.05)
        .build()
        .diff(database(before), database(after))
        .changes()
        .stream()
        .filter(change -> change.type() == ChangeType.COLUMN_RENAMED)
        .mapToDouble(change -> change.confidence().getAsDouble())
        .findFirst()
        .orElse(0);
  }

  private static Table.Builder free(Column.Builder column) {
    return table("t", "id int").column(column.build()).columnOrder(ColumnOrder.FREE);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      id int, kind text, z date          | id int, sort text, z date           | kind>sort
      id int, kind int, z date           | id int, sort bigint, z date         | kind>sort
      id int, kind int, z date           | id int, sort text, z date           | ''
      id int, qty int, z date            | id int, z date, warehouse int       | ''
      id int, user_id int, z date        | id int, z date, users_id int        | ''
      id int, qty int                    | id int, warehouse int               | ''
      id int, qty int                    | id int, quantity int                | qty>quantity
      id int, label varchar(512)         | id int, path varchar(512)           | label>path
      id int, done boolean!              | id int, closed boolean!             | done>closed
      id int, phone1 text                | id int, phone2 text                 | ''
      id int, key text                   | id int, akey text                   | key>akey
      id int, rating_v1 int              | id int, rating_v2 int               | rating_v1>rating_v2
      id int, v1 int                     | id int, v2 int                      | ''
      id int, max_retries_count int      | id int, max_retry_count int         | max_retries_count>max_retry_count
      id int, min_price int              | id int, max_price int               | ''
      id int, a int, b int, z date       | id int, x int, y int, z date        | a>x b>y
      id int, a int, note text, z date   | id int, notes text, z date          | note>notes
      id int, name text, z date          | id int, name_en text, z date, name_de text | name>name_en
      id int, gone date, price int       | id int, unit_price int              | price>unit_price
      id int, price int                  | id int, fresh date, unit_price int  | ''
      """)
  void whereColumnsAreAppended(String before, String after, String expected) {
    assertThat(renames(diff(listed(before), listed(after)))).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      id int, revenue numeric(9)!, z date | id int, cost numeric(9)!, z date   | ''
      id int, user_id int                 | id int, shop_id int                | ''
      id int, email text, z date          | id int, z date, email_address text | email>email_address
      firstName text, z date              | z date, first_name text            | firstName>first_name
      adress text                         | address text                       | adress>address
      dob date                            | date_of_birth date                 | dob>date_of_birth
      key text                            | akey text                          | key>akey
      age int                             | page int                           | ''
      rating_v1 int                       | rating_v2 int                      | rating_v1>rating_v2
      max_retries_count int               | max_retry_count int                | max_retries_count>max_retry_count
      max_retries_count int               | min_retry_count int                | ''
      max_retries_count int               | min_retry_count int, max_retry_count int, max_retry_delay int | max_retries_count>max_retry_count
      phone text, fax text                | phone_number text                  | phone>phone_number
      start_date date                     | end_date date                      | ''
      title_de text, body_de text         | body_l2 text, title_l2 text        | body_de>body_l2 title_de>title_l2
      ord_a int, ord_b int, ord_c int, ord_d int, ord_e int, ord_f int, ord_tax int | ord_a int, ord_b int, ord_c int, ord_d int, ord_e int, ord_f int, ord_fee int | ''
      """)
  void whereTheOrderIsFree(String before, String after, String expected) {
    assertThat(renames(diff(listed(before), listed(after).columnOrder(ColumnOrder.FREE))))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      town text!                   | city text!                   | town>city
      town varchar(512)            | city varchar(512)            | town>city
      buyer_id int!                | client_id int!               | buyer_id>client_id
      town text!, done boolean!    | closed boolean!, city text!  | done>closed town>city
      town text!                   | city text!, since date       | town>city
      town text                    | city text                    | ''
      town varchar(50)             | city varchar(50)             | ''
      town text!                   | city text                    | ''
      town text!                   | city text!, street text!     | ''
      town text!, street text!     | city text!, road text!       | ''
      town text!, a date, b int    | city text!                   | ''
      phone1 text!                 | phone2 text!                 | ''
      first_seen date!             | last_seen date!              | ''
      revenue int!                 | cost int!                    | ''
      revenue double!              | cost double!                 | ''
      revenue numeric(14,4)!       | cost numeric(14,4)!          | ''
      revenue money!               | cost money!                  | ''
      """)
  void withoutOrderTheOnlyCandidateNeedsATellingDefinitionAndIsNoQuantity(
      String before, String after, String expected) {
    assertThat(renames(diff(listed(before), listed(after).columnOrder(ColumnOrder.FREE))))
        .isEqualTo(expected);
  }

  @Test
  void theOnlyCandidateIsEvidence() {
    assertThat(
            diff(free(column("town text!")), free(column("city text!")))
                .changes()
                .get(0)
                .evidence())
        .containsExactly(
            "same type",
            "both required",
            "no other candidate is defined like it",
            "same place at the end");
  }

  @Test
  void manyUnmatchedColumnsAreFoundThroughAPluralAndNotByTheirPlace() {
    List<String> words = IntStream.range(0, 100).mapToObj(TableRenamesTest::word).toList();
    Table.Builder before =
        table(
            "t",
            words.stream().map(word -> "max_" + word + "ies_count text!").toArray(String[]::new));
    Function<String, Table.Builder> after =
        pattern ->
            table(
                    "t",
                    words.stream()
                        .sorted()
                        .map(word -> pattern.replace("*", word) + " text!")
                        .toArray(String[]::new))
                .columnOrder(ColumnOrder.FREE);
    assertThat(renames(diff(before, after.apply("max_*y_count"))).split(" ", -1))
        .containsExactlyInAnyOrderElementsOf(
            words.stream().map(word -> "max_*ies_count>max_*y_count".replace("*", word)).toList());
    assertThat(renames(diff(before, after.apply("other*")))).isEmpty();
  }

  @Test
  void aGuessHasItsEvidenceAndItsOtherChangesBesideIt() {
    Diff diff =
        diff(listed("id int, price int!, z date"), listed("id int, unit_price bigint!, z date"));
    assertThat(facts(diff))
        .containsExactly("column_renamed t.unit_price", "column_type_changed t.unit_price");
    assertThat(diff.changes().get(0).confidence()).hasValue(0.99);
    assertThat(diff.changes().get(0).evidence())
        .containsExactly(
            "a like name", "a related type", "both required", "same place between its neighbours");
  }

  @Test
  void aTieStaysARemovalAndAnAdditionWithItsCandidates() {
    Diff diff =
        Differ.builder()
            .renameThreshold(0.1)
            .build()
            .diff(
                database(listed("id int, a text, b text, z date")),
                database(listed("id int, x text, z date")));
    assertThat(facts(diff))
        .containsExactly("column_removed t.a", "column_removed t.b", "column_added t.x");
    assertThat(diff.changes())
        .extracting(Change::renameCandidates)
        .containsExactly(List.of("x"), List.of("x"), List.of("a", "b"));
  }

  @Test
  void theBestPairingIsChosenForTheWholeTable() {
    // On its own, name fits either new name equally; only user_name has no other choice.
    Diff diff =
        diff(
            listed("name text, user_name_old text").columnOrder(ColumnOrder.FREE),
            listed("user_name text, shop_name text"));
    assertThat(renames(diff)).isEqualTo("user_name_old>user_name name>shop_name");
  }

  @Test
  void identitiesDisproveAGuessAndARebuiltTableHasNoOrder() {
    assertThat(renames(diff(table("t #1", "email text #1"), table("t #1", "emails text #2"))))
        .isEmpty();
    assertThat(
            renames(
                diff(
                    table("t #1", "id int #1", "revenue int #2", "z date #3"),
                    table("t #2", "id int #1", "cost int #2", "z date #3"))))
        .isEmpty();
    assertThat(renames(diff(table("t #1", "email text #1"), table("t #2", "emails text #2"))))
        .isEqualTo("email>emails");
  }

  @Test
  void aCommentAKeyAGenerationOrNestedFieldsCanCarryAnUnlikeName() {
    assertThat(renames(diff(free(column("a int")), free(column("b int"))))).isEmpty();
    assertThat(
            renames(
                diff(
                    free(column("a int").comment("units")),
                    free(column("b int").comment("units")))))
        .isEqualTo("a>b");
    Generation counter = Generation.of(Generation.Kind.IDENTITY_ALWAYS);
    assertThat(
            renames(
                diff(
                    free(column("a int").generation(counter)),
                    free(column("b int").generation(counter)))))
        .isEqualTo("a>b");
    assertThat(
            renames(
                diff(
                    free(column("a array<struct<x:int,y:int>>")),
                    free(column("b array<struct<x:int,y:int>>")))))
        .isEqualTo("a>b");
    assertThat(
            renames(
                diff(free(column("a struct<x:int,y:int>")), free(column("b struct<p:int,q:int>")))))
        .isEmpty();
    assertThat(
            facts(
                diff(
                    free(column("a int")).index(Index.on("id", "a")),
                    free(column("b int")).index(Index.on("id", "b")))))
        .containsExactly("column_renamed t.b");
    assertThat(
            facts(
                diff(
                    free(column("a int")).constraint(Constraint.check("a > 0")),
                    free(column("b int")).constraint(Constraint.check("b > 0")))))
        .containsExactly("column_renamed t.b");
    assertThat(
            renames(
                diff(
                    free(column("a int")).index(Index.on("id", "a")),
                    free(column("b int")).index(Index.on("b", "id")))))
        .isEmpty();
  }

  @Test
  void aForeignKeyToAnotherTableDidNotFollow() {
    Function<String, Table.Builder> pointing =
        target ->
            free(column(target + " int"))
                .index(Index.on(target))
                .constraint(Constraint.foreignKey(List.of(target), name(target), List.of("id")));
    assertThat(renames(diff(pointing.apply("shop"), pointing.apply("user")))).isEmpty();
    Function<String, Table.Builder> required =
        target ->
            free(column(target + "_id int!"))
                .constraint(
                    Constraint.foreignKey(List.of(target + "_id"), name(target), List.of("id")));
    assertThat(renames(diff(required.apply("shop"), required.apply("user")))).isEmpty();
  }

  @Test
  void eachDifferenceLowersTheConfidenceAndEachLikenessRaisesIt() {
    double plain = confidence(free(column("unit_cost int")), free(column("unit_fee int")));
    assertThat(plain).isBetween(0.3, 0.9);
    Table.Builder after = free(column("unit_fee int"));
    assertThat(
            Stream.of(
                    free(column("unit_cost bigint")),
                    free(column("unit_cost int!")),
                    free(column("unit_cost int").defaultValue("1")),
                    free(column("unit_cost int").comment("x")),
                    free(
                        column("unit_cost int")
                            .generation(Generation.of(Generation.Kind.STORED, "1"))),
                    free(column("unit_cost int")).constraint(Constraint.unique("unit_cost")))
                .map(before -> confidence(before, after)))
        .allMatch(confidence -> confidence < plain);
    assertThat(
            confidence(
                free(column("unit_cost int").defaultValue("1")),
                free(column("unit_fee int").defaultValue("1"))))
        .isGreaterThan(plain);
    assertThat(confidence(free(column("unit_cost uuid")), free(column("unit_fee uuid"))))
        .isGreaterThan(plain);
    assertThat(
            confidence(
                free(column("unit_cost varchar(255)")), free(column("unit_fee varchar(255)"))))
        .isEqualTo(plain);
  }

  @Test
  void nestedFieldsAreGuessedToo() {
    assertThat(
            renames(
                diff(
                    listed("addr struct<zip:text,city:text>"),
                    listed("addr struct<zip_code:text,city:text>"))))
        .isEqualTo("zip>addr.zip_code");
    assertThat(
            renames(
                diff(listed("m struct<revenue:int,z:date>"), listed("m struct<cost:int,z:date>"))))
        .isEmpty();
  }

  private static Column.Builder profiled(
      String sketch, long rows, double nulls, double distinct, double length) {
    return column(sketch)
        .profile(
            ColumnProfile.builder(rows, nulls).distinctShare(distinct).meanLength(length).build());
  }

  @ParameterizedTest
  @CsvSource({
    "remark, 900,  0.10, 0.90, 20, true",
    "remark, 900,  0.10, 0.75, 20, false",
    "remark, 2,    0.10, 0.90, 20, false",
    "notes,  900,  0.10, 0.75, 20, true",
    "notes,  900,  0.50, 0.90, 20, false",
    "notes,  900,  0.10, 0.10, 20, false",
    "notes,  900,  0.10, 0.90, 5,  false",
    "notes,  9000, 0.10, 0.10, 20, true",
    "notes,  9000, 1.00, 0.00, 0,  false"
  })
  void likeDataSupportsARenameAndShiftedDataRulesItOut(
      String name, long rows, double nulls, double distinct, double length, boolean renamed) {
    Diff diff =
        diff(
            free(profiled("note text", 1000, 0.1, 0.9, 20)),
            free(profiled(name + " text", rows, nulls, distinct, length)));
    assertThat(renames(diff)).isEqualTo(renamed ? "note>" + name : "");
  }

  @Test
  void profilesAreNeverDriftAndEmptyColumnsProveNothing() {
    assertThat(
            diff(free(profiled("a text", 9, 0, 1, 3)), free(profiled("a text", 99, 1, 0, 0)))
                .changes())
        .isEmpty();
    assertThat(
            renames(
                diff(free(profiled("a text", 99, 1, 0, 0)), free(profiled("b text", 99, 1, 0, 0)))))
        .isEmpty();
    Function<Double, ColumnProfile> digits =
        magnitude -> ColumnProfile.builder(99, 0).magnitude(magnitude).build();
    assertThat(
            renames(
                diff(
                    free(column("price int").profile(digits.apply(1.0))),
                    free(column("prices int").profile(digits.apply(3.0))))))
        .isEmpty();
  }

  @Test
  void aThousandUnmatchedColumnsArePairedByTheirOwnWords() {
    List<String> words = IntStream.range(0, 1000).mapToObj(TableRenamesTest::word).toList();
    Table.Builder before =
        table("t", words.stream().map(word -> "old_" + word + " int").toArray(String[]::new));
    Table.Builder after =
        table(
                "t",
                words.stream().sorted().map(word -> "new_" + word + " int").toArray(String[]::new))
            .columnOrder(ColumnOrder.FREE);
    assertThat(renames(diff(before, after)).split(" ", -1))
        .containsExactlyInAnyOrderElementsOf(
            words.stream().map(word -> "old_" + word + ">new_" + word).toList());
  }
}
