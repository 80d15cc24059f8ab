package io.schemadrift.sql.judge;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.schemadrift.consumers.Affected;
import io.schemadrift.consumers.Consumers;
import io.schemadrift.diff.Differ;
import io.schemadrift.diff.Impact;
import io.schemadrift.model.Column;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.sql.SqlConsumers;
import java.io.IOException;
import java.io.InputStream;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Drops, renames and adds each column in turn, and holds each verdict to the engine's. */
final class Court {
  /** What came of it. */
  record Score(int statements, int agreed, List<String> falseAlarms, List<String> misses) {
    double precision() {
      return agreed / (double) (agreed + falseAlarms.size());
    }

    double recall() {
      return agreed / (double) (agreed + misses.size());
    }

    @Override
    public String toString() {
      return "%d statements, %d refusals, precision %.4f, recall %.4f"
          .formatted(statements, agreed + misses.size(), precision(), recall());
    }
  }

  private final Engine engine;
  private final Connection connection;
  private final Map<String, String> creations = new LinkedHashMap<>();
  private final Snapshot before;

  Court(Engine engine, Connection connection, List<String> schema) throws SQLException {
    this.engine = engine;
    this.connection = connection;
    for (String creation : schema) {
      creations.put(creation.split("[\\s(]+", -1)[2], creation);
      Engine.run(connection, creation);
    }
    before = engine.snapshot(connection);
  }

  /** The statements of a resource, of which each ends a line with its semicolon. */
  static List<String> statementsIn(String resource) throws IOException {
    try (InputStream in = Court.class.getResourceAsStream("/judge/" + resource)) {
      String text = new String(in.readAllBytes(), UTF_8);
      return Stream.of(text.replaceAll("(?m)^--.*", "").split(";\n")).map(String::strip).toList();
    }
  }

  Snapshot snapshot() {
    return before;
  }

  Optional<String> refusal(String sql) {
    return engine.refusal(connection, sql);
  }

  Consumers consumers(List<String> statements) {
    SqlConsumers.Builder builder = SqlConsumers.builder(before);
    statements.stream().distinct().forEach(sql -> builder.statement(sql, sql));
    return builder.build();
  }

  /** Judges statements that the engine takes as the schema is. */
  Score judge(List<String> statements) throws SQLException {
    Consumers consumers = consumers(statements);
    int agreed = 0;
    List<String> falseAlarms = new ArrayList<>();
    List<String> misses = new ArrayList<>();
    for (Table table : before.tables()) {
      String name = table.name().table();
      for (String alteration : alterations(table)) {
        String ddl = "ALTER TABLE " + name + " " + alteration;
        // Ids differ from the first snapshot's once a table was made again.
        Snapshot current = engine.snapshot(connection);
        Engine.run(connection, ddl);
        Map<String, Affected> breaking =
            consumers
                .affectedBy(Differ.standard().diff(current, engine.snapshot(connection)))
                .stream()
                .filter(affected -> affected.impact() == Impact.BREAKING)
                .collect(Collectors.toMap(Affected::name, affected -> affected));
        for (String sql : consumers.names()) {
          Optional<String> refusal =
              sql.toLowerCase(Locale.ROOT).contains(name) ? refusal(sql) : Optional.empty();
          if (refusal.isPresent() && breaking.containsKey(sql)) {
            agreed++;
          } else if (refusal.isPresent()) {
            misses.add(sql + " <- " + ddl + ": " + refusal.get());
          } else if (breaking.containsKey(sql)) {
            falseAlarms.add(
                sql + " <- " + ddl + ": " + breaking.get(sql).effects().get(0).reason());
          }
        }
        Engine.run(connection, "DROP TABLE " + name + ";" + creations.get(name));
      }
    }
    return new Score(consumers.names().size(), agreed, falseAlarms, misses);
  }

  private List<String> alterations(Table table) {
    List<String> all = new ArrayList<>();
    for (Column column : table.columns()) {
      all.add("DROP COLUMN \"%s\"".formatted(column.name()));
      all.add("RENAME COLUMN \"%s\" TO renamed".formatted(column.name()));
    }
    before.tables().stream()
        .flatMap(other -> other.columns().stream())
        .filter(column -> table.findColumn(column.name()).isEmpty())
        .map(column -> "ADD COLUMN \"%s\" %s".formatted(column.name(), column.type().spelling()))
        .distinct()
        .forEach(all::add);
    return all;
  }
}
