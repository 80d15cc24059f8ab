package io.schemadrift.sql.migrate;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.model.Snapshot;
import io.schemadrift.sql.Migrations;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Random scripts reuse a few names, and each column holds a value of its own. Where the engine has
 * those values afterwards tells what was renamed.
 */
class RandomMigrationsTest {
  private static final int HISTORIES = 10;
  private static final int SCRIPTS = 12;
  private static final List<String> NAMES = List.of("a", "b", "c", "d", "e", "f", "g", "h");

  private record State(Snapshot snapshot, String table, Map<Integer, String> columnsByValue) {}

  @ParameterizedTest
  @EnumSource(Database.Kind.class)
  void theDataIsWhereTheRenamesSay(Database.Kind kind) throws SQLException {
    int pairs = 0;
    int rightAlone = 0;
    int rightAmongOthers = 0;
    for (int seed = 0; seed < HISTORIES; seed++) {
      try (Database database = new Database(kind)) {
        History history = new History(database, new Random(31L * seed + kind.name().hashCode()));
        for (int i = 0; i < SCRIPTS; i++) {
          history.next();
        }
        Migrations all = Migrations.of(history.scripts.toArray(String[]::new));
        for (int from = 0; from < SCRIPTS; from++) {
          for (int to = from; to <= Math.min(from + 4, SCRIPTS); to++) {
            State before = history.states.get(from);
            State after = history.states.get(to);
            String[] between = history.scripts.subList(from + 1, to + 1).toArray(String[]::new);
            List<String> truth = renames(before, after);
            List<String> alone =
                Told.renames(Migrations.of(between), before.snapshot(), after.snapshot());
            List<String> amongOthers = Told.renames(all, before.snapshot(), after.snapshot());
            pairs++;
            rightAlone += same(alone, truth) ? 1 : 0;
            rightAmongOthers += same(amongOthers, truth) ? 1 : 0;
            assertThat(truth).as("%s", List.of(between)).containsAll(alone);
            assertThat(truth)
                .as("%d to %d of %s", from, to, history.scripts)
                .containsAll(amongOthers);
          }
        }
      }
    }
    System.out.printf(
        "%s: of %d pairs of snapshots, %d right by their own scripts, %d by all%n",
        kind, pairs, rightAlone, rightAmongOthers);
    assertThat(rightAlone).isGreaterThan(pairs * 97 / 100);
    assertThat(rightAmongOthers).isGreaterThan(pairs * 95 / 100);
  }

  private static boolean same(List<String> told, List<String> truth) {
    return told.size() == truth.size() && told.containsAll(truth);
  }

  private static List<String> renames(State before, State after) {
    List<String> renames = new ArrayList<>();
    if (!before.table().equals(after.table())) {
      renames.add(before.table() + ">" + after.table());
    }
    before
        .columnsByValue()
        .forEach(
            (value, was) -> {
              String is = after.columnsByValue().getOrDefault(value, was);
              if (!is.equals(was)) {
                renames.add(after.table() + "." + was + ">" + is);
              }
            });
    return renames;
  }

  private static final class History {
    final List<String> scripts = new ArrayList<>();
    final List<State> states = new ArrayList<>();
    private final List<String> columns = new ArrayList<>(NAMES.subList(0, 3));
    private final Database database;
    private final Random random;
    private String table = "t0";
    private int lastValue = 3;

    History(Database database, Random random) throws SQLException {
      this.database = database;
      this.random = random;
      run("CREATE TABLE t0 (a INT, b INT, c INT); INSERT INTO t0 VALUES (1, 2, 3)");
    }

    void next() throws SQLException {
      run(random.nextBoolean() ? edit() : edit() + ";\n" + edit());
    }

    private String edit() {
      String alter = "ALTER TABLE " + table + " ";
      String one = pick(columns);
      String other = pick(columns.stream().filter(name -> !name.equals(one)).toList());
      String free = pick(NAMES.stream().filter(name -> !columns.contains(name)).toList());
      int choice = random.nextInt(10);
      if (choice < 2 && columns.size() < NAMES.size() - 2) {
        columns.add(free);
        return alter + "ADD COLUMN " + free + " INT DEFAULT " + ++lastValue;
      } else if (choice == 2 && columns.size() > 2) {
        columns.remove(one);
        return alter + "DROP COLUMN " + one;
      } else if (choice == 3) {
        table = pick(Stream.of("t0", "t1", "t2").filter(name -> !name.equals(table)).toList());
        return alter + "RENAME TO " + table;
      } else if (choice == 4) {
        return String.join("; ", rename(one, "tmp"), rename(other, one), rename("tmp", other));
      } else if (choice == 5) {
        String values = String.join(", ", columns);

        return "CREATE TABLE fresh (%s INT); INSERT INTO fresh SELECT %s FROM %s; DROP TABLE %3$s; ALTER TABLE fresh RENAME TO %3$s"
            .formatted(String.join(" INT, ", columns), values, table);
      }
      return rename(one, free);
    }

    private String rename(String from, String to) {
      columns.set(columns.indexOf(from), to);
      return "ALTER TABLE " + table + " RENAME COLUMN " + from + " TO " + to;
    }

    private String pick(List<String> names) {
      return names.get(random.nextInt(names.size()));
    }

    private void run(String script) throws SQLException {
      scripts.add(script);
      Map<Integer, String> byValue = new HashMap<>();
      try (Statement statement = database.run(script).connection().createStatement();
          ResultSet row = statement.executeQuery("SELECT * FROM " + table)) {
        row.next();
        for (int i = 1; i <= columns.size(); i++) {
          byValue.put(row.getInt(i), row.getMetaData().getColumnName(i).toLowerCase(Locale.ROOT));
        }
      }
      states.add(new State(database.snapshot(), table, byValue));
    }
  }
}
