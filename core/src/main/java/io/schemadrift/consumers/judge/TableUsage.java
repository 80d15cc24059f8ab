package io.schemadrift.consumers.judge;

import static io.schemadrift.consumers.spi.Binding.Use.BY_PLACE;
import static io.schemadrift.consumers.spi.Binding.Use.NAMED;
import static io.schemadrift.consumers.spi.Binding.Use.OVERRIDDEN;
import static io.schemadrift.consumers.spi.Binding.Use.WRITTEN;

import io.schemadrift.consumers.spi.Binding;
import io.schemadrift.consumers.spi.ColumnRef;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** What one consumer does with one table. A line of {@link #NOWHERE} means that it does not. */
final class TableUsage implements Serializable {
  private static final long serialVersionUID = 1;
  static final int NOWHERE = -1;

  record Insert(Set<String> columns, int line) implements Serializable {}

  record Label(ColumnRef column, String text, int line) implements Serializable {}

  /**
   * The ways in which a column is used, and the line that first names it, or else first uses it.
   */
  record Uses(Set<Binding.Use> ways, int line) implements Serializable {
    boolean has(Binding.Use use) {
      return ways.contains(use);
    }

    boolean onlyInsertsByPlace() {
      return has(WRITTEN)
          && has(BY_PLACE)
          && Set.of(WRITTEN, BY_PLACE, OVERRIDDEN).containsAll(ways);
    }

    Uses and(Uses later) {
      if (ways.containsAll(later.ways)) {
        return this;
      }
      Set<Binding.Use> all = EnumSet.copyOf(ways);
      all.addAll(later.ways);
      return new Uses(all, !has(NAMED) && later.has(NAMED) ? later.line : line);
    }
  }

  int readAt = NOWHERE;
  int writtenAt = NOWHERE;
  final Map<ColumnRef, Uses> columns = new LinkedHashMap<>();
  final List<Insert> inserts = new ArrayList<>(0);
  final List<Label> labels = new ArrayList<>(0);

  int line() {
    return readAt == NOWHERE ? writtenAt : readAt;
  }

  /** The uses of this column, of what holds it and of what is nested in it. */
  Optional<Uses> touching(ColumnRef column) {
    return uses(used -> used.holds(column) || column.holds(used));
  }

  /** Whether it names this very column, or a field in it. */
  boolean names(ColumnRef column) {
    return uses(column::holds).filter(uses -> uses.has(NAMED)).isPresent();
  }

  private Optional<Uses> uses(Predicate<ColumnRef> wanted) {
    Uses all = null;
    for (Map.Entry<ColumnRef, Uses> entry : columns.entrySet()) {
      if (wanted.test(entry.getKey())) {
        all = all == null ? entry.getValue() : all.and(entry.getValue());
      }
    }
    return Optional.ofNullable(all);
  }

  Optional<Insert> insertWithout(String column) {
    return inserts.stream().filter(insert -> !insert.columns().contains(column)).findFirst();
  }
}
