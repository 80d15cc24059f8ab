package io.schemadrift.diff.sql;

import static io.schemadrift.diff.Sketch.diff;
import static io.schemadrift.diff.Sketch.facts;
import static io.schemadrift.diff.Sketch.table;
import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.diff.Diff;
import io.schemadrift.model.Constraint;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqlMeaningTest {
  private static final String[] COLUMNS = {
    "a int", "b int", "c int", "s varchar(9)", "d date", "r real"
  };

  private static boolean checksDiffer(String before, String after) {
    return !diff(
            table("t", COLUMNS).constraint(Constraint.check(before)),
            table("t", COLUMNS).constraint(Constraint.check(after)))
        .isEmpty();
  }

  @Test
  void whatStandsInDollarQuotesIsAString() {
    assertThat(checksDiffer("a = $$Yes -- 1$$", "a = $$YES -- 2$$")).isTrue();
    assertThat(checksDiffer("a = $x$it's$x$", "a = 'it''s'")).isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '^',
      quoteCharacter = '@',
      textBlock =
          """
      a > 0                          ^ ((a > 0))
      a > 0                          ^ "A" > CAST(0 AS BIGINT)
      (a > 0)                        ^ (a > (0)::numeric)
      a > 0.5                        ^ ((a)::numeric > 0.50)
      a > -1                         ^ (a > '-1'::integer)
      a != 1 and b = 2 and c = 3     ^ ((a <> 1) AND ((b = 2) AND (c = 3)))
      a + b * c > 0 or not a = b     ^ (((a + (b * c)) > 0) OR (NOT (a = b)))
      a - b - c > 0                  ^ (a - b) - c > 0
      lower(s) = 'x'                 ^ pg_catalog.lower(s) = 'x'
      s = 'x'                        ^ (s)::text = 'x'::text
      a < now()                      ^ a < CURRENT_TIMESTAMP
      a = 'ö'                        ^ a = U&'\\00f6'
      mod(a, 2) > 0 and at > 0       ^ ((mod(a, 2) > 0) AND (at > 0))
      d > TIMESTAMP '2020-01-01 00:00:00' ^ d > '2020-01-01'::date
      d > '2020-01-01 00:00:00'::timestamp ^ d > DATE '2020-01-01'
      a > TIMESTAMP WITH TIME ZONE '2020-01-01 10:00:00+00' ^ a > '2020-01-01 10:00:00+00'::timestamptz
      a < nextval('s'::regclass)     ^ a < nextval('app.s'::regclass)
      r > (0)::double precision      ^ r > ((0)::numeric)::double precision
      s = 'abc'                      ^ s = 'abc'::varchar(3)
      a::numeric(8,2) > 0            ^ CAST(a AS DECIMAL(8, 2)) > 0
      a * b * c > 0                  ^ (a * b) * c > 0
      a = 1 and -1 < b               ^ a = 1 and '-1'::integer < b
      a > -1                         ^ a > -(1)
      a = 1 and (b = 2 or c = 3)     ^ (c = 3 or b = 2) and a = 1
      a = 1 or b = 1 xor c = 1       ^ a = 1 or (b = 1 xor c = 1)
      timezone('utc', d) > d         ^ (d AT TIME ZONE 'utc') > d
      a -> 'k' = b                   ^ (a -> 'k') = b
      a > 0 /* sane */               ^ `a` > 0
      (a)::text = ANY ((ARRAY['x'::character varying, 'y'::character varying])::text[]) ^ (a)::text = ANY (ARRAY[('x'::character varying)::text, ('y'::character varying)::text])
      """)
  void whatAnEngineAddsIsNoChange(String before, String after) {
    assertThat(checksDiffer(before, after)).isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '^',
      quoteCharacter = '@',
      textBlock =
          """
      a > 0                     ^ a >= 0
      a > 0                     ^ b > 0
      a > 1                     ^ a > -1
      a = 'x'                   ^ a = 'X'
      a = 'x y'                 ^ a = 'x  y'
      a = 'b'                   ^ a = b
      (a + b) * c > 0           ^ a + b * c > 0
      a - (b - c) > 0           ^ a - b - c > 0
      a / (b * c) > 0           ^ a / b * c > 0
      (a = 1 or b = 1) and c = 1 ^ a = 1 or b = 1 and c = 1
      not (a = 1 and b = 1)     ^ not a = 1 and b = 1
      (a || b) + c > 0          ^ a || b + c > 0
      a / 2 > 1                 ^ a / 2.0 > 1
      a / b > 1                 ^ a::numeric / b > 1
      (a + b) mod 2 > 0         ^ a + b mod 2 > 0
      a > 0                     ^ (a)::smallint > 0
      a = 'abc'                 ^ a = 'abc'::varchar(2)
      a > 1.5                   ^ a > 1.5::int
      a::numeric(8,2) > 0       ^ a::numeric(9,2) > 0
      a::numeric(8,2) > 0       ^ a::numeric(8,1) > 0
      a::time = b               ^ a::timetz = b
      a::int[] = b              ^ a::date[] = b
      a < nextval('s'::regclass) ^ a < nextval('z'::regclass)
      a -> 'k' = b              ^ a ->> 'k' = b
      a / 2 > 1                 ^ a / 2::numeric > 1
      a * (b / c) > 0           ^ a * b / c > 0
      (a = b) = c               ^ a = b = c
      f((a, b)) > 0             ^ f(a, b) > 0
      a = (select 1)            ^ a = select 1
      a > 1e9999999999          ^ a > 2e9999999999
      a::date = b               ^ a = b
      a::varchar(2) = b         ^ a::varchar(3) = b
      (a + b)::int > 0          ^ a + b::int > 0
      x.f(a) > 0                ^ y.f(a) > 0
      a in (1, 2)               ^ a in (1, 2, 3)
      a < b                     ^ a::text < b::text
      r > 0.1                   ^ r > 0.1::real
      a > 1.55                  ^ a > 1.55::numeric(3,1)
      a * 1 = b                 ^ a * 1.0 = b
      f(a) > 0                  ^ other.f(a) > 0
      a::x.mood = b             ^ a::y.mood = b
      a or b xor c              ^ (a or b) xor c
      a / -(b * c) > 0          ^ a / -b * c > 0
      a is not (b = c)          ^ a is not b = c
      a between 1 and (b = c)   ^ a between 1 and b = c
      (a isnull) + 1            ^ a + 1 isnull
      c = (a <=> b)             ^ c = a <=> b
      (s[1])[2] = a             ^ s[1][2] = a
      a is distinct from (b or c) ^ a is distinct from b or c
      """)
  void aDifferenceInMeaningIsOne(String before, String after) {
    assertThat(checksDiffer(before, after)).isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '^',
      quoteCharacter = '@',
      textBlock =
"""
      int        ^ bigint  ^ coalesce((x)::bigint, b) > 0  ^ coalesce(x, b) > 0        ^ false
      varchar(9) ^ text    ^ lower((x)::text) <> ''::text  ^ lower(x) <> ''::text      ^ false
      int        ^ numeric ^ x + 1 > b                     ^ x + (1)::numeric > (b)::numeric ^ false
      int        ^ int     ^ x + 1 > b                     ^ x + (1)::numeric > (b)::numeric ^ true
      int        ^ bigint  ^ x < b                         ^ (x)::text < (b)::text     ^ true
      int        ^ bigint  ^ (x + 1) / b > 1               ^ ((x)::numeric + 1) / b > 1 ^ true
      int        ^ bigint  ^ x > b                         ^ (x)::smallint > b         ^ true
""")
  void onlyARetypedColumnExcusesACast(
      String was, String is, String before, String after, boolean changed) {
    Diff diff =
        diff(
            table("t", "x " + was, "b bigint").constraint(Constraint.check(before)),
            table("t", "x " + is, "b bigint").constraint(Constraint.check(after)));
    assertThat(facts(diff).contains("constraint_added t")).isEqualTo(changed);
  }

  @Test
  void deepBracketsDoNotOverflowTheStack() {
    String deep = "(".repeat(50_000) + "a > %d" + ")".repeat(50_000);
    assertThat(checksDiffer(deep.replace("%d", "1"), deep.replace("%d", "2"))).isTrue();
  }

  @Property(seed = "7", tries = 2000)
  void anyTextEqualsItselfWithMoreSpace(@ForAll long seed) {
    List<String> pieces =
        List.of(
            "(",
            ")",
            "[",
            "]",
            "::",
            "cast",
            "as",
            "a",
            "'x'",
            "1",
            "1e9999999999",
            "-",
            ".",
            ",",
            "/",
            "not",
            "int",
            "now",
            ";",
            "array",
            "select",
            "from",
            "join",
            "using",
            "with",
            "union",
            "case",
            "end",
            "on",
            "*",
            "t");
    String text =
        new Random(seed)
            .ints(12, 0, pieces.size())
            .mapToObj(pieces::get)
            .collect(Collectors.joining(" "));
    assertThat(checksDiffer(text, " " + text + " ")).isFalse();
    for (String start : List.of("(select ", "(select a from ", "(with ")) {
      assertThat(checksDiffer(start + text, " " + start + text)).isFalse();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '^',
      textBlock =
          """
      a > b       ^ b > a       ^ true
      a > b       ^ a > b       ^ false
      a(a) > 0    ^ a(b) > 0    ^ true
      (c).a > a   ^ (c).a > b   ^ true
      """)
  void aSwapOfNamesReachesColumnsButNoFunctionOrField(String before, String after, boolean same) {
    Diff diff =
        diff(
            table("t #1", "a int #1", "b int #2", "c int #3").constraint(Constraint.check(before)),
            table("t #1", "b int #1", "a int #2", "c int #3").constraint(Constraint.check(after)));
    assertThat(facts(diff).contains("constraint_added t")).isEqualTo(!same);
  }
}
