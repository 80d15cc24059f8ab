package io.schemadrift.model.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqlTokenizerTest {
  private static final SqlDialect MYSQL = SqlDialect.mySql("");

  /** The tokens between spaces, with a string in angle brackets and a quoted name in braces. */
  private static String read(String text, SqlDialect dialect) {
    return SqlTokenizer.tokenize(text, dialect).stream()
        .map(
            token ->
                switch (token.kind()) {
                  case STRING -> "<" + token.text() + ">";
                  case QUOTED_NAME -> "{" + token.text() + "}";
                  default -> token.text();
                })
        .collect(Collectors.joining(" "));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '^',
      quoteCharacter = '@',
      textBlock =
          """
          $$Yes -- 1$$ a         ^ <Yes -- 1> a
          $f$ it's $$ $F$ $f$ a  ^ < it's $$ $F$ > a
          $$$$ a                 ^ <> a
          $größe$ /* $größe$     ^ < /* >
          $$ a 'b'               ^ $ $ a <b>
          $x$ a $$B$$            ^ $ x$ a <B>
          $1$ a $1$              ^ $ 1 $ a $ 1 $
          a$$ + b$$              ^ a$$ + b$$
          '$$' a '$$'            ^ <$$> a <$$>
          """)
  void onlyADollarTagThatComesAgainQuotes(String text, String tokens) {
    assertThat(read(text, SqlDialect.ANY)).isEqualTo(tokens);
  }

  @Test
  void quotesAreTheDialects() {
    assertThat(read("$$a$$ [b c]", SqlDialect.SQLITE)).isEqualTo("$ $ a$$ {b c}");
    assertThat(read("$$a$$ [b c]", SqlDialect.H2)).isEqualTo("<a> [ b c ]");
    assertThat(read("u&'\\00f6'", SqlDialect.H2)).isEqualTo("<ö>");
    assertThat(read("u&'\\00f6'", SqlDialect.SQLITE)).isEqualTo("u & <\\00f6>");
    assertThat(read("'it''s' \"a\"\"b\" `c`", SqlDialect.PLAIN)).isEqualTo("<it's> {a\"b} {c}");
  }

  @Test
  void aBackslashEscapesOnlyWhereTheDialectSaysSo() {
    assertThat(read("E'a\\'b' date'c\\' d", SqlDialect.POSTGRESQL))
        .isEqualTo("E <a\\'b> date <c\\> d");
    assertThat(read("'a\\'b' \"c\\\"d\"", MYSQL)).isEqualTo("<a\\'b> {c\\\"d}");
    assertThat(read("'a\\'b' \"c\\\" d", SqlDialect.mySql("ANSI_QUOTES")))
        .isEqualTo("<a\\'b> {c\\} d");
    assertThat(read("'a\\' b", SqlDialect.mySql("NO_BACKSLASH_ESCAPES"))).isEqualTo("<a\\> b");
  }

  @Test
  void commentsAreTheDialects() {
    assertThat(read("a /* /* b */ c */ d", SqlDialect.POSTGRESQL)).isEqualTo("a d");
    assertThat(read("a /* /* b */ c */ d", SqlDialect.SQLITE)).isEqualTo("a c * / d");
    assertThat(read("a -- b\rc\nd", SqlDialect.POSTGRESQL)).isEqualTo("a c d");
    assertThat(read("a -- b\rc\nd", SqlDialect.SQLITE)).isEqualTo("a d");
    assertThat(read("a // b\nc # d", SqlDialect.H2)).isEqualTo("a c # d");
    assertThat(read("a--1 # b\nc -- d", MYSQL)).isEqualTo("a - - 1 c");
    assertThat(read("/*a*/--b", SqlDialect.PLAIN.with(SqlDialect.Flag.NO_COMMENTS)))
        .isEqualTo("/ * a * / - - b");
  }

  @Test
  void aNoBreakSpaceIsALetterToSomeEngines() {
    assertThat(read("a\u00a0b", SqlDialect.SQLITE)).isEqualTo("a\u00a0b");
    assertThat(read("a\u00a0b", SqlDialect.H2)).isEqualTo("a b");
  }

  @Test
  void anyTextGivesTokensThatLieInItInOrder() {
    String alphabet = "'\"`[]$\\-/*#eU&1. \n";
    Random random = new Random(1);
    for (int i = 0; i < 5_000; i++) {
      StringBuilder text = new StringBuilder();
      random.ints(12, 0, alphabet.length()).forEach(at -> text.append(alphabet.charAt(at)));
      for (SqlDialect dialect : List.of(SqlDialect.ANY, SqlDialect.H2, SqlDialect.SQLITE, MYSQL)) {
        int end = 0;
        for (SqlToken token : SqlTokenizer.tokenize(text.toString(), dialect)) {
          assertThat(end <= token.start() && token.start() < token.end()).as("%s", text).isTrue();
          end = token.end();
        }
        assertThat(end).as("%s", text).isLessThanOrEqualTo(text.length());
      }
    }
  }
}
