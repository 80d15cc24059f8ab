package io.schemadrift.expect.rules;

import io.schemadrift.diff.rules.Keys;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.Fact;
import io.schemadrift.model.Index;
import io.schemadrift.model.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The rules about indexes. */
public final class IndexRules {
  private record Entry(Index index, String label) {}

  private IndexRules() {}

  public static Stream<Verdict> names(Table table, Predicate<String> fits) {
    if (!table.knowsIndexes()) {
      return Stream.of(Verdict.unread(List.of(), "its indexes"));
    }
    return table.indexes().stream()
        .map(
            index ->
                index
                    .name()
                    .map(name -> Verdict.of(columns(index), fits.test(name), "index " + name))
                    .orElseGet(() -> Verdict.unread(columns(index), "the name of " + index)));
  }

  public static Stream<Verdict> redundant(Table table) {
    if (!table.knowsIndexes()) {
      return Stream.of(Verdict.unread(List.of(), "its indexes"));
    } else if (table.kind() == Table.Kind.TABLE
        && !(table.knowsConstraints(Constraint.Kind.PRIMARY_KEY)
            && table.knowsConstraints(Constraint.Kind.UNIQUE))) {
      return Stream.of(Verdict.unread(List.of(), "its keys"));
    }
    List<Entry> all = new ArrayList<>();
    for (Constraint key : table.constraints()) {
      if (Keys.isKey(key) && Keys.isEnforced(key)) {
        all.add(new Entry(Keys.asIndex(key), key.toString()));
      }
    }
    for (Index index : table.indexes()) {
      all.add(new Entry(index, index.name().map(name -> name + ", ").orElse("") + index));
    }
    return IntStream.range(0, all.size()).mapToObj(i -> verdict(all, i));
  }

  private static Verdict verdict(List<Entry> all, int place) {
    Index index = all.get(place).index();
    // Of two that are alike, the first stays. Keys come first.
    Optional<String> breach =
        IntStream.range(0, all.size())
            .filter(i -> i != place && replaces(all.get(i).index(), index))
            .filter(i -> i < place || !replaces(index, all.get(i).index()))
            .mapToObj(i -> all.get(place).label() + " adds nothing to " + all.get(i).label())
            .findFirst();
    return new Verdict(columns(index), breach);
  }

  /** Whether the first finds the same rows and refuses the same duplicates. */
  private static boolean replaces(Index other, Index index) {
    boolean needsSameKeys = index.isUnique() || index.method().isPresent();
    return other.method().equals(index.method())
        && other.predicate().equals(index.predicate())
        && other.options().equals(index.options())
        && Objects.equals(other.facts().get(Fact.KEY_CLAUSES), index.facts().get(Fact.KEY_CLAUSES))
        && (other.isUnique() || !index.isUnique())
        && (!needsSameKeys || other.keys().size() == index.keys().size())
        && (startsWith(other, index, false) || startsWith(other, index, true))
        && index.includedColumns().stream()
            .allMatch(
                name -> other.includedColumns().contains(name) || columns(other).contains(name));
  }

  /** An index can be read backwards. */
  private static boolean startsWith(Index other, Index index, boolean backwards) {
    List<Index.Key> keys =
        index.keys().stream().map(key -> key.descending(key.isDescending() != backwards)).toList();
    return other.keys().size() >= keys.size() && other.keys().subList(0, keys.size()).equals(keys);
  }

  private static List<String> columns(Index index) {
    return index.keys().stream().filter(key -> !key.isExpression()).map(Index.Key::text).toList();
  }
}
