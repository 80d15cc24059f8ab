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
  private static boolean checksDiffer(String before, String after) {
    return !diff(
            table("t", "a int", "b int", "c int").constraint(Constraint.check(before)),
            table("t", "a int", "b int", "c int").constraint(Constraint.check(after)))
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
      lower(a) = 'x'                 ^ pg_catalog.lower((a)::text) = 'x'::text
      a < now()                      ^ a < CURRENT_TIMESTAMP
      a = 'ö'                        ^ a = U&'\\00f6'
      mod(a, 2) > 0 and at > 0       ^ ((mod(a, 2) > 0) AND (at > 0))
      a > TIMESTAMP '2020-01-01 00:00:00' ^ a > '2020-01-01'::date
      a > '2020-01-01 00:00:00'::timestamp ^ a > DATE '2020-01-01'
      a > TIMESTAMP WITH TIME ZONE '2020-01-01 10:00:00+00' ^ a > '2020-01-01 10:00:00+00'::timestamptz
      a < nextval('s'::regclass)     ^ a < nextval('app.s'::regclass)
      coalesce(a, b) > 0             ^ coalesce((a)::bigint, b) > 0
      a = 'abc'                      ^ a = 'abc'::varchar(3)
      a::numeric(8,2) > 0            ^ CAST(a AS DECIMAL(8, 2)) > 0
      a * b * c > 0                  ^ (a * b) * c > 0
      a = 1 and -1 < b               ^ a = 1 and '-1'::integer < b
      a / 2.0 > 1                    ^ a / 2::numeric > 1
      a -> 'k' = b                   ^ (a -> 'k'::text) = b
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
      """)
  void aDifferenceInMeaningIsOne(String before, String after) {
    assertThat(checksDiffer(before, after)).isTrue();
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
            "array");
    String text =
        new Random(seed)
            .ints(12, 0, pieces.size())
            .mapToObj(pieces::get)
            .collect(Collectors.joining(" "));
    assertThat(checksDiffer(text, " " + text + " ")).isFalse();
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
