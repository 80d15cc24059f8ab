package io.schemadrift.sql.parse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.schemadrift.consumers.Affected;
import io.schemadrift.consumers.Consumers;
import io.schemadrift.consumers.Unresolved;
import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Differ;
import io.schemadrift.diff.Impact;
import io.schemadrift.model.Column;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.sql.SqlConsumers;
import io.schemadrift.sql.text.Dialect;
import io.schemadrift.sql.text.Script;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LimitedParserTest {
  private static final Snapshot SCHEMA = Snapshot.of(table("a"));

  private static Table table(String column) {
    return Table.builder(TableName.of("s", "t"))
        .column(Column.of(column, DataType.parse("int")))
        .build();
  }

  private static List<String> causes(String sql) {
    return SqlConsumers.builder(SCHEMA).statement("q", sql).build().unresolved().stream()
        .map(Unresolved::cause)
        .toList();
  }

  @Test
  void aLongStatementIsRefused() {
    assertThat(causes("SELECT a" + ", a".repeat(400_000) + " FROM t"))
        .containsExactly("it is longer than 1000000 characters");
    assertThat(causes("SELECT a FROM t;".repeat(200_000)))
        .containsExactly("its text is longer than 2000000 characters");
  }

  @Test
  void aDeepStatementIsRefused() {
    assertThat(causes("SELECT " + "(".repeat(101) + "a" + ")".repeat(101) + " FROM t"))
        .containsExactly("its brackets are more than 100 deep");
    assertThat(causes("SELECT " + "CASE WHEN a THEN ".repeat(20_000) + "a" + " END".repeat(20_000)))
        .hasSize(1);
  }

  @Test
  void aLongChainIsNotDeep() {
    assertThat(causes("SELECT a FROM t WHERE a = 0" + " OR a = 1".repeat(10_000))).isEmpty();
    assertThat(causes("SELECT a FROM t" + " UNION SELECT a FROM t".repeat(2_000))).isEmpty();
    assertThat(causes("SELECT a FROM (".repeat(90) + "SELECT a FROM t" + ") x".repeat(90)))
        .isEmpty();
  }

  @Test
  void starsOfStarsDoNotFillTheHeap() {
    String ctes =
        IntStream.range(0, 60)
            .mapToObj(i -> ", c%d AS (SELECT *, * FROM c%d)".formatted(i + 1, i))
            .collect(Collectors.joining());
    assertThat(causes("WITH c0 AS (SELECT a FROM t)" + ctes + " SELECT 1 FROM c60"))
        .containsExactly("a query in it has more than 20000 columns");
  }

  @Test
  void theParserStopsWhenItsTimeIsUp() {
    Script script = new Script("SELECT a" + " + a".repeat(100_000) + " FROM t", Dialect.of(SCHEMA));
    MaskedText text = new MaskedText(script, script.statements().get(0));

    assertThatThrownBy(() -> LimitedParser.parse(text, Duration.ZERO))
        .isInstanceOf(Unparsed.class)
        .hasMessageContaining("seconds to parse");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "returns",
        "statement",
        "file",
        "key",
        "interval",
        "start",
        "top",
        "low",
        "high",
        "sample",
        "output",
        "settings",
        "errors",
        "prior",
        "year",
        "value",
        "user",
        "größe"
      })
  void aWordThatOnlyTheParserReservesIsAName(String word) {
    Snapshot before = Snapshot.of(table(word));
    Diff diff = Differ.standard().diff(before, SCHEMA);
    for (String sql :
        List.of(
            "SELECT @ FROM t",
            "SELECT max(@) AS @ FROM t",
            "SELECT 1 FROM t WHERE @ = 1",
            "INSERT INTO t (@) VALUES (1)")) {
      Consumers consumers =
          SqlConsumers.builder(before).statement("q", sql.replace("@", word)).build();
      assertThat(consumers.unresolved()).isEmpty();
      assertThat(consumers.affectedBy(diff))
          .map(Affected::impact)
          .as(sql)
          .containsExactly(Impact.BREAKING);
    }
  }
}
