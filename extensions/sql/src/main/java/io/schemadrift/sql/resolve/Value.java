package io.schemadrift.sql.resolve;

import io.schemadrift.consumers.spi.ColumnRef;
import io.schemadrift.model.Column;
import io.schemadrift.model.DataType;
import io.schemadrift.sql.text.Dialect;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A column of a table or of a query, and where its values come from.
 *
 * @param key what a name must equal to mean it; empty if it has no name
 * @param type its type if it is its one source unchanged, and else null
 * @param line where it entered the query
 * @param starred whether a star gave it its place
 */
record Value(
    String name,
    String key,
    Set<ColumnRef> sources,
    @Nullable DataType type,
    int line,
    boolean starred) {
  Value(String name, String key, Set<ColumnRef> sources, @Nullable DataType type, int line) {
    this(name, key, sources, type, line, false);
  }

  /** This column as a star or a name on that line gives it. */
  Value at(int newLine, boolean byStar) {
    return new Value(name, key, sources, type, newLine, byStar);
  }

  boolean hasLabels() {
    return type != null && !type.labels().isEmpty();
  }

  static Value computed(String key, Set<ColumnRef> sources, int line) {
    return new Value(key, key, sources, null, line);
  }

  Value named(String newKey) {
    return newKey.equals(key) ? this : new Value(newKey, newKey, sources, type, line);
  }

  /** A column that holds the values of both. */
  Value or(Value other) {
    Set<ColumnRef> both = new LinkedHashSet<>(sources);
    both.addAll(other.sources);
    return new Value(
        name,
        key,
        both,
        both.size() == 1 && other.type != null ? type : null,
        line,
        starred || other.starred);
  }

  /** A field of this column, or an element, key or value of it. */
  Value member(Column member, Dialect dialect) {
    ColumnRef source = sources.iterator().next().member(member.name());
    return new Value(
        member.name(), dialect.keyOfStored(member.name()), Set.of(source), member.type(), line);
  }

  /** Its fields, if they are known. */
  List<Value> fields(Dialect dialect) {
    return type == null
        ? List.of()
        : type.fields().stream().map(field -> member(field, dialect)).toList();
  }

  /** What a subscript or an {@code UNNEST} gives of it, if it is an array. */
  Value element(Dialect dialect) {
    return type != null && type.element().isPresent()
        ? member(type.members().get(0), dialect).element(dialect)
        : this;
  }
}
