package io.schemadrift.sql.resolve;

import io.schemadrift.consumers.spi.ColumnRef;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * The columns of a query or of a {@code FROM} clause.
 *
 * @param open whether it has more columns, which are not known
 * @param rows the columns that decide which rows it has
 * @param ranges the entries of a {@code FROM} clause that a qualifier can name
 * @param preferred columns that a bare name means although others have that name too
 */
record Relation(
    List<Value> columns,
    boolean open,
    Set<ColumnRef> rows,
    List<Range> ranges,
    List<Value> preferred) {
  static final Relation EMPTY = new Relation(List.of(), false, Set.of());
  static final Relation UNKNOWN = new Relation(List.of(), true, Set.of());

  /** An entry under its alias, or under its table's name with any qualifiers. */
  record Range(List<String> name, boolean aliased, Relation relation) {
    /** A table in the default schema may still be qualified with that, and so on up. */
    boolean answersTo(List<String> qualifier) {
      int shared = Math.min(name.size(), qualifier.size());
      return (!aliased || qualifier.size() == 1)
          && name.subList(name.size() - shared, name.size())
              .equals(qualifier.subList(qualifier.size() - shared, qualifier.size()));
    }
  }

  Relation(List<Value> columns, boolean open, Set<ColumnRef> rows) {
    this(columns, open, rows, List.of(), List.of());
  }

  List<Value> named(String key) {
    List<Value> found = named(key, preferred);
    return found.isEmpty() ? named(key, columns) : found;
  }

  static List<Value> named(String key, List<Value> columns) {
    List<Value> found = new ArrayList<>(1);
    for (Value column : columns) {
      if (column.key().equals(key)) {
        found.add(column);
      }
    }
    return found;
  }

  Relation withColumns(List<Value> others) {
    return new Relation(others, open, rows, ranges, List.of());
  }

  Relation withRanges(List<Range> others) {
    return new Relation(columns, open, rows, others, preferred);
  }

  Relation preferring(List<Value> some) {
    return new Relation(columns, open, rows, ranges, some);
  }

  Relation filteredBy(Set<ColumnRef> more) {
    return new Relation(columns, open, union(rows, more), ranges, preferred);
  }

  /** This one and another, side by side. */
  Relation beside(Relation other) {
    return equals(EMPTY)
        ? other
        : new Relation(
            concat(columns, other.columns),
            open || other.open,
            union(rows, other.rows),
            concat(ranges, other.ranges),
            concat(preferred, other.preferred));
  }

  /** What the values of all its columns are made from. */
  Set<ColumnRef> sources() {
    return sourcesOf(columns);
  }

  static Set<ColumnRef> sourcesOf(List<Value> values) {
    Set<ColumnRef> all = new LinkedHashSet<>();
    values.forEach(value -> all.addAll(value.sources()));
    return all;
  }

  private static Set<ColumnRef> union(Set<ColumnRef> some, Set<ColumnRef> more) {
    if (some.isEmpty() || more.isEmpty()) {
      return some.isEmpty() ? more : some;
    }
    Set<ColumnRef> all = new LinkedHashSet<>(some);
    all.addAll(more);
    return all;
  }

  static <T> List<T> concat(List<T> some, List<T> more) {
    List<T> all = new ArrayList<>(some);
    all.addAll(more);
    return all;
  }
}
