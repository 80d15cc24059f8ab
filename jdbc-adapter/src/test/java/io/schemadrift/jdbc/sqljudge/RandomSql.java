package io.schemadrift.jdbc.sqljudge;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** A random query or condition that is made of choices. A mutant takes one of them differently. */
final class RandomSql {
  /** Pieces with one slot change together, as the two ends of a cast do. */
  private record Piece(int slot, List<String> options) {}

  private final Engine engine;
  private final Random random;
  private final List<Piece> pieces = new ArrayList<>();
  private final Map<Integer, Integer> chosen = new HashMap<>();
  private List<String> qualifiers = List.of("");

  private RandomSql(Engine engine, Random random) {
    this.engine = engine;
    this.random = random;
  }

  static RandomSql check(Engine engine, Random random) {
    RandomSql sql = new RandomSql(engine, random);
    sql.condition(1);
    return sql;
  }

  static RandomSql view(Engine engine, Random random) {
    RandomSql sql = new RandomSql(engine, random);
    sql.query();
    return sql;
  }

  String text() {
    return text(chosen);
  }

  String mutant() {
    List<Piece> open = pieces.stream().filter(piece -> piece.options().size() > 1).toList();
    Piece piece = open.get(random.nextInt(open.size()));
    int options = piece.options().size();
    Map<Integer, Integer> other = new HashMap<>(chosen);
    other.put(piece.slot(), (chosen.get(piece.slot()) + 1 + random.nextInt(options - 1)) % options);
    return text(other);
  }

  private String text(Map<Integer, Integer> choices) {
    StringBuilder text = new StringBuilder();
    pieces.forEach(piece -> text.append(piece.options().get(choices.get(piece.slot()))));
    return text.toString();
  }

  private void query() {
    switch (random.nextInt(7)) {
      case 0 -> {
        qualifiers = List.of("p.", "q.");
        select();
        write(" p");
        oneOf(" JOIN ", " LEFT JOIN ");
        table();
        write(" q ON ");
        condition(0);
      }
      case 1 -> {
        select();
        write(" p WHERE ");
        oneOf("EXISTS", "NOT EXISTS");
        write(" (SELECT 1 FROM ");
        table();
        oneOf(" q", " p");
        write(" WHERE a > ");
        qualifiers = List.of("p.", "q.", "");
        number(0);
        write(")");
      }
      case 2 -> {
        write("SELECT ");
        oneOf("x", "y");
        write(" AS x FROM (");
        twoColumns();
        oneOf(" UNION ", " UNION ALL ");
        oneOf("SELECT NULL, 1", "SELECT 1, NULL", "SELECT 1 AS y, 2 AS x");
        write(") d");
      }
      case 3 -> {
        write("WITH w");
        oneOf("", "(x, y)", "(y, x)");
        write(" AS (");
        twoColumns();
        write(") SELECT x FROM w ORDER BY ");
        oneOf("x", "y, x", "x DESC", "-y, x");
        oneOf(" LIMIT 2", " LIMIT 3");
      }
      case 4 -> {
        write("SELECT ");
        oneOf("sum", "max", "min", "count");
        write("(");
        number(1);
        write(") AS x FROM ");
        table();
        write(" GROUP BY ");
        oneOf("a", "b", "s");
      }
      default -> {
        select();
        write(" WHERE ");
        condition(1);
      }
    }
  }

  private void select() {
    write("SELECT ");
    if (random.nextInt(4) == 0) {
      string();
    } else {
      number(1);
    }
    write(" AS x FROM ");
    table();
  }

  private void twoColumns() {
    write("SELECT ");
    oneOf("a AS x, b AS y", "a AS y, b AS x", "b AS x, a AS y");
    write(" FROM ");
    table();
  }

  private void table() {
    oneOf(engine.tables());
  }

  private void condition(int depth) {
    if (depth > 0 && random.nextInt(4) > 0) {
      mostly("", "NOT ");
      brackets(
          () -> {
            condition(depth - 1);
            oneOf(engine.connectives());
            condition(0);
          });
      oneOf(engine.connectives());
      condition(0);
      return;
    }
    switch (random.nextInt(engine.mixesTruthAndNumbers() ? 8 : 6)) {
      case 0 -> {
        string();
        oneOf(" = ", " < ", " <> ", " LIKE ");
        string();
      }
      case 1 -> {
        int both = slot(0);
        cast(both, this::column);
        comparison();
        cast(both, this::column);
      }
      case 2 -> {
        number(0);
        oneOf(
            " BETWEEN 1 AND 9",
            " NOT BETWEEN 1 AND 9",
            " IN (1, 2.5)",
            " IN (1, 2)",
            " IS NULL",
            " IS NOT NULL");
      }
      case 3 -> {
        oneOf(qualifiers);
        write("d");
        comparison();
        oneOf(
            "'2020-01-02'",
            "'2020-01-02 10:00:00'",
            "CAST('2020-01-02 10:00:00' AS DATE)",
            "TIMESTAMP '2020-01-02 10:00:00'",
            "DATE '2020-01-02'");
      }
      case 6, 7 -> {
        column();
        oneOf(engine.looseComparisons());
        brackets(
            () -> {
              column();
              oneOf(engine.looseComparisons());
              number(0);
            });
      }
      default -> {
        number(1);
        comparison();
        number(0);
      }
    }
  }

  private void comparison() {
    oneOf(" < ", " <= ", " = ", " <> ", " > ");
  }

  private void number(int depth) {
    if (depth == 0 || random.nextInt(3) == 0) {
      cast(
          slot(random.nextInt(5) == 0 ? random.nextInt(engine.casts().size()) : 0),
          random.nextInt(3) > 0
              ? this::column
              : () -> oneOf("1", "1.0", "2", "2.0", "2.55", "0.1", "10", "'10'"));
    } else if (random.nextBoolean()) {
      brackets(() -> arithmetic(depth - 1));
      operator();
      number(0);
    } else {
      number(0);
      operator();
      mostly("", "- ");
      brackets(() -> arithmetic(depth - 1));
    }
  }

  private void arithmetic(int depth) {
    number(depth);
    operator();
    number(0);
  }

  private void operator() {
    oneOf(" + ", " - ", " * ", engine.division());
  }

  private void column() {
    oneOf(qualifiers);
    oneOf(engine.numberColumns());
  }

  private void string() {
    int call = slot(random.nextInt(2));
    add(call, List.of("", "lower(", "upper(", "trim("));
    cast(
        slot(0),
        () -> {
          if (random.nextBoolean()) {
            oneOf("'x'", "'X'", "'x '", "'10'", "'x%'");
          } else {
            oneOf(qualifiers);
            oneOf("s", "c");
          }
        });
    add(call, List.of("", ")", ")", ")"));
  }

  private void brackets(Runnable inside) {
    int slot = slot(random.nextInt(2));
    add(slot, List.of("", "("));
    inside.run();
    add(slot, List.of("", ")"));
  }

  private void cast(int slot, Runnable operand) {
    add(slot, engine.casts().stream().map(type -> type.isEmpty() ? "" : "CAST(").toList());
    operand.run();
    add(
        slot,
        engine.casts().stream().map(type -> type.isEmpty() ? "" : " AS " + type + ")").toList());
  }

  private void write(String text) {
    oneOf(text);
  }

  private void mostly(String usual, String rare) {
    add(slot(random.nextInt(4) == 0 ? 1 : 0), List.of(usual, rare));
  }

  private void oneOf(String... options) {
    oneOf(List.of(options));
  }

  private void oneOf(List<String> options) {
    add(slot(random.nextInt(options.size())), options);
  }

  private int slot(int choice) {
    chosen.put(chosen.size(), choice);
    return chosen.size() - 1;
  }

  private void add(int slot, List<String> options) {
    pieces.add(new Piece(slot, options));
  }
}
