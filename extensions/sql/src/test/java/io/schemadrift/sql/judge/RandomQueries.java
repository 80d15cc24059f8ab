package io.schemadrift.sql.judge;

import io.schemadrift.model.Column;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Makes nested queries of whole numbers. Names are often bare, so the engine refuses some. */
final class RandomQueries {
  private record Source(String sql, List<String> columns) {}

  private final Random random;
  private final List<Source> tables = new ArrayList<>();
  private final List<String> names;
  private int aliases;

  RandomQueries(Snapshot snapshot, long seed) {
    random = new Random(seed);
    for (Table table : snapshot.tables()) {
      List<String> numbers =
          table.columns().stream()
              .filter(column -> column.type().kind() == DataType.Kind.INTEGER)
              .map(Column::name)
              .filter(name -> name.matches("[a-z_]+"))
              .toList();
      tables.add(new Source(table.name().table(), numbers));
    }
    names =
        tables.stream()
            .flatMap(table -> table.columns().stream())
            .filter(name -> !name.equals("year"))
            .distinct()
            .toList();
  }

  String next() {
    aliases = 0;
    return query(2 + random.nextInt(2), tables, List.of(), 0).sql();
  }

  /** A query with so many columns, or with any number for 0. */
  private Source query(int depth, List<Source> visible, List<String> outer, int width) {
    int kind = depth == 0 ? 9 : random.nextInt(8);
    if (kind == 0) {
      Source body = query(depth - 1, visible, outer, 0);
      String name = chance(3) ? pick(tables).sql() : "c" + aliases++;
      List<Source> inner =
          new ArrayList<>(visible.stream().filter(table -> !table.sql().equals(name)).toList());
      Source cte = new Source(name, body.columns());
      inner.add(cte);
      Source main = select(depth - 1, inner, outer, width, cte);
      return new Source("WITH " + name + " AS (" + body.sql() + ") " + main.sql(), main.columns());
    } else if (kind == 1) {
      int shared = width == 0 ? 1 + random.nextInt(2) : width;
      Source left = query(depth - 1, visible, outer, shared);
      String operation = pick(List.of("UNION", "UNION ALL", "EXCEPT", "INTERSECT"));
      return new Source(
          "("
              + left.sql()
              + ") "
              + operation
              + " ("
              + query(depth - 1, visible, outer, shared).sql()
              + ")",
          left.columns());
    }
    return select(depth, visible, outer, width, pick(visible));
  }

  private Source select(
      int depth, List<Source> visible, List<String> outer, int width, Source first) {
    List<String> own = new ArrayList<>();
    String from = entry(first, own);
    for (int joins = random.nextInt(3); joins > 0; joins--) {
      from += join(depth, visible, outer, own);
    }
    List<String> all = concat(own, outer);
    List<String> items = new ArrayList<>();
    List<String> columns = new ArrayList<>();
    if (width == 0 && chance(3)) {
      String qualifier = chance(2) ? "" : pick(own).replaceFirst("\\..*", ".");
      items.add(qualifier + "*");
      own.stream()
          .filter(name -> name.startsWith(qualifier))
          .map(RandomQueries::bare)
          .forEach(columns::add);
    }
    for (int i = width > 0 ? width : items.isEmpty() ? 1 + random.nextInt(3) : random.nextInt(2);
        i > 0;
        i--) {
      String item = chance(3) ? value(depth, visible, all) : column(own);
      String alias = !item.matches("[\\w.]+") || chance(4) ? pick(names) : null;
      items.add(alias == null ? item : item + " AS " + alias);
      columns.add(alias == null ? bare(item) : alias);
    }
    String where = chance(2) ? " WHERE " + condition(depth, visible, all) : "";
    String order = chance(4) ? " ORDER BY " + (chance(2) ? pick(columns) : column(own)) : "";
    return new Source(
        "SELECT " + String.join(", ", items) + " FROM " + from + where + order, columns);
  }

  private String join(int depth, List<Source> visible, List<String> outer, List<String> own) {
    List<String> left = own.stream().map(RandomQueries::bare).toList();
    Source right = pick(visible);
    if (depth > 0 && chance(2)) {
      boolean lateral = chance(3);
      Source inner = query(depth - 1, visible, lateral ? concat(own, outer) : outer, 0);
      right = new Source((lateral ? "LATERAL (" : "(") + inner.sql() + ")", inner.columns());
    }
    String entry = entry(right, own);
    List<String> shared = right.columns().stream().filter(left::contains).toList();
    return switch (random.nextInt(shared.isEmpty() ? 3 : 6)) {
      case 0 -> " CROSS JOIN " + entry;
      case 1, 2 -> " JOIN " + entry + " ON " + column(own) + " = " + column(own);
      case 3 -> " NATURAL JOIN " + entry;
      default -> " JOIN " + entry + " USING (" + pick(shared) + ")";
    };
  }

  private String entry(Source source, List<String> own) {
    String alias = "t" + aliases++;
    source.columns().forEach(column -> own.add(alias + "." + column));
    return source.sql() + " " + alias;
  }

  private String condition(int depth, List<Source> visible, List<String> columns) {
    return switch (depth == 0 ? 2 : random.nextInt(4)) {
      case 0 -> "EXISTS (" + query(depth - 1, visible, columns, 0).sql() + ")";
      case 1 -> column(columns) + " IN (" + query(depth - 1, visible, columns, 1).sql() + ")";
      default -> column(columns) + " > " + value(depth, visible, columns);
    };
  }

  private String value(int depth, List<Source> visible, List<String> columns) {
    return switch (random.nextInt(depth == 0 ? 3 : 4)) {
      case 0 -> column(columns) + " + " + column(columns);
      case 1 -> "coalesce(" + column(columns) + ", 0)";
      case 2 -> "CASE WHEN " + column(columns) + " IS NULL THEN 0 ELSE " + column(columns) + " END";
      default -> "(" + query(depth - 1, visible, columns, 1).sql() + ")";
    };
  }

  private String column(List<String> qualified) {
    String name = pick(qualified);
    return chance(2) ? bare(name) : name;
  }

  private static String bare(String name) {
    return name.substring(name.indexOf('.') + 1);
  }

  private static List<String> concat(List<String> some, List<String> more) {
    return Stream.concat(some.stream(), more.stream()).toList();
  }

  private boolean chance(int oneIn) {
    return random.nextInt(oneIn) == 0;
  }

  private <T> T pick(List<T> items) {
    return items.get(random.nextInt(items.size()));
  }
}
