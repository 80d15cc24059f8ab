package io.schemadrift.diff.sql;

import static io.schemadrift.diff.Sketch.column;
import static io.schemadrift.diff.Sketch.facts;
import static io.schemadrift.diff.Sketch.table;
import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.diff.Differ;
import io.schemadrift.model.Column;
import io.schemadrift.model.Generation;
import io.schemadrift.model.Table;
import java.util.function.Function;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValueSourcesTest {
  /** Reads {@code KIND}, {@code KIND:expression} or {@code none}, and a default after {@code =}. */
  private static Table holding(String engine, String sketch) {
    String[] parts = sketch.split("=", -1);
    String[] generation = parts[0].split(":", -1);
    Column.Builder column = column("c int");
    if (parts.length > 1) {
      column.defaultValue(parts[1]);
    }
    if (generation.length > 1) {
      column.generation(Generation.of(Generation.Kind.valueOf(generation[0]), generation[1]));
    } else if (!parts[0].equals("none")) {
      column.generation(Generation.of(Generation.Kind.valueOf(parts[0])));
    }
    return table("t").engine(engine).column(column.build()).build();
  }

  @ParameterizedTest
  @CsvSource({
    "STORED:a + 1, STORED:(a + 1), '', ''",
    "STORED:a + 1, STORED:a + 2, generation, ''",
    "STORED:a + 1, VIRTUAL:a + 1, generation, ''",
    "STORED, VIRTUAL:a + 1, '', ''",
    "STORED, IDENTITY_ALWAYS, generation, generation",
    "IDENTITY_ALWAYS, STORED, generation, generation",
    "IDENTITY_ALWAYS, IDENTITY_BY_DEFAULT, generation, ''",
    "none, ON_UPDATE:now(), generation, ''",
    "none=0, ON_UPDATE:now()=1, generation default, default",
    "SERIAL=next(), IDENTITY_BY_DEFAULT, generation, ''",
    "SERIAL=next(), none, default, default",
    "none, SERIAL=next(), default, default",
    "SERIAL=next(), ON_UPDATE:now(), generation, default",
    "IDENTITY_BY_DEFAULT=1, IDENTITY_BY_DEFAULT=2, default, default",
    "none=true, none=1, '', ''",
    "none=false, none=0, '', ''",
    "none=true, none=false, default, default"
  })
  void eachAspectIsComparedAsFarAsBothEnginesMeanOneThing(
      String before, String after, String inOneEngine, String betweenEngines) {
    Function<String, String> changed =
        engine ->
            String.join(
                " ",
                facts(Differ.standard().diff(holding("a", before), holding(engine, after))).stream()
                    .map(fact -> fact.split("_", -1)[1])
                    .toList());
    assertThat(changed.apply("a")).isEqualTo(inOneEngine);
    assertThat(changed.apply("b")).isEqualTo(betweenEngines);
  }
}
