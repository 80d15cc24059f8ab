package io.schemadrift.diff.types;

import static io.schemadrift.diff.Sketch.impact;
import static io.schemadrift.diff.Sketch.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Differ;
import io.schemadrift.diff.LoadCheck;
import io.schemadrift.model.Column;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Observed;
import io.schemadrift.model.Table;
import io.schemadrift.model.TypeFact;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TypeFactsTest {
  private static Table on(String engine, DataType.Builder type) {
    return table("t").engine(engine).column(Column.of("c", type.build())).build();
  }

  private static Diff diff(DataType.Builder before, DataType.Builder after) {
    return Differ.standard().diff(on("a", before), on("a", after));
  }

  private static DataType.Builder type(String spelling) {
    return DataType.builder(spelling);
  }

  private static DataType.Builder untilThe2030s(String spelling) {
    return type(spelling).fact(TypeFact.RANGE, "1970..2038");
  }

  private static DataType.Builder latin1(String spelling) {
    return type(spelling).fact(TypeFact.REPERTOIRE, "latin1");
  }

  private static DataType.Builder point(String srid) {
    return type("point").fact(TypeFact.SRID, srid);
  }

  @Test
  void aFactThatAnOlderFileLacksIsNoChange() {
    assertThat(impact(diff(type("timestamp"), untilThe2030s("timestamp")))).isEqualTo("none");
    assertThat(impact(diff(type("point"), point("4326")))).isEqualTo("none");
    assertThat(on("a", point("4326")).fingerprint())
        .isEqualTo(on("a", type("point")).fingerprint());
  }

  @Test
  void aWideningSinceAnOlderFileIsStillSafe() {
    assertThat(impact(diff(type("timestamp(0)"), untilThe2030s("timestamp(3)"))))
        .isEqualTo("RISKY/SAFE");
    assertThat(impact(diff(type("date"), untilThe2030s("timestamp")))).isEqualTo("RISKY/BREAKING");

    DataType.Builder longer = latin1("varchar(20)").collation(Observed.of("latin1_bin"));
    assertThat(impact(diff(type("varchar(9) collate latin1_bin"), longer))).isEqualTo("RISKY/SAFE");
    assertThat(impact(diff(type("varchar(9) collate utf8mb4_bin"), longer)))
        .isEqualTo("RISKY/BREAKING");
  }

  @Test
  void betweenEnginesAFactIsNoChangeButDecidesWhatLoads() {
    Table unicode = on("a", type("varchar(9)"));
    Table western = on("b", latin1("varchar(9)"));

    assertThat(impact(Differ.standard().diff(unicode, western))).isEqualTo("none");
    assertThat(impact(Differ.standard().diff(unicode, on("b", latin1("varchar(20)")))))
        .isEqualTo("RISKY/BREAKING");
    assertThat(LoadCheck.of(unicode, western).fits()).isFalse();
    assertThat(LoadCheck.of(western, unicode).fits()).isTrue();
    assertThat(LoadCheck.of(on("a", type("uuid")), on("b", latin1("char(36)"))).fits()).isTrue();
    assertThat(LoadCheck.of(on("a", type("timestamp")), on("b", untilThe2030s("timestamp"))).fits())
        .isFalse();
  }

  @Test
  void aTypeLoadsIntoWhateverHoldsItsSupertype() {
    Table years = on("a", type("year").fact(TypeFact.SUBTYPE_OF, "decimal(4) unsigned"));

    assertThat(LoadCheck.of(years, on("b", type("smallint"))).fits()).isTrue();
    assertThat(LoadCheck.of(years, on("b", type("tinyint"))).fits()).isFalse();
  }

  @Test
  void aFactThatCannotBeReadIsRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> type("date").fact(TypeFact.RANGE, "recent"))
        .withMessageContainingAll("range", "recent");
  }

  @Test
  void aNewReferenceSystemIsNamed() {
    assertThat(diff(point("any"), point("3857")).changes())
        .extracting(Change::description)
        .containsExactly("column c changed type from point to point srid 3857");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      textBlock =
          """
          enum('new')       | enum('new','refunded') | : label refunded added
          enum('a','b','c') | enum('a','on hold')    | : label 'on hold' added and labels b, c removed
          enum('a')[]       | enum('a','b')[]        | : label b added
          enum('a','b')     | enum('b','a','c')      | ^ from enum('a','b') to enum('b','a','c')^
          enum('a')         | set('a','b')           | ^ from enum('a') to set('a','b')^
          """)
  void onlyTheLabelsThatDifferAreNamedIfNothingElseDoes(String before, String after, String end) {
    assertThat(diff(type(before), type(after)).changes())
        .extracting(Change::description)
        .containsExactly("column c changed type" + end);
  }
}
