package io.schemadrift.diff.load;

import static io.schemadrift.diff.Sketch.column;
import static io.schemadrift.diff.Sketch.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;

import io.schemadrift.diff.Impact;
import io.schemadrift.diff.LoadCheck;
import io.schemadrift.diff.LoadProblem;
import io.schemadrift.diff.LoadProblem.Kind;
import io.schemadrift.model.Column;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Generation;
import io.schemadrift.model.Nullability;
import io.schemadrift.model.Observed;
import io.schemadrift.model.Table;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LoadCheckTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          int | bigint | fits
          bigint | int | NARROWING x
          int | int unsigned | NARROWING x
          int | numeric(12,2) | fits
          numeric(12,2) | numeric(12,1) | NARROWING x
          int | double | fits
          bigint | double | NARROWING x
          varchar(10) | text | fits
          text | varchar(10) | NARROWING x
          text | int | INCOMPATIBLE_TYPE x
          int | text | fits
          int | varchar(11) | fits
          int | varchar(10) | NARROWING x
          int unsigned | varchar(10) | fits
          bigint | varchar(20) | fits
          bigint | varchar(19) | NARROWING x
          numeric(5,2) | varchar(7) | fits
          numeric(5,2) | varchar(6) | NARROWING x
          numeric(2,2) | varchar(4) | NARROWING x
          numeric(4,-3) | varchar(7) | NARROWING x
          numeric | varchar(1000) | NARROWING x
          real | varchar(15) | fits
          double | varchar(24) | fits
          double | varchar(23) | NARROWING x
          date | char(10) | fits
          time(0) | varchar(8) | fits
          timestamp | varchar(26) | fits
          timestamptz | varchar(31) | NARROWING x
          boolean | varchar(5) | fits
          boolean | tinyint | fits
          boolean | date | INCOMPATIBLE_TYPE x
          tinyint | boolean | INCOMPATIBLE_TYPE x
          bytea | text | INCOMPATIBLE_TYPE x
          struct<a:int> | json | fits
          int[] | json | fits
          int[] | text | INCOMPATIBLE_TYPE x
          date | timestamptz | fits
          timestamp | date | NARROWING x
          timestamp(9) | timestamp | NARROWING x
          timestamp | timestamptz | CONVERSION x
          timestamptz | timestamp | CONVERSION x
          interval year | interval day | CONVERSION x
          interval day | interval day | fits
          text collate a | text collate b | fits
          enum('a','b') | enum('b','a','c') | fits
          enum('a','b') | enum('a') | NARROWING x
          enum('long') | varchar(3) | NARROWING x
          enum | enum('a') | UNKNOWN x
          set('a') | set | UNKNOWN x
          enum | enum | fits
          enum | text | fits
          uuid | char(36) | fits
          uuid | varchar(35) | NARROWING x
          uuid | int | INCOMPATIBLE_TYPE x
          json | text | fits
          json | varchar(100) | NARROWING x
          text | uuid | NARROWING x
          int | json | INCOMPATIBLE_TYPE x
          hstore | hstore | fits
          hstore | ltree | UNKNOWN x
          hstore | text | UNKNOWN x
          text | citext | UNKNOWN x
          void | int | fits
          int | void | INCOMPATIBLE_TYPE x
          int[] | bigint[] | fits
          bigint[] | int[] | NARROWING x.element
          int[] | int[3] | NARROWING x
          int[3] | int[4] | fits
          int[] | int | INCOMPATIBLE_TYPE x
          int | int[] | INCOMPATIBLE_TYPE x
          array | int[] | UNKNOWN x
          int[] | array | UNKNOWN x
          array<int> | array<int not null> | NULLABILITY x.element
          map<text,int> | map<text not null,bigint> | fits
          map<text,bigint> | map<int,int not null> | INCOMPATIBLE_TYPE x.key, NARROWING x.value, NULLABILITY x.value
          struct<a:int,b:int> | struct<b:bigint,a:int> | fits
          struct<a:struct<b:text>> | struct<a:struct<b:int>> | INCOMPATIBLE_TYPE x.a.b
          struct<a:int> | struct<b:int not null> | MISSING_COLUMN x.b, EXTRA_COLUMN x.a
          struct<a:int> | struct<> | EXTRA_COLUMN x.a
          struct | struct<a:int not null> | UNKNOWN x
          struct<a:int> | map<text,int> | INCOMPATIBLE_TYPE x
          int | union<s:text,n:bigint> | fits
          bigint | union<s:text,n:int> | NARROWING x
          date | union<s:text,n:int> | INCOMPATIBLE_TYPE x
          union<a:int,b:bigint> | bigint | fits
          union<a:int,b:text> | bigint | INCOMPATIBLE_TYPE x.b
          union<a:int,b:text> | union<a:text,b:int> | fits
          union | union<a:int> | UNKNOWN x
          int | union | UNKNOWN x
          int[] | union<a:text[],b:int> | INCOMPATIBLE_TYPE x.element
          struct<a:int,b:int,c:int> | union<p:struct<a:text,b:int,c:int>,q:struct<a:int>> | EXTRA_COLUMN x.b, EXTRA_COLUMN x.c
          struct<a:int,b:int,c:int> | union<q:struct<a:int>,p:struct<a:int,b:int>> | EXTRA_COLUMN x.c
          union<p:struct<a:text>> | union<q:struct<a:text>,p:struct<a:int>> | INCOMPATIBLE_TYPE x.p.a
          union<p:struct<a:text>> | union<q:struct<a:text>,p:int> | fits
          union<p:int> | union<q:int,p:struct<a:int>> | fits
          """)
  void typesFitOrNot(String source, String target, String expected) {
    assertThat(facts(check(column("x " + source), column("x " + target)))).isEqualTo(expected);
  }

  @Test
  void everyProblemIsListedWithItsReason() {
    Table source =
        table(
                "s",
                "id bigint!",
                "note text",
                "at timestamp!",
                "price numeric(9,3)",
                "old int",
                "n text",
                "u text",
                "g hstore")
            .build();
    Table target =
        table(
                "t",
                "id int!",
                "note text!",
                "at timestamptz!",
                "price numeric(9,2)",
                "region text!",
                "n int",
                "u uuid",
                "g ltree",
                "spare int")
            .build();
    LoadCheck check = LoadCheck.of(source, target);
    assertThat(check)
        .hasToString(
            """
            risky: id: not every value of bigint fits int
            risky: note: the source allows null, and the target refuses it
            risky: at: the source's timestamp has no time zone and the target's timestamptz has one, so values depend on the loader's zone
            risky: price: values of numeric(9,3) may be rounded or refused by numeric(9,2)
            breaking: region: the source lacks it, and the target requires it and has no default
            breaking: n: text and int hold different kinds of value
            risky: u: only some values of text are valid as uuid
            risky: g: too little is known to tell whether hstore fits ltree
            risky: spare: the source lacks it, so new rows hold null there
            breaking: old: the target has no such column\
            """);
    assertThat(check.fits()).isFalse();
    assertThat(check.impact()).isEqualTo(Impact.BREAKING);
    LoadProblem first = check.problems().get(0);
    assertThat(first.source()).contains(source.column("id"));
    assertThat(first.target()).contains(target.column("id"));
    assertThat(first.reason()).isEqualTo("not every value of bigint fits int");
    assertThat(check.problems().get(4).source()).isEmpty();
    assertThat(check.problems().get(9).target()).isEmpty();
    assertThat(
            check.ignoring(Kind.EXTRA_COLUMN, Kind.MISSING_COLUMN, Kind.INCOMPATIBLE_TYPE).impact())
        .isEqualTo(Impact.RISKY);
  }

  @Test
  void aTableFitsItself() {
    Table table = table("t", "id int!", "tags text[]", "at struct<a:int>").build();
    LoadCheck check = LoadCheck.of(table, table);
    assertThat(check.fits()).isTrue();
    assertThat(check.impact()).isEqualTo(Impact.SAFE);
    assertThat(check).hasToString("every row fits");
  }

  @Test
  void aColumnMayBeLeftOutIfTheTargetCanFillIt() {
    assertThat(leavingOut(column("x int")).fits()).isTrue();
    assertThat(leavingOut(column("x int!").defaultValue("0")).fits()).isTrue();
    assertThat(leavingOut(generated(Generation.Kind.IDENTITY_ALWAYS)).fits()).isTrue();
    assertThat(facts(leavingOut(generated(Generation.Kind.ON_UPDATE))))
        .isEqualTo("MISSING_COLUMN x");
    assertThat(facts(leavingOut(column("x int!").defaultValue("NULL"))))
        .isEqualTo("MISSING_COLUMN x");
  }

  @Test
  void aColumnThatTheTargetGeneratesMustBeLeftOut() {
    assertThat(check(column("x text"), generated(Generation.Kind.STORED)))
        .hasToString("breaking: x: the target generates it, so the load has to leave it out");
    assertThat(check(column("x int!"), generated(Generation.Kind.IDENTITY_BY_DEFAULT)).fits())
        .isTrue();
  }

  @Test
  void whatIsUnknownIsNotTakenForAFit() {
    Column.Builder unsure =
        column("x int").nullability(Nullability.UNKNOWN).defaultValue(Observed.unknown());
    assertThat(check(unsure, column("x int!")))
        .hasToString(
            "risky: x: the source is not known to exclude null, and the target refuses it");
    assertThat(check(column("x int"), unsure).fits()).isTrue();
    assertThat(leavingOut(unsure))
        .hasToString(
            "risky: x: the source lacks it, and the target may require it and has no known default");
    Table broken = table("broken").unknownColumns().build();
    Table whole = table("whole").build();
    assertThat(List.of(LoadCheck.of(broken, whole), LoadCheck.of(whole, broken)))
        .allSatisfy(c -> assertThat(c).hasToString("risky: the columns of app.broken are unknown"));
  }

  @Test
  void nullDoesNotFitARequiredColumnEvenWithADefault() {
    assertThat(facts(check(column("x void"), column("x int!").defaultValue("0"))))
        .isEqualTo("NULLABILITY x");
  }

  @Test
  void letterCaseCountsOnlyWithinOneEngine() {
    Table.Builder source = table("s", "ID int");
    Table.Builder target = table("t", "id int!");
    assertThat(facts(LoadCheck.of(source.build(), target.build()))).isEqualTo("NULLABILITY id");
    assertThat(facts(LoadCheck.of(source.engine("a").build(), target.engine("b").build())))
        .isEqualTo("NULLABILITY id");
    assertThat(facts(LoadCheck.of(source.build(), target.engine("a").build())))
        .isEqualTo("MISSING_COLUMN id, EXTRA_COLUMN ID");
  }

  @Test
  void oneSpellingMayMeanTwoTypesInTwoEngines() {
    DataType instant = DataType.builder("timestamp").timeZone(true).build();
    Table source = table("s").column(Column.of("at", instant)).engine("a").build();
    assertThat(facts(LoadCheck.of(source, table("t", "at timestamp").engine("b").build())))
        .isEqualTo("CONVERSION at");
  }

  @Test
  void digitsThatTheTargetDoesNotStateAreMicroseconds() {
    Table target = table("t", "at timestamp").engine("b").build();
    assertThat(facts(LoadCheck.of(table("s", "at timestamp(7)").engine("a").build(), target)))
        .isEqualTo("NARROWING at");
    assertThat(facts(LoadCheck.of(table("s", "at timestamp(6)").engine("a").build(), target)))
        .isEqualTo("fits");
  }

  @Test
  void onlyTheTargetsFormerNamesMatch() {
    Column.Builder renamed = column("b int #1").formerNames(List.of("z", "a"));
    assertThat(facts(check(column("a bigint #1"), renamed))).isEqualTo("NARROWING b");
    assertThat(facts(check(renamed, column("a int #1"))))
        .isEqualTo("NULL_FILLED a, EXTRA_COLUMN b");
  }

  @Test
  void aDomainsChecksNarrowIt() {
    DataType positive = DataType.domain("positive", DataType.parse("int"), List.of("VALUE > 0"));
    assertThat(facts(check(column("x int"), column("x int").type(positive))))
        .isEqualTo("NARROWING x");
    assertThat(facts(check(column("x int").type(positive), column("x int").type(positive))))
        .isEqualTo("fits");
  }

  @Test
  void anArrayOfFixedLengthTakesNoShorterOne() {
    DataType triple = DataType.builder("int[3]").fixedLength(true).build();
    assertThat(facts(check(column("x int[2]"), column("x int").type(triple))))
        .isEqualTo("NARROWING x");
  }

  @Test
  void aNameCannotSteerATerminal() {
    assertThat(leavingOut(column("a\u001b[2J int!")).toString()).contains("a\\u001b[2J");
  }

  @Test
  void aCheckIsAValueThatCanBeShipped() throws Exception {
    LoadCheck check = check(column("x bigint"), column("x int!"));
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(check);
    }
    Object copy = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    assertThat(copy)
        .isEqualTo(check)
        .hasSameHashCodeAs(check)
        .isNotEqualTo(check(column("x text"), column("x int!")))
        .isNotEqualTo(check(column("x bigint"), column("x smallint!")))
        .isNotEqualTo(check(column("x int8"), column("x int!")))
        .isNotEqualTo(check.problems());
    assertThat(check.problems().get(0))
        .isNotEqualTo(check.problems().get(1))
        .doesNotHaveSameHashCodeAs(check.problems().get(1));
    assertThat(check).doesNotHaveSameHashCodeAs(check.ignoring(Kind.NARROWING));
  }

  @Test
  void aMissingTableIsNamed() {
    Table table = table("t").build();
    assertThatNullPointerException()
        .isThrownBy(() -> LoadCheck.of(null, table))
        .withMessage("source");
    assertThatNullPointerException()
        .isThrownBy(() -> LoadCheck.of(table, null))
        .withMessage("target");
  }

  private static Column.Builder generated(Generation.Kind kind) {
    return column("x int!").generation(Generation.of(kind));
  }

  private static LoadCheck leavingOut(Column.Builder target) {
    return LoadCheck.of(table("s").build(), table("t").column(target.build()).build());
  }

  private static LoadCheck check(Column.Builder source, Column.Builder target) {
    return LoadCheck.of(
        table("s").engine("one").column(source.build()).build(),
        table("t").engine("one").column(target.build()).build());
  }

  private static String facts(LoadCheck check) {
    return check.fits()
        ? "fits"
        : check.problems().stream()
            .map(problem -> problem.kind() + " " + String.join(".", problem.columnPath()))
            .collect(Collectors.joining(", "));
  }
}
