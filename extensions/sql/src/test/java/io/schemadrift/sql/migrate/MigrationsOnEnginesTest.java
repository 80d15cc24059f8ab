package io.schemadrift.sql.migrate;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.model.Snapshot;
import io.schemadrift.sql.Migrations;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Runs the stories of {@code migrations.txt}, which describes its format, on real engines. */
class MigrationsOnEnginesTest {
  private static final String TABLES =
      "CREATE TABLE t (id INT, a INT, b INT); CREATE TABLE u (id INT, a INT)";

  @TestFactory
  List<DynamicTest> stories() throws IOException {
    List<DynamicTest> tests = new ArrayList<>();
    try (InputStream file = getClass().getResourceAsStream("/migrations.txt")) {
      String[] stories =
          new String(file.readAllBytes(), StandardCharsets.UTF_8).split("(?m)^== ", -1);
      for (String story : List.of(stories).subList(1, stories.length)) {
        List<String> lines = story.strip().lines().toList();
        String[] head = lines.get(0).split("\\|", -1);
        List<String> expected =
            Stream.of(head[2].split(",", -1)).map(String::strip).filter(s -> !s.isEmpty()).toList();
        for (Database.Kind kind : Database.Kind.values()) {
          if (head[1].contains("ALL") || head[1].contains(kind.name())) {
            tests.add(
                DynamicTest.dynamicTest(
                    kind + ": " + head[0],
                    () -> play(kind, lines.subList(1, lines.size()), expected)));
          }
        }
      }
    }
    assertThat(tests).isNotEmpty();
    return tests;
  }

  private static void play(Database.Kind kind, List<String> lines, List<String> expected)
      throws SQLException {
    try (Database database = new Database(kind)) {
      List<String> all = new ArrayList<>(List.of(TABLES));
      List<String> between = new ArrayList<>();
      Snapshot before = database.run(TABLES).snapshot();
      for (String line : lines) {
        String script = line.replaceFirst("^(old|future): ", "").replace("\\n", "\n");
        all.add(script);
        if (line.startsWith("old: ")) {
          before = database.run(script).snapshot();
        } else if (!line.startsWith("future: ")) {
          database.run(script);
          between.add(script);
        }
      }
      Snapshot after = database.snapshot();
      for (List<String> scripts : List.of(between, all)) {
        assertThat(Told.renames(Migrations.of(scripts.toArray(String[]::new)), before, after))
            .as("given %s", scripts)
            .containsExactlyInAnyOrderElementsOf(expected);
      }
    }
  }
}
