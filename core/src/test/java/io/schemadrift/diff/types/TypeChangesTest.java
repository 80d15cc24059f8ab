package io.schemadrift.diff.types;

import static io.schemadrift.diff.Sketch.diff;
import static io.schemadrift.diff.Sketch.impact;
import static io.schemadrift.diff.Sketch.table;
import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Differ;
import io.schemadrift.diff.LoadCheck;
import io.schemadrift.model.Column;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Table;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TypeChangesTest {
  private static String retype(DataType before, DataType after) {
    return impact(
        diff(table("t").column(Column.of("c", before)), table("t").column(Column.of("c", after))));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      textBlock =
          """
      int              | INTEGER            | none
      int(11)          | int(5)             | none
      decimal(8,2)     | NUMERIC (8, 2)     | none
      numeric(8)       | numeric(8,0)       | none
      timestamp        | timestamp(6)       | none
      a.citext         | b.citext           | none
      vector(3)        | VECTOR (3)         | none
      int              | bigint             | RISKY/SAFE
      int              | numeric(12,2)      | RISKY/SAFE
      int              | numeric(10)        | RISKY/SAFE
      int              | double precision   | RISKY/SAFE
      int unsigned     | bigint             | RISKY/SAFE
      numeric(9)       | int                | RISKY/SAFE
      numeric(8,2)     | numeric            | RISKY/SAFE
      numeric(4,-3)    | numeric(6,-3)      | RISKY/SAFE
      real             | double precision   | RISKY/SAFE
      real             | numeric            | RISKY/SAFE
      date             | timestamp          | RISKY/SAFE
      timestamp(3)     | timestamp          | RISKY/SAFE
      varchar(10)      | varchar(20)        | RISKY/SAFE
      varchar(10)      | text               | RISKY/SAFE
      varchar(10)      | char(10)           | RISKY/SAFE
      json             | jsonb              | RISKY/SAFE
      varchar(10)[]    | varchar(20)[]      | RISKY/SAFE
      map<int,int>     | map<int,bigint>    | RISKY/SAFE
      enum('a')        | enum('a','b')      | RISKY/SAFE
      enum('abc')      | varchar(3)         | RISKY/SAFE
      bigint           | int                | SAFE/BREAKING
      int              | numeric(9)         | SAFE/BREAKING
      numeric(12,2)    | numeric(8,2)       | SAFE/BREAKING
      text             | varchar(20)        | SAFE/BREAKING
      text             | enum('a')          | SAFE/BREAKING
      enum('a','b')    | enum('a')          | SAFE/BREAKING
      map<bigint,int>  | map<int,int>       | SAFE/BREAKING
      varbinary(4)     | binary(4)          | SAFE/BREAKING
      numeric(8,2)     | numeric(8,1)       | RISKY/BREAKING
      numeric(8,2)     | bigint             | RISKY/BREAKING
      double precision | real               | RISKY/BREAKING
      double precision | numeric(20,4)      | RISKY/BREAKING
      bigint           | double precision   | RISKY/BREAKING
      int              | int unsigned       | RISKY/BREAKING
      timestamp        | date               | RISKY/BREAKING
      timestamp        | timestamp(0)       | RISKY/BREAKING
      enum('abc')      | varchar(2)         | RISKY/BREAKING
      timestamp        | timestamptz        | RISKY/RISKY
      enum('a','b')    | enum('b','a')      | RISKY/RISKY
      text collate a   | text collate b     | RISKY/RISKY
      interval day     | interval           | RISKY/RISKY
      interval         | interval day       | RISKY/BREAKING
      interval(6)      | interval(0)        | RISKY/BREAKING
      interval(0)      | interval(3)        | RISKY/SAFE
      varchar(20)      | char(9)            | RISKY/BREAKING
      char(20)         | varchar(9)         | RISKY/BREAKING
      float(9,2)       | float(5,2)         | SAFE/BREAKING
      int              | double(6,2)        | RISKY/BREAKING
      numeric(5,2)     | double(8,2)        | RISKY/SAFE
      int(5) zerofill  | int(8) zerofill    | RISKY/SAFE
      enum('a','b')    | set('a','b')       | RISKY/SAFE
      set('a','b')     | varchar(2)         | RISKY/BREAKING
      int              | real               | RISKY/BREAKING
      numeric(8,2)     | double precision   | RISKY/BREAKING
      numeric(8,2)     | numeric(8,3)       | RISKY/BREAKING
      binary(4)        | binary(8)          | RISKY/BREAKING
      int              | text               | BREAKING/BREAKING
      int              | int[]              | BREAKING/BREAKING
      int[]            | text[]             | BREAKING/BREAKING
      struct<a:int>    | json               | BREAKING/BREAKING
      vector(3)        | vector(4)          | BREAKING/BREAKING
      """)
  void withinOneEngine(String before, String after, String expected) {
    assertThat(retype(DataType.parse(before), DataType.parse(after))).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      text           | string         | none
      text           | varchar        | none
      json           | jsonb          | none
      datetime       | timestamp(3)   | none
      float          | real           | none
      text collate a | text collate b | none
      interval       | interval day   | none
      timestamp(6)   | datetime(3)    | RISKY/BREAKING
      varchar(20)    | string         | RISKY/SAFE
      int            | double         | RISKY/SAFE
      numeric(9)     | double         | RISKY/SAFE
      real           | numeric        | RISKY/SAFE
      date           | timestamp      | RISKY/SAFE
      varchar(5)     | char(5)        | RISKY/SAFE
      citext         | text           | BREAKING/BREAKING
      """)
  void betweenEnginesTheReadingCounts(String before, String after, String expected) {
    Diff diff =
        Differ.standard()
            .diff(
                table("t", "c " + before).engine("a").build(),
                table("t", "c " + after).engine("b").build());
    assertThat(impact(diff)).isEqualTo(expected);
  }

  @Test
  void aBetterReadingOfTheSameSpellingIsNoChange() {
    DataType understood =
        DataType.builder("money", DataType.Kind.DECIMAL).precision(19).scale(2).build();
    assertThat(retype(DataType.parse("money"), understood)).isEqualTo("none");
    assertThat(retype(DataType.parse("integer"), DataType.builder("integer").precision(64).build()))
        .isEqualTo("none");
  }

  @Test
  void aDeclaredTypeInTheEnginesOwnWordsIsThatType() {
    Table live =
        table("t")
            .engine("a")
            .column(Column.of("c", DataType.builder("INT").precision(64).build()))
            .build();
    Differ differ = Differ.standard();
    assertThat(impact(differ.diff(table("t", "c integer").build(), live))).isEqualTo("none");
    assertThat(impact(differ.diff(live, table("t", "c bigint").build()))).isEqualTo("none");
    assertThat(impact(differ.diff(table("t", "c smallint").build(), live))).isEqualTo("RISKY/SAFE");
    assertThat(impact(differ.diff(table("t", "c int unsigned").build(), live)))
        .isEqualTo("RISKY/SAFE");
    assertThat(differ.diff(table("t", "c int").engine("b").build(), live).changes())
        .extracting(Change::description)
        .containsExactly("column c changed type from int of precision 32 to INT of precision 64");
    assertThat(LoadCheck.of(live, table("t", "c int").build()).fits()).isFalse();
  }

  @Test
  void aNamedTypeChangesThroughWhatItStandsFor() {
    DataType state = DataType.builder("app.state").labels(List.of("new")).build();
    assertThat(retype(state, state.toBuilder().labels(List.of("new", "paid")).build()))
        .isEqualTo("RISKY/SAFE");
    DataType positive = DataType.domain("app.qty", DataType.parse("int"), List.of("VALUE > 0"));
    assertThat(
            retype(
                positive,
                DataType.domain("app.qty", DataType.parse("int"), List.of("(VALUE > 0)"))))
        .isEqualTo("none");
    assertThat(
            retype(
                positive,
                DataType.domain("app.qty", DataType.parse("bigint"), List.of("VALUE > 0"))))
        .isEqualTo("RISKY/SAFE");
    assertThat(retype(DataType.parse("int"), positive)).isEqualTo("SAFE/BREAKING");
    assertThat(retype(positive, DataType.parse("int"))).isEqualTo("RISKY/SAFE");
  }

  @Test
  void aDomainsChecksAreComparedByMeaning() {
    Function<List<String>, DataType> domain =
        checks -> DataType.domain("age", DataType.parse("int"), checks);
    DataType positive = domain.apply(List.of("VALUE > 0"));
    assertThat(retype(positive, domain.apply(List.of("(VALUE > 0)")))).isEqualTo("none");
    assertThat(retype(positive, domain.apply(List.of()))).isEqualTo("RISKY/SAFE");
    assertThat(retype(positive, domain.apply(List.of("VALUE > 1")))).isEqualTo("SAFE/BREAKING");
    assertThat(retype(positive, domain.apply(List.of("VALUE >= 0")))).isEqualTo("RISKY/SAFE");
    assertThat(retype(positive, domain.apply(List.of("VALUE < 9")))).isEqualTo("RISKY/BREAKING");
  }
}
