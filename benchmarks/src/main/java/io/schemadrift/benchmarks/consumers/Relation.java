package io.schemadrift.benchmarks.consumers;

import java.util.List;
import java.util.stream.Stream;

/**
 * A source table, a model or a CTE. Each has the {@link #KEYS}, so any two can be joined.
 *
 * @param name as SQL spells it
 */
record Relation(String name, List<String> numbers, List<String> texts) {
  static final List<String> KEYS = List.of("id", "customer_id", "updated_at");

  List<String> columns() {
    return Stream.of(KEYS, numbers, texts).flatMap(List::stream).toList();
  }

  Relation named(String other) {
    return new Relation(other, numbers, texts);
  }
}
