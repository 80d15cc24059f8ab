package io.schemadrift.diff.compare;

import static io.schemadrift.diff.Sketch.column;
import static io.schemadrift.diff.Sketch.database;
import static io.schemadrift.diff.Sketch.diff;
import static io.schemadrift.diff.Sketch.facts;
import static io.schemadrift.diff.Sketch.impact;
import static io.schemadrift.diff.Sketch.name;
import static io.schemadrift.diff.Sketch.table;
import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Differ;
import io.schemadrift.model.Column;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Generation;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ColumnChangesTest {
  private static Diff change(Column.Builder before, Column.Builder after) {
    return diff(table("t").column(before.build()), table("t").column(after.build()));
  }

  private static Diff add(Column.Builder column) {
    return diff(table("t"), table("t").column(column.build()));
  }

  private static Column.Builder generated(String sketch, Generation.Kind kind) {
    return column(sketch).generation(Generation.of(kind));
  }

  @Test
  void identitySeesThroughASwapAndAReusedName() {
    Table.Builder before = table("t #1", "a int #1", "b int #2");
    assertThat(facts(diff(before, table("t #1", "b int #1", "a int #2"))))
        .containsExactly("column_renamed t.b", "column_renamed t.a");
    assertThat(facts(diff(before, table("t #1", "a int #2"))))
        .containsExactly("column_removed t.a", "column_renamed t.a");
  }

  @Test
  void aRecreatedColumnIsStillComparedAndNotMoved() {
    assertThat(
            facts(
                diff(
                    table("t #1", "a int #1", "b int #2", "c int #3"),
                    table("t #1", "b int #2", "c int #3", "a text #4"))))
        .containsExactly("column_recreated t.a", "column_type_changed t.a");
  }

  @Test
  void aFormerNameIsACertainRename() {
    Diff diff = change(column("a int"), column("z int").formerNames(List.of("a")));
    assertThat(diff.changes())
        .singleElement()
        .satisfies(c -> assertThat(c.confidence()).hasValue(1));
    assertThat(diff.changes().get(0).description()).isEqualTo("column a renamed to z");
  }

  @Test
  void theFewestColumnsExplainANewOrder() {
    Diff diff =
        diff(
            table("t", "a int", "b int", "c int", "d int"),
            table("t", "d int", "a int", "b int", "c int"));
    assertThat(diff.changes())
        .extracting(Change::description)
        .containsExactly("column d moved from position 4 to 1");
  }

  @Test
  void nestedFieldsAreNamedByTheirPath() {
    Diff diff =
        diff(
            table(
                "t",
                "address struct<zip:int,geo:struct<x:real>>",
                "items array<struct<sku:text>>",
                "m map<text,struct<v:int>>"),
            table(
                "t",
                "address struct<zip:text,geo:struct<x:real,y:real>>",
                "items array<struct<>>",
                "m map<text,struct<v:bigint>>"));
    assertThat(facts(diff))
        .containsExactly(
            "column_type_changed t.address.zip",
            "column_added t.address.geo.y",
            "column_removed t.items.element.sku",
            "column_type_changed t.m.value.v");
    assertThat(diff.changes().get(1).columnPath()).containsExactly("address", "geo", "y");
  }

  @Test
  void aNewBranchWidensAUnion() {
    assertThat(impact(change(column("u union(a int)"), column("u union(a int, b text not null)"))))
        .isEqualTo("RISKY/SAFE");
  }

  @Test
  void aBareStructSaysNothingOfItsFields() {
    assertThat(change(column("s struct"), column("s struct<a:int>")).changes()).isEmpty();
  }

  @Test
  void anElementHasItsOwnNullability() {
    Function<String, Column.Builder> array =
        element ->
            column("a int")
                .type(DataType.builder("array").element(column(element).build()).build());
    assertThat(facts(change(array.apply("e int!"), array.apply("e int"))))
        .containsExactly("column_nullability_changed t.a.element");
  }

  @Test
  void fieldIdentitiesCountOnlyWithinOneNamedType() {
    BiFunction<String, String, Table.Builder> place =
        (typeId, field) ->
            table("t #1")
                .column(
                    column("p int #1")
                        .type(
                            DataType.builder("place")
                                .identity(typeId)
                                .fields(List.of(column(field).build()))
                                .build())
                        .build());
    assertThat(facts(diff(place.apply("7", "a int #1"), place.apply("7", "b int #1"))))
        .containsExactly("column_renamed t.p.b");
    assertThat(diff(place.apply("7", "a int #1"), place.apply("8", "a int #2")).changes())
        .isEmpty();
  }

  @Test
  void anAddedColumnBreaksWritersOnlyIfTheyMustFillIt() {
    assertThat(impact(add(column("a int")))).isEqualTo("SAFE/SAFE");
    assertThat(impact(add(column("a int!").defaultValue("0")))).isEqualTo("SAFE/SAFE");
    assertThat(impact(add(generated("a int!", Generation.Kind.IDENTITY_ALWAYS))))
        .isEqualTo("SAFE/SAFE");
    assertThat(impact(add(column("a int!")))).isEqualTo("SAFE/BREAKING");
    assertThat(impact(add(column("a int!").defaultValue("NULL")))).isEqualTo("SAFE/BREAKING");
    assertThat(impact(add(Column.builder("a", DataType.parse("int"))))).isEqualTo("SAFE/RISKY");
  }

  @Test
  void nullabilityAndDefaultsHaveTheirImpacts() {
    assertThat(impact(change(column("a int!"), column("a int")))).isEqualTo("RISKY/SAFE");
    assertThat(impact(change(column("a int"), column("a int!")))).isEqualTo("SAFE/BREAKING");
    assertThat(impact(change(column("a int"), column("a int").defaultValue("1"))))
        .isEqualTo("SAFE/SAFE");
    assertThat(impact(change(column("a int").defaultValue("1"), column("a int").defaultValue("2"))))
        .isEqualTo("SAFE/RISKY");
    assertThat(impact(change(column("a int").defaultValue("1"), column("a int"))))
        .isEqualTo("SAFE/RISKY");
    assertThat(impact(change(column("a int!").defaultValue("1"), column("a int!"))))
        .isEqualTo("SAFE/BREAKING");
  }

  @Test
  void generationIsOneFactWithTheDefaultThatItReplaces() {
    Column.Builder computed =
        column("a int").generation(Generation.of(Generation.Kind.STORED, "b * 2"));
    Diff diff = change(column("a int").defaultValue("0"), computed);
    assertThat(facts(diff)).containsExactly("column_generation_changed t.a");
    assertThat(impact(diff)).isEqualTo("RISKY/BREAKING");
    assertThat(
            impact(
                change(
                    computed,
                    column("a int").generation(Generation.of(Generation.Kind.STORED, "(b * 3)")))))
        .isEqualTo("RISKY/SAFE");
    assertThat(
            impact(
                change(generated("a int!", Generation.Kind.IDENTITY_BY_DEFAULT), column("a int!"))))
        .isEqualTo("SAFE/BREAKING");
    assertThat(impact(change(column("a date"), generated("a date", Generation.Kind.ON_UPDATE))))
        .isEqualTo("SAFE/RISKY");
  }

  @Test
  void theNameOfAColumnsOwnSequenceIsNotCompared() {
    Column.Builder serial =
        generated("id int!", Generation.Kind.SERIAL).defaultValue("nextval('t_id_seq'::regclass)");
    assertThat(
            change(
                    serial,
                    generated("id int!", Generation.Kind.SERIAL)
                        .defaultValue("nextval('t_id_seq1'::regclass)"))
                .changes())
        .isEmpty();
    assertThat(facts(change(serial, column("id int!").defaultValue("nextval('shared'::regclass)"))))
        .containsExactly("column_default_changed t.id");
    assertThat(facts(change(serial, column("id int!"))))
        .containsExactly("column_default_changed t.id");
    Column.Builder identity = generated("id int!", Generation.Kind.IDENTITY_BY_DEFAULT);
    assertThat(facts(change(serial, identity))).containsExactly("column_generation_changed t.id");
    assertThat(
            Differ.standard()
                .diff(
                    table("t").engine("a").column(serial.build()).build(),
                    table("t").engine("b").column(identity.build()).build())
                .changes())
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      textBlock =
          """
      boolean   | true                        | 1                    | false
      boolean   | 't'                         | FALSE                | true
      numeric   | 0.00                        | '0'                  | false
      int       | '-1'::integer               | -1                   | false
      text      | 'new'::text                 | 'new'                | false
      text      | 'new'                       | 'NEW'                | true
      text      | '1.0'                       | '1'                  | true
      text      | 'null'                      | NULL                 | true
      timestamp | now()                       | CURRENT_TIMESTAMP    | false
      timestamp | now()                       | '2020-01-01'         | true
      timestamp | TIMESTAMP '2020-01-01 00:00:00' | '2020-01-01'     | false
      uuid      | gen_random_uuid()           | RANDOM_UUID()        | false
      uuid      | gen_random_uuid()           | NULL                 | true
      """)
  void betweenEnginesOnlyPortableDefaultsAreCompared(
      String type, String before, String after, boolean changed) {
    Diff diff =
        Differ.standard()
            .diff(
                table("t")
                    .engine("a")
                    .column(column("c " + type).defaultValue(before).build())
                    .build(),
                table("t")
                    .engine("b")
                    .column(column("c " + type).defaultValue(after).build())
                    .build());
    assertThat(diff.changes()).hasSize(changed ? 1 : 0);
  }

  @Test
  void aFormerNameCountsInBothDirectionsOfTime() {
    Table.Builder old = table("t", "a int");
    Table.Builder aliased = table("t").column(column("z date").formerNames(List.of("a")).build());
    assertThat(facts(diff(aliased, old)))
        .containsExactly("column_renamed t.a", "column_type_changed t.a");
  }

  @Test
  void inAnyCaseANameMatchesWithoutAGuessUnlessItHasTwins() {
    Differ differ = Differ.builder().ignoreCase().guessRenames(false).build();
    Snapshot upper = database(table("t", "AB int"));
    assertThat(facts(differ.diff(database(table("t", "ab int")), upper))).isEmpty();
    assertThat(facts(differ.diff(database(table("t", "ab int", "Ab int")), upper)))
        .containsExactly("column_removed t.ab", "column_removed t.Ab", "column_added t.AB");
  }

  @Test
  void columnsAreIgnoredOnlyInTheTablesNamedByEitherName() {
    Snapshot before = database(table("t #1", "a int #1"), table("u #2", "a int #1"));
    Snapshot after =
        database(table("v #1", "a int #1", "etl int #2"), table("u #2", "a int #1", "etl int #2"));
    for (String name : List.of("t", "v")) {
      assertThat(facts(Differ.builder().ignoreColumns(name, "etl").build().diff(before, after)))
          .containsExactly("column_added u.etl", "table_renamed v");
    }
  }

  @Test
  void aCheckFollowsTheRenameOfANestedField() {
    assertThat(
            facts(
                diff(
                    table("t", "s struct<zip:int>").constraint(Constraint.check("(s).zip > 0")),
                    table("t", "s struct<zip_code:int>")
                        .constraint(Constraint.check("(s).zip_code > 0")))))
        .containsExactly("column_renamed t.s.zip_code");
  }
}
