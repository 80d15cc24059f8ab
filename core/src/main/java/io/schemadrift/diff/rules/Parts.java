package io.schemadrift.diff.rules;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The conditions that one AND or OR joins. Of many, a few answer a question for all. */
final class Parts {
  private final List<Condition> list;
  private @Nullable Sorted sorted;

  /** None of them may be joined by the same word again. */
  Parts(List<Condition> list) {
    this.list = list;
  }

  Stream<Condition> stream() {
    return list.stream();
  }

  /**
   * Enough parts to tell whether any implies, refuses or follows from a simple condition. For a
   * joined one the comparisons may be missing, since they bear on it only through its parts.
   */
  Stream<Condition> bearingOn(Condition other) {
    if (list.size() <= Lookup.FEW) {
      return stream();
    }
    Sorted parts = sorted();
    Stream<Condition> others = parts.lookup.candidates(other);
    if (other instanceof Condition.All || other instanceof Condition.Any) {
      return others;
    }
    return Stream.concat(
        other
            .subjects()
            .flatMap(operand -> parts.constants.getOrDefault(operand, Map.of()).values().stream())
            .flatMap(constants -> constants.around(other)),
        others);
  }

  /** Enough parts to tell whether all refuse a value. */
  Stream<Condition> ofEachKind(Comparison value) {
    if (list.size() <= Lookup.FEW) {
      return stream();
    }
    Sorted parts = sorted();
    return Stream.concat(
        parts.constants.values().stream()
            .flatMap(byOperator -> byOperator.values().stream())
            .flatMap(constants -> constants.around(value)),
        parts.others.stream());
  }

  private Sorted sorted() {
    if (sorted == null) {
      sorted = new Sorted(list);
    }
    return sorted;
  }

  private static final class Sorted {
    /** The comparisons, by operand and operator. */
    final Map<String, Map<String, Constants>> constants = new LinkedHashMap<>();

    final Set<Condition> others = new LinkedHashSet<>();
    final Lookup<Condition, Condition> lookup;

    Sorted(List<Condition> parts) {
      for (Condition part : parts) {
        if (part instanceof Comparison comparison) {
          constants
              .computeIfAbsent(comparison.operand(), operand -> new HashMap<>())
              .computeIfAbsent(comparison.operator(), operator -> new Constants())
              .add(comparison);
        } else {
          others.add(part);
        }
      }
      lookup = new Lookup<>(List.copyOf(others), Sorted::marks, Sorted::marks);
    }

    /** An OR within an AND, or the reverse, bears on a condition only if each of its parts does. */
    private static List<Set<?>> marks(Condition condition) {
      List<Set<?>> marks = new ArrayList<>();
      Stream<Condition> parts =
          condition instanceof Condition.All all
              ? all.parts().stream()
              : condition instanceof Condition.Any any
                  ? any.parts().stream()
                  : Stream.of(condition);
      parts.forEach(part -> marks.add(Set.copyOf(part.subjects().toList())));
      return marks;
    }
  }

  /** Comparisons that differ only in their constants, of which nothing but the order matters. */
  private static final class Constants {
    private final TreeMap<BigDecimal, Comparison> numbers = new TreeMap<>();
    private final Map<String, Set<Comparison>> texts = new LinkedHashMap<>();

    void add(Comparison comparison) {
      if (comparison.number() != null) {
        numbers.put(comparison.number(), comparison);
      } else {
        texts
            .computeIfAbsent(comparison.looseText(), text -> new LinkedHashSet<>())
            .add(comparison);
      }
    }

    /** Those with the other's constant, and one with a lower, a higher and another text. */
    Stream<Condition> around(Condition other) {
      List<Condition> found = new ArrayList<>();
      if (!numbers.isEmpty()) {
        found.add(numbers.firstEntry().getValue());
        found.add(numbers.lastEntry().getValue());
      }
      texts.values().stream().limit(2).forEach(found::addAll);
      if (other instanceof Comparison comparison) {
        if (comparison.number() == null) {
          found.addAll(texts.getOrDefault(comparison.looseText(), Set.of()));
        } else if (numbers.containsKey(comparison.number())) {
          found.add(numbers.get(comparison.number()));
        }
      }
      return found.stream();
    }
  }
}
