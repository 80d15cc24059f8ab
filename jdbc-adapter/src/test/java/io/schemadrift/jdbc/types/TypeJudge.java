package io.schemadrift.jdbc.types;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.diff.Audience;
import io.schemadrift.diff.Differ;
import io.schemadrift.diff.Impact;
import io.schemadrift.jdbc.fixtures.TestDatabase;
import io.schemadrift.jdbc.types.EdgeValues.ColumnType;
import io.schemadrift.json.SchemaJson;
import io.schemadrift.model.Column;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TypeFact;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Lets an engine judge the verdicts for writers. One table has a column of every type, and each
 * type's edge values are inserted into the other columns. Safe means that all were accepted and
 * read back equal, and breaking means that one was not.
 */
abstract class TypeJudge {
  private static final long SEED = 14;
  private static final int SAMPLE = 200;
  private static final String TYPE_FACTS =
      Stream.of(TypeFact.values())
          .map(fact -> fact.name().toLowerCase(Locale.ROOT))
          .collect(Collectors.joining("|", ", \"facts\": \\{\"(", ")\"[^}]*}"));

  private final Map<String, Reading> originals = new HashMap<>();
  private List<ColumnType> types;
  private Table table;
  private Connection connection;
  private int rows;

  abstract TestDatabase newDatabase() throws SQLException;

  abstract EdgeValues edgeValues() throws Exception;

  /**
   * Whether the change is breaking even if the engine keeps every value. docs/reference/types.md
   * lists these.
   */
  boolean breaksByDeclaration(DataType before, DataType after) {
    return false;
  }

  @Test
  void agreesOnASampleOfThePairs() throws Exception {
    assertThat(disagreements(SAMPLE)).isEmpty();
  }

  @Test
  @Tag("slow")
  void agreesOnEveryPair() throws Exception {
    assertThat(disagreements(Integer.MAX_VALUE)).isEmpty();
  }

  @Test
  void aFileWithoutFactsShowsNoChange() throws Exception {
    EdgeValues edges = edgeValues();
    types = edges.types();
    try (TestDatabase database = newDatabase().run(edges.setUp()).run(createTable())) {
      Snapshot now = database.snapshot();
      String json = SchemaJson.write(now);
      Snapshot older = SchemaJson.readSnapshot(json.replaceAll(TYPE_FACTS, ""));

      assertThat(SchemaJson.readSnapshot(json)).isEqualTo(now).isNotEqualTo(older);
      assertThat(Differ.standard().diff(older, now).changes()).isEmpty();
      assertThat(older.table("all_types").fingerprint())
          .isEqualTo(now.table("all_types").fingerprint());
    }
  }

  private List<String> disagreements(int mostPairs) throws Exception {
    EdgeValues edges = edgeValues();
    types = edges.types();
    List<String> disagreements = new ArrayList<>();
    try (TestDatabase database = newDatabase().run(edges.setUp()).run(createTable())) {
      connection = database.connection();
      table = database.snapshot().table("all_types");
      for (Pair pair : pairs(mostPairs)) {
        disagreement(pair.from(), pair.to()).ifPresent(disagreements::add);
      }
    }
    Collections.sort(disagreements);
    return disagreements;
  }

  private String createTable() {
    StringJoiner columns = new StringJoiner(", ", "CREATE TABLE all_types (", ")");
    for (int i = 0; i < types.size(); i++) {
      columns.add("c" + i + " " + types.get(i).sql());
    }
    return columns.add("id INT PRIMARY KEY").toString();
  }

  private List<Pair> pairs(int most) {
    List<Pair> pairs = new ArrayList<>();
    for (int from = 0; from < types.size(); from++) {
      for (int to = 0; to < types.size(); to++) {
        if (from != to) {
          pairs.add(new Pair(from, to));
        }
      }
    }
    Collections.shuffle(pairs, new Random(SEED));
    return pairs.subList(0, Math.min(most, pairs.size()));
  }

  private Optional<String> disagreement(int from, int to) throws SQLException {
    Impact verdict = Differ.standard().diff(holding(from), holding(to)).impactOn(Audience.WRITERS);
    Optional<String> lost = firstLost(from, to);
    String pair = types.get(from).sql() + " to " + types.get(to).sql();
    if (verdict == Impact.SAFE) {
      return lost.map(value -> pair + " is called safe, but " + value);
    }
    return verdict == Impact.BREAKING
            && lost.isEmpty()
            && !breaksByDeclaration(type(from), type(to))
        ? Optional.of(pair + " is called breaking, but keeps every value")
        : Optional.empty();
  }

  private DataType type(int column) {
    return table.columns().get(column).type();
  }

  private Table holding(int column) {
    return Table.builder(table.name())
        .engine(table.engine().orElseThrow())
        .column(Column.of("c", type(column)))
        .build();
  }

  private Optional<String> firstLost(int from, int to) throws SQLException {

    for (String value : types.get(from).values()) {
      Reading original = original(from, value);
      try {
        insert(to, value);
      } catch (SQLException refusal) {
        return Optional.of(value + " is refused");
      }
      Reading stored = lastRow(to);
      if (!stored.keeps(original)) {
        return Optional.of("%s reads back as %.80s".formatted(value, stored));
      }
    }
    return Optional.empty();
  }

  /** What the value's own column gives back. */
  private Reading original(int column, String value) throws SQLException {
    String key = column + " " + value;
    if (!originals.containsKey(key)) {
      insert(column, value);
      originals.put(key, lastRow(column));
    }
    return originals.get(key);
  }

  private void insert(int column, String value) throws SQLException {
    TestDatabase.run(
        connection,
        "INSERT INTO all_types (id, c%d) VALUES (%d, %s)".formatted(column, ++rows, value));
  }

  private Reading lastRow(int column) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet row =
            statement.executeQuery(
                "SELECT c%d FROM all_types WHERE id = %d".formatted(column, rows))) {
      row.next();
      return Reading.of(row, 1);
    } catch (SQLException | RuntimeException e) {
      throw new SQLException("Cannot read the " + types.get(column).sql() + " of row " + rows, e);
    }
  }

  private record Pair(int from, int to) {}
}
