package io.schemadrift.examples;

import io.schemadrift.diff.Differ;
import io.schemadrift.model.SqlSyntax;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Two random schemas that draw on the same few names, so that names pass from one thing to another.
 * Tables and columns are numbered, and one whose number is on both sides is kept or renamed.
 */
final class RandomMigration {
  private static final List<String> TABLES = List.of("order", "My Table", "it's", "q\"t", "T", "ü");
  private static final List<String> COLUMNS = List.of("select", "Mixed Case", "a-b", "x\"y", "C");
  private static final List<String> TYPES = List.of("INT", "BIGINT", "NUMERIC(12, 2)");

  private record Draft(String name, Map<Integer, String> columns) {}

  private final Random random;
  private final Map<Integer, Draft> before;
  private final Map<Integer, Draft> after;

  RandomMigration(Random random) {
    this.random = random;
    before = tables();
    after = tables();
  }

  private Map<Integer, Draft> tables() {
    Map<Integer, Draft> tables = new TreeMap<>();
    some(TABLES).forEach((number, name) -> tables.put(number, new Draft(name, some(COLUMNS))));
    return tables;
  }

  /** The first is always there, so that no table is empty and no two are without a likeness. */
  private Map<Integer, String> some(List<String> pool) {
    List<String> names = new ArrayList<>(pool);
    if (random.nextBoolean()) {
      Collections.shuffle(names, random);
    }
    Map<Integer, String> chosen = new TreeMap<>();
    for (int number = 0; number < names.size(); number++) {
      if (number == 0 || random.nextInt(3) > 0) {
        chosen.put(number, names.get(number));
      }
    }
    return chosen;
  }

  void declareRenames(Differ.Builder differ) {
    before.forEach(
        (number, was) -> {
          Draft is = after.get(number);
          if (is != null && !is.name().equals(was.name())) {
            differ.renameTable(quoted(was.name()), quoted(is.name()));
          }
          was.columns()
              .forEach(
                  (place, name) -> {
                    String now = is == null ? name : is.columns().getOrDefault(place, name);
                    if (!now.equals(name)) {
                      differ.renameColumn(quoted(is.name()), name, now);
                    }
                  });
        });
  }

  String before() {
    return script(before, "CASCADE", 1);
  }

  String after() {
    return script(after, "NO ACTION", 2);
  }

  /** Foreign keys and views differ between the sides, since no order helps with those that stay. */
  private String script(Map<Integer, Draft> side, String onDelete, int version) {
    List<Draft> tables = List.copyOf(side.values());
    List<String> keyNames = new ArrayList<>();
    for (int i = 0; i < 4 * tables.size(); i++) {
      keyNames.add(quoted("key " + i));
    }
    Collections.shuffle(keyNames, random);
    List<String> sql = new ArrayList<>();
    List<String> keys = new ArrayList<>();
    for (Draft table : tables) {
      String name = quoted(table.name());
      String key = "(" + column(table) + ")";
      keys.add(name + " " + key);
      sql.add(
          "CREATE TABLE %s (%s, CONSTRAINT %s UNIQUE %s, CONSTRAINT %s CHECK (%s > 0))"
              .formatted(
                  name,
                  columns(table),
                  keyNames.remove(0),
                  key,
                  keyNames.remove(0),
                  column(table)));
    }
    for (Draft table : tables) {
      String name = quoted(table.name());
      sql.add(
          "ALTER TABLE %s ADD CONSTRAINT %s FOREIGN KEY (%s) REFERENCES %s ON DELETE %s"
              .formatted(name, keyNames.remove(0), column(table), any(keys), onDelete));
    }
    for (Draft table : tables) {
      sql.add(
          "CREATE INDEX %s ON %s (%s DESC, %s)"
              .formatted(keyNames.remove(0), quoted(table.name()), column(table), column(table)));
    }
    Draft base = any(tables);
    String from = quoted(base.name());
    String value = column(base);
    for (String view : some(List.of("view a", "view b", "view c")).values()) {
      String alias = quoted(any(COLUMNS));
      sql.add(
          "CREATE VIEW %s AS SELECT %s AS %s, %d AS version FROM %s"
              .formatted(quoted(view), value, alias, version, from));
      from = quoted(view);
      value = alias;
    }
    return String.join(";\n", sql);
  }

  private String columns(Draft table) {
    return table.columns().values().stream()
        .map(
            name ->
                quoted(name)
                    + " "
                    + any(TYPES)
                    + any(List.of("", " DEFAULT 1", " DEFAULT 2"))
                    + any(List.of("", " NOT NULL")))
        .collect(Collectors.joining(", "));
  }

  private String column(Draft table) {
    return quoted(any(List.copyOf(table.columns().values())));
  }

  private <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static String quoted(String name) {
    return SqlSyntax.H2.name(name);
  }
}
