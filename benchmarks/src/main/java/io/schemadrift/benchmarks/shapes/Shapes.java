package io.schemadrift.benchmarks.shapes;

import static java.util.stream.Collectors.joining;

import io.schemadrift.model.Column;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Index;
import io.schemadrift.model.ObjectKind;
import io.schemadrift.model.SchemaObject;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The shapes in which a diff could compare every part with every other. */
final class Shapes {
  private static final String ENGINE = "postgresql";
  private static final DataType INTEGER = DataType.parse("integer");
  private static final DataType BIGINT = DataType.parse("bigint");

  private Shapes() {}

  static List<Shape> all() {
    List<Shape> shapes = new ArrayList<>(ofChecks());
    shapes.addAll(ofKeys());
    shapes.addAll(ofViews());
    shapes.addAll(ofColumnsAndObjects());
    return shapes;
  }

  private static List<Shape> ofChecks() {
    return List.of(
        changedChecks("checks that all changed, one to a column", "c# > 0", "c# > 5"),
        changedChecks("checks that all changed, on one column", "id <> #", "id <> -1#"),
        changedChecks(
            "checks that all changed, with an OR on one column",
            "id <> # OR c# > 0",
            "id <> # OR c# > 5"),
        new Shape(
            "checks, with one column renamed",
            1_500,
            (n, later) ->
                of(
                    checks(
                        wide(n, i -> column(i, later && i == 0)),
                        n,
                        i -> name(i, later && i == 0) + " > 0")),
            n -> 1),
        new Shape(
            "checks whose columns all became required",
            1_500,
            (n, later) ->
                of(
                    checks(
                        wide(n, i -> column(i, false).toBuilder().nullable(!later).build()),
                        n,
                        i -> "c" + i + " > 0")),
            n -> n),
        new Shape(
            "an IN list, reversed and one shorter",
            500,
            (n, later) -> {
              String list = joined(later ? n - 1 : n, later, ", ", Integer::toString);
              return of(checks(wide(0), 1, i -> "id IN (" + list + ")"));
            },
            n -> 2));
  }

  private static List<Shape> ofKeys() {
    return List.of(
        new Shape(
            "unique indexes that all changed",
            1_000,
            (n, later) -> {
              Table.Builder table = wide(n);
              for (int i = 0; i < n; i++) {
                Index.Builder index = Index.builder().name("i" + i).unique(true).column("id");
                table.index(index.column("c" + i).predicate(later ? "id > 0" : null).build());
              }
              return of(table);
            },
            n -> 2 * n),
        new Shape(
            "foreign keys that all changed",
            1_000,
            (n, later) -> {
              Table.Builder table = wide(n).trait(Table.Trait.INDEXED_FOREIGN_KEYS, true);
              for (int i = 0; i < n; i++) {
                table.constraint(
                    Constraint.builder(Constraint.Kind.FOREIGN_KEY)
                        .name("f" + i)
                        .columns(List.of("c" + i))
                        .references(TableName.of("public", "wide"), List.of("id"))
                        .onDelete(later ? Constraint.Action.CASCADE : Constraint.Action.RESTRICT)
                        .build());
              }
              return of(table.constraint(Constraint.primaryKey("id")));
            },
            n -> 2 * n));
  }

  private static List<Shape> ofViews() {
    return List.of(
        new Shape(
            "a view with its ANDs reversed",
            2_000,
            (n, later) -> filtered(n, joined(n, later, " AND ", i -> "c" + i + " > " + i)),
            n -> 0),
        new Shape(
            "a view with its ORs reversed",
            2_000,
            (n, later) -> filtered(0, joined(n, later, " OR ", i -> "(id = " + i + ")")),
            n -> 0),
        new Shape(
            "a view with its subqueries reversed",
            2_000,
            (n, later) ->
                filtered(
                    n,
                    joined(n, later, " AND ", i -> "id IN (SELECT c" + i + " FROM public.wide)")),
            n -> 0),
        new Shape(
            "a view of columns that were all renamed",
            1_500,
            (n, later) -> {
              String list = joined(n, false, ", ", i -> name(i, later) + " AS c" + i);
              return of(
                  wide(n, i -> column(i, later)),
                  view("v", "SELECT id, " + list + " FROM public.wide", wide(n)));
            },
            n -> n),
        new Shape(
            "views over one renamed column",
            2_000,
            (n, later) -> {
              Snapshot.Builder all = of(wide(20, i -> column(i, later && i == 0))).toBuilder();
              for (int i = 0; i < n; i++) {
                String query = "SELECT id FROM public.wide WHERE " + name(0, later) + " = " + i;
                all.table(view("v" + i, query, wide(0)).build());
              }
              return all.build();
            },
            n -> 1));
  }

  private static List<Shape> ofColumnsAndObjects() {
    return List.of(
        new Shape(
            "a wide table, reversed",
            5_000,
            (n, later) -> of(wide(n, i -> column(later ? n - 1 - i : i, false))),
            n -> n - 1),
        new Shape(
            "columns that all changed their type",
            5_000,
            (n, later) -> of(wide(n, i -> Column.of("c" + i, later ? BIGINT : INTEGER))),
            n -> n),
        new Shape(
            "an enum with every other label replaced",
            10_000,
            (n, later) -> {
              List<String> labels =
                  IntStream.range(0, n).mapToObj(i -> name(i, later && i % 2 == 0)).toList();
              DataType type = DataType.builder("mood", DataType.Kind.ENUM).labels(labels).build();
              return of(wide(1, i -> Column.of("mood", type)));
            },
            n -> 1),
        new Shape(
            "functions that all changed",
            5_000,
            (n, later) -> functions(n, i -> "f" + i, later ? "SELECT 2" : "SELECT 1"),
            n -> n),
        new Shape(
            "functions that were all replaced by others",
            5_000,
            (n, later) -> functions(n, i -> name(i, later), later ? "SELECT 2" : "SELECT 1"),
            n -> 2 * n));
  }

  /** A {@code #} in a condition stands for the check's number. */
  private static Shape changedChecks(String title, String was, String is) {
    return new Shape(
        title,
        300,
        (n, later) -> of(checks(wide(n), n, i -> (later ? is : was).replace("#", "" + i))),
        n -> 2 * n);
  }

  private static Table.Builder checks(Table.Builder table, int count, IntFunction<String> sql) {
    for (int i = 0; i < count; i++) {
      table.constraint(Constraint.check(sql.apply(i)).toBuilder().name("k" + i).build());
    }
    return table;
  }

  private static Snapshot filtered(int columns, String condition) {
    return of(wide(columns), view("v", "SELECT id FROM public.wide WHERE " + condition, wide(0)));
  }

  private static Snapshot functions(int count, IntFunction<String> name, String body) {
    List<SchemaObject> functions = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      functions.add(
          SchemaObject.builder(ObjectKind.FUNCTION, "public", name.apply(i))
              .signature("")
              .definition(body + " + " + i)
              .build());
    }
    return of(wide(0)).toBuilder().objects(List.of(ObjectKind.FUNCTION), functions).build();
  }

  private static Table.Builder view(String name, String query, Table.Builder columns) {
    return columns.name(TableName.of("public", name)).kind(Table.Kind.VIEW).viewDefinition(query);
  }

  private static Table.Builder wide(int count) {
    return wide(count, i -> column(i, false));
  }

  private static Table.Builder wide(int count, IntFunction<Column> column) {
    Table.Builder table = Table.builder(TableName.of("public", "wide")).engine(ENGINE);
    table.column(Column.of("id", INTEGER));
    IntStream.range(0, count).mapToObj(column).forEach(table::column);
    return table;
  }

  private static Column column(int number, boolean renamed) {
    return Column.builder(name(number, renamed), INTEGER)
        .nullable(true)
        .noDefault()
        .formerNames(renamed ? List.of(name(number, false)) : List.of())
        .build();
  }

  private static String name(int number, boolean renamed) {
    return (renamed ? "renamed" : "c") + number;
  }

  private static String joined(int count, boolean reversed, String by, IntFunction<String> part) {
    return IntStream.range(0, count)
        .map(i -> reversed ? count - 1 - i : i)
        .mapToObj(part)
        .collect(joining(by));
  }

  private static Snapshot of(Table.Builder... tables) {
    Snapshot.Builder snapshot = Snapshot.builder().engine(ENGINE);
    for (Table.Builder table : tables) {
      snapshot.table(table.build());
    }
    return snapshot.build();
  }
}
