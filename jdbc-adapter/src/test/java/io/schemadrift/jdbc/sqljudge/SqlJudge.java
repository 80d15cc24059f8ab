package io.schemadrift.jdbc.sqljudge;

import io.schemadrift.diff.Differ;
import io.schemadrift.jdbc.fixtures.TestDatabase;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;

/** Creates views and checks with their mutants, and asks the engine what each does to rows. */
final class SqlJudge {
  private static final int TRIES_FOR_EACH_ORIGINAL = 14;

  /** A view, or a table with a check, and the rows that it returns or accepts. */
  record Subject(String name, boolean isView, String sql, List<String> rows) {}

  /** Two subjects that the differ is to see as one object, before and after. */
  record Edit(Subject before, Subject after) {
    boolean changesRows() {
      return !before.rows().equals(after.rows());
    }

    @Override
    public String toString() {
      return "\n" + before.sql() + "\n" + after.sql() + "\n";
    }
  }

  private final TestDatabase database;
  private final Engine engine;
  private int subjects;

  SqlJudge(TestDatabase database, Engine engine) throws SQLException {
    this.database = database;
    this.engine = engine;
    List<String> rows = new ArrayList<>(engine.rows());
    for (String table : engine.tables()) {
      database.run(
          "CREATE TABLE " + table + " (" + engine.columnDefinitions() + ")",
          "INSERT INTO " + table + " VALUES (" + String.join("), (", rows) + ")");
      rows.remove(0);
    }
  }

  /** So many mutants that the engine accepts. One in three is a check. */
  List<Edit> mutate(int count, Random random) {
    List<Edit> edits = new ArrayList<>();
    while (edits.size() < count) {
      boolean isView = random.nextInt(3) > 0;
      RandomSql sql = isView ? RandomSql.view(engine, random) : RandomSql.check(engine, random);
      Optional<Subject> original = create(isView, sql.text());
      Set<String> tried = new HashSet<>();
      for (int i = 0;
          original.isPresent() && i < TRIES_FOR_EACH_ORIGINAL && edits.size() < count;
          i++) {
        String mutant = sql.mutant();
        if (tried.add(mutant)) {
          create(isView, mutant).ifPresent(after -> edits.add(new Edit(original.get(), after)));
        }
      }
      if (subjects > 20 * count) {
        throw new AssertionError("The engine refuses nearly everything, such as " + sql.text());
      }
    }
    return edits;
  }

  /** Creates each subject again from the engine's own text for it, as restoring a dump does. */
  List<Edit> restore(List<Subject> originals, Snapshot snapshot) {
    Map<String, Table> tables = byName(snapshot);
    List<Edit> edits = new ArrayList<>();
    for (Subject original : originals) {
      Table table = tables.get(original.name());
      Optional<String> text =
          original.isView()
              ? table.viewDefinition().value()
              : table.constraints().get(0).expression();
      Subject dumped =
          new Subject(original.name(), original.isView(), text.orElseThrow(), original.rows());
      create(original.isView(), dumped.sql()).ifPresent(copy -> edits.add(new Edit(dumped, copy)));
    }
    return edits;
  }

  /**
   * The edits that the differ reports. Only the SQL text differs between its two snapshots, so no
   * change of a column's type can stand in for it.
   */
  static List<Edit> reported(List<Edit> edits, Snapshot after) {
    Map<String, Table> tables = byName(after);
    Map<String, Table> earlier = new HashMap<>(tables);
    for (Edit edit : edits) {
      Table was = tables.get(edit.before().name());
      Table.Builder is = tables.get(edit.after().name()).toBuilder();
      earlier.put(
          edit.after().name(),
          (edit.before().isView()
                  ? is.viewDefinition(was.viewDefinition())
                  : is.constraints(was.constraints()))
              .build());
    }
    Set<String> changed =
        Differ.standard()
            .diff(after.toBuilder().tables(earlier.values()).build(), after)
            .changes()
            .stream()
            .map(change -> key(change.table().orElseThrow()))
            .collect(Collectors.toSet());
    return edits.stream().filter(edit -> changed.contains(edit.after().name())).toList();
  }

  private static Map<String, Table> byName(Snapshot snapshot) {
    return snapshot.tables().stream()
        .collect(Collectors.toMap(table -> key(table.name()), table -> table));
  }

  private static String key(TableName name) {
    return name.table().matches("(?i)m\\d+")
        ? name.table().toLowerCase(Locale.ROOT)
        : name.toString();
  }

  /** Empty if the engine refuses the SQL, or cannot select from the view. */
  private Optional<Subject> create(boolean isView, String sql) {
    String name = "m" + subjects++;
    try {
      database.run(
          isView
              ? "CREATE VIEW " + name + " AS " + sql
              : "CREATE TABLE "
                  + name
                  + " ("
                  + engine.columnDefinitions()
                  + ", CHECK ("
                  + sql
                  + "))");
      return Optional.of(
          new Subject(name, isView, sql, isView ? returnedBy(name) : acceptedBy(name)));
    } catch (SQLException refused) {
      return Optional.empty();
    }
  }

  private List<String> returnedBy(String view) throws SQLException {
    List<String> values = new ArrayList<>();
    try (Statement statement = database.connection().createStatement();
        ResultSet rows = statement.executeQuery("SELECT * FROM " + view)) {
      while (rows.next()) {
        values.add(String.valueOf(rows.getString(1)));
      }
    }
    values.sort(null);
    return values;
  }

  private List<String> acceptedBy(String table) {
    return engine.rows().stream().filter(row -> accepts(table, row)).toList();
  }

  private boolean accepts(String table, String row) {
    try {
      database.run("INSERT INTO " + table + " VALUES (" + row + ")");
      return true;
    } catch (SQLException refused) {
      return false;
    }
  }
}
