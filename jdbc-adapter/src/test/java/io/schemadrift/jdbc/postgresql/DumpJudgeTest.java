package io.schemadrift.jdbc.postgresql;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Differ;
import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.jdbc.fixtures.NeedsServer;
import io.schemadrift.jdbc.fixtures.PostgresServer;
import io.schemadrift.jdbc.fixtures.TestDatabase;
import io.schemadrift.json.SchemaJson;
import io.schemadrift.model.ObjectKind;
import io.schemadrift.model.Snapshot;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Lets pg_dump judge: after each random step, the diff is empty exactly if the dump is the same.
 */
@NeedsServer(PostgresServer.URL)
class DumpJudgeTest {
  private static final int STEPS = 1000;
  private static final long SEED = Long.getLong("schemadrift.seed", 1);
  private static final Pattern CHOICE = Pattern.compile("\\{([^}]*)}");
  private static final Pattern NAME = Pattern.compile("\\$([a-z])");
  private static final Differ DIFFER = Differ.builder().compareNames().build();
  private static final PostgresTools TOOLS = new PostgresTools(PostgresServer.URL);

  private final Random random = new Random(SEED);

  @Test
  @Tag("slow")
  void theDiffIsEmptyExactlyWhenTheDumpIsUnchanged(@TempDir Path folder) throws Exception {
    List<String> templates =
        Files.readAllLines(Path.of(getClass().getResource("/dump-judge.sql").toURI())).stream()
            .filter(line -> !line.startsWith("--"))
            .toList();
    List<String> disagreements = new ArrayList<>();
    Set<ObjectKind> changedKinds = EnumSet.noneOf(ObjectKind.class);
    int unchanged = 0;
    try (TestDatabase database =
        PostgresServer.newDatabase().run("CREATE SCHEMA lib", "SET search_path = public, lib")) {
      Snapshot before = snapshot(database);
      List<String> dumpBefore = dump(database);
      for (int step = 0; step < STEPS; step++) {
        String sql = runOneOf(templates, database);
        Snapshot after = snapshot(database);
        List<String> dumpAfter = dump(database);
        Diff diff = DIFFER.diff(before, after);
        boolean onlyRenames = sql.matches("ALTER .* (RENAME TO|RENAME c. TO|SET SCHEMA) \\w+");
        if (diff.isEmpty() != dumpBefore.equals(dumpAfter)
            || (onlyRenames && diff.changes().size() > 1)) {
          disagreements.add("step %d, %s: %s".formatted(step, sql, diff.changes()));
        }
        assertThat(SchemaJson.readDiff(SchemaJson.write(diff))).isEqualTo(diff);
        diff.changes().stream()
            .filter(change -> change.type() == ChangeType.OBJECT_CHANGED)
            .map(Change::object)
            .forEach(object -> changedKinds.add(object.orElseThrow().kind()));
        unchanged += diff.isEmpty() ? 1 : 0;
        before = after;
        dumpBefore = dumpAfter;
      }
      System.out.printf(
          "%d steps, %d without drift, %d disagreements%n", STEPS, unchanged, disagreements.size());
      assertThat(disagreements).isEmpty();
      assertThat(changedKinds).containsExactly(ObjectKind.values());
      assertThat(unchanged).isBetween(STEPS / 20, STEPS / 2);
      assertThat(SchemaJson.readSnapshot(SchemaJson.write(before))).isEqualTo(before);
      assertThat(DIFFER.diff(before, restored(database, folder)).changes()).isEmpty();
    }
  }

  private static Snapshot restored(TestDatabase database, Path folder) throws Exception {
    try (TestDatabase copy = PostgresServer.newDatabase()) {
      // A dump does not keep an extension's version.
      String dump = folder.resolve("dump").toString();
      TOOLS.run("pg_dump", database, "--format=custom", "--file=" + dump);
      TOOLS.run("pg_restore", copy, "--exit-on-error", dump);
      return JdbcSource.builder(copy.connection()).readGrants().build().snapshot();
    }
  }

  private String runOneOf(List<String> templates, TestDatabase database) {
    while (true) {
      String chosen =
          CHOICE
              .matcher(pick(templates))
              .replaceAll(
                  choice ->
                      Matcher.quoteReplacement(pick(List.of(choice.group(1).split("\\|", -1)))));
      String sql = NAME.matcher(chosen).replaceAll(name -> name.group(1) + (1 + random.nextInt(3)));
      try {
        database.run(sql);
        return sql;
      } catch (SQLException refused) {
        assertThat(refused.getSQLState()).as("%s: %s", sql, refused).isNotEqualTo("42601");
      }
    }
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static Snapshot snapshot(TestDatabase database) {
    return JdbcSource.builder(database.connection()).readGrants().build().snapshot();
  }

  /**
   * The dump's statements, sorted, without what docs/reference/objects.md calls no drift: comments
   * and white space in a body. A dump leaves out an extension's version, so that is added.
   */
  private static List<String> dump(TestDatabase database) throws Exception {
    String script =
        TOOLS
            .run("pg_dump", database, "--schema-only")
            .replaceAll("(?m)^(--|\\\\).*$", "")
            .replace("/*note*/", "");
    String versions =
        database.value("SELECT array_agg(extversion ORDER BY extname)::text FROM pg_extension");
    return Stream.concat(Stream.of(script.split(";\n", -1)), Stream.of(versions))
        .map(sql -> sql.replaceAll("\\s+", " ").strip())
        .sorted()
        .toList();
  }
}
