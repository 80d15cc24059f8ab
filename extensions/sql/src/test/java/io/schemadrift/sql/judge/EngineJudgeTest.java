package io.schemadrift.sql.judge;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The statements that are called breaking are those that the engine refuses to prepare. */
@Tag("slow")
class EngineJudgeTest {
  @ParameterizedTest
  @EnumSource
  void agreesOnWrittenStatements(Engine engine) throws Exception {
    try (Connection connection = engine.connect()) {
      Court court = new Court(engine, connection, Court.statementsIn("shop.sql"));
      List<String> statements = new ArrayList<>(Court.statementsIn("common.sql"));
      statements.replaceAll(sql -> sql.replace("public.", engine.schema() + "."));
      if (engine == Engine.SQLITE) {
        statements.removeIf(sql -> court.refusal(sql).isPresent());
      } else {
        statements.addAll(Court.statementsIn(engine.name().toLowerCase(Locale.ROOT) + ".sql"));
        assertThat(statements)
            .hasSizeGreaterThanOrEqualTo(300)
            .allSatisfy(sql -> assertThat(court.refusal(sql)).isEmpty());
      }
      assertAgrees(court, statements, engine + ", written");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "DUCKDB"})
  void agreesOnRandomNestedQueries(Engine engine) throws Exception {
    try (Connection connection = engine.connect()) {
      Court court = new Court(engine, connection, Court.statementsIn("shop.sql"));
      RandomQueries queries = new RandomQueries(court.snapshot(), 1);
      List<String> statements =
          Stream.generate(queries::next)
              .limit(20_000)
              .filter(sql -> court.refusal(sql).isEmpty())
              .distinct()
              .limit(300)
              .toList();
      assertThat(statements).hasSize(300);
      assertAgrees(court, statements, engine + ", random");
    }
  }

  private static void assertAgrees(Court court, List<String> statements, String title)
      throws SQLException {
    assertThat(court.consumers(statements).unresolved()).isEmpty();
    Court.Score score = court.judge(statements);
    System.out.println(title + ": " + score);

    assertThat(score.precision())
        .as(() -> String.join("\n", score.falseAlarms()))
        .isGreaterThanOrEqualTo(0.99);
    assertThat(score.recall())
        .as(() -> String.join("\n", score.misses()))
        .isGreaterThanOrEqualTo(0.99);
  }
}
