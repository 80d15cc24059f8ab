package io.schemadrift.jdbc.randomddl;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * Creates, alters, renames and drops objects at random, and says which change each step is. In a
 * template {@code {n}} is the name, {@code {new}} the next one, and {@code {v}} a number that no
 * other object has. Where an engine cannot alter or rename, the object is dropped and created
 * again.
 */
final class RandomObjects {
  static final List<String> SETUP = List.of("CREATE TABLE host (id INT PRIMARY KEY, a INT)");

  record Kind(String id, String create, String alter, String rename, String drop) {
    Kind(String id, String create, String drop) {
      this(id, create, drop + ";;" + create, drop + ";;" + create.replace("{n}", "{new}"), drop);
    }

    Kind alteredBy(String sql) {
      return new Kind(id, create, sql, rename, drop);
    }

    Kind renamedBy(String sql) {
      return new Kind(id, create, alter, sql, drop);
    }
  }

  record Step(List<String> statements, String change) {}

  private record Made(Kind kind, String name, int value) {}

  private static final Kind SEQUENCE =
      new Kind("sequence", "CREATE SEQUENCE {n} INCREMENT BY {v}", "DROP SEQUENCE {n}");
  private static final Kind ALTERABLE_SEQUENCE =
      SEQUENCE.alteredBy("ALTER SEQUENCE {n} INCREMENT BY {v}");
  private static final Kind ENUM =
      new Kind("type", "CREATE TYPE {n} AS ENUM ('{v}')", "DROP TYPE {n}");
  private static final Kind DOMAIN =
      new Kind(
          "type",
          "CREATE DOMAIN {n} AS INT DEFAULT {v}",
          "ALTER DOMAIN {n} SET DEFAULT {v}",
          "ALTER DOMAIN {n} RENAME TO {new}",
          "DROP DOMAIN {n}");

  static final List<Kind> POSTGRESQL =
      List.of(
          ALTERABLE_SEQUENCE.renamedBy("ALTER SEQUENCE {n} RENAME TO {new}"),
          ENUM.alteredBy("ALTER TYPE {n} ADD VALUE '{v}'")
              .renamedBy("ALTER TYPE {n} RENAME TO {new}"),
          DOMAIN,
          new Kind(
              "type",
              "CREATE TYPE {n} AS (f{v} int)",
              "ALTER TYPE {n} ADD ATTRIBUTE f{v} int",
              "ALTER TYPE {n} RENAME TO {new}",
              "DROP TYPE {n}"),
          new Kind(
                  "function",
                  "CREATE FUNCTION {n}(int) RETURNS int LANGUAGE sql AS 'SELECT {v}'",
                  "DROP FUNCTION {n}")
              .renamedBy("ALTER FUNCTION {n} RENAME TO {new}"),
          new Kind(
                  "function",
                  "CREATE AGGREGATE {n}(int) (SFUNC = int4pl, STYPE = int, INITCOND = {v})",
                  "DROP AGGREGATE {n}(int)")
              .renamedBy("ALTER AGGREGATE {n}(int) RENAME TO {new}"),
          new Kind(
                  "procedure",
                  "CREATE PROCEDURE {n}() LANGUAGE sql AS 'SELECT {v}'",
                  "DROP PROCEDURE {n}")
              .renamedBy("ALTER PROCEDURE {n} RENAME TO {new}"),
          new Kind(
                  "trigger",
                  "CREATE TRIGGER {n} BEFORE UPDATE ON host FOR EACH ROW WHEN (NEW.a > {v}) EXECUTE FUNCTION suppress_redundant_updates_trigger()",
                  "DROP TRIGGER {n} ON host")
              .renamedBy("ALTER TRIGGER {n} ON host RENAME TO {new}"),
          new Kind(
              "policy",
              "CREATE POLICY {n} ON host USING (a > {v})",
              "ALTER POLICY {n} ON host USING (a > {v})",
              "ALTER POLICY {n} ON host RENAME TO {new}",
              "DROP POLICY {n} ON host"),
          new Kind(
              "publication",
              "CREATE PUBLICATION {n} FOR TABLE host WHERE (id > {v})",
              "ALTER PUBLICATION {n} SET TABLE host WHERE (id > {v})",
              "ALTER PUBLICATION {n} RENAME TO {new}",
              "DROP PUBLICATION {n}"));

  static final List<Kind> MYSQL =
      List.of(
          new Kind(
              "function",
              "CREATE FUNCTION {n}() RETURNS INT DETERMINISTIC RETURN {v}",
              "DROP FUNCTION {n}"),
          new Kind("procedure", "CREATE PROCEDURE {n}() SELECT {v}", "DROP PROCEDURE {n}"),
          new Kind(
              "trigger",
              "CREATE TRIGGER {n} BEFORE INSERT ON host FOR EACH ROW SET NEW.a = {v}",
              "DROP TRIGGER {n}"));

  static final List<Kind> MARIADB =
      List.of(
          MYSQL.get(0),
          MYSQL.get(1),
          MYSQL.get(2),
          ALTERABLE_SEQUENCE.renamedBy("RENAME TABLE {n} TO {new}"));

  static final List<Kind> H2 =
      List.of(
          ALTERABLE_SEQUENCE,
          DOMAIN,
          new Kind("function", "CREATE ALIAS {n} AS 'int run() { return {v}; }'", "DROP ALIAS {n}"),
          new Kind(
              "trigger",
              "CREATE FORCE TRIGGER {n} BEFORE INSERT ON host CALL 'shop.Audit{v}'",
              "DROP TRIGGER {n}"));

  static final List<Kind> SQLITE =
      List.of(
          new Kind(
              "trigger",
              "CREATE TRIGGER {n} AFTER INSERT ON host BEGIN SELECT {v}; END",
              "DROP TRIGGER {n}"));

  static final List<Kind> DUCKDB =
      List.of(
          SEQUENCE, ENUM, new Kind("function", "CREATE MACRO {n}(a) AS a + {v}", "DROP MACRO {n}"));

  private final List<Kind> kinds;
  private final Random random;
  private final List<Made> made = new ArrayList<>();
  // Above the steps that many sequences share, for which no rename is guessed.
  private int counter = 50;

  RandomObjects(List<Kind> kinds, Random random) {
    this.kinds = kinds;
    this.random = random;
  }

  Step next() {
    int fresh = ++counter;
    String name = "o" + fresh;
    int choice = made.isEmpty() ? 0 : random.nextInt(4);
    if (choice == 0) {
      Made created = new Made(kinds.get(random.nextInt(kinds.size())), name, fresh);
      made.add(created);
      return step(created.kind().create(), created, created, "created");
    }
    Made was = made.remove(random.nextInt(made.size()));
    if (choice == 1) {
      return step(was.kind().drop(), was, was, "dropped");
    }
    Made is =
        choice == 2
            ? new Made(was.kind(), was.name(), fresh)
            : new Made(was.kind(), name, was.value());
    made.add(is);
    return choice == 2
        ? step(is.kind().alter(), was, is, "changed")
        : step(is.kind().rename(), was, is, "renamed");
  }

  private static Step step(String template, Made was, Made is, String verb) {
    String sql =
        template
            .replace("{n}", was.name())
            .replace("{new}", is.name())
            .replace("{v}", Integer.toString(is.value()));
    return new Step(
        List.of(sql.split(";;", -1)), "object_%s %s %s".formatted(verb, is.kind().id(), is.name()));
  }
}
