package io.schemadrift.expect.mismatch;

import io.schemadrift.diff.rules.Keys;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.Index;
import io.schemadrift.model.Table;
import io.schemadrift.model.names.Names;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Whether an index finds the rows that have given values in some columns. */
public final class IndexCover {
  private IndexCover() {}

  /** True if a key or an index over all rows starts with these columns, in any order. */
  public static boolean serves(Table table, List<String> columns) {
    Set<String> wanted = folded(columns.stream());
    return Stream.concat(
            table.constraints().stream().filter(key -> isIndexed(table, key)).map(Keys::asIndex),
            table.indexes().stream())
        .filter(index -> findsEqualValues(index) && coversAllValues(index, table, wanted))
        .map(index -> index.keys().stream().limit(wanted.size()))
        .map(keys -> folded(keys.filter(key -> !key.isExpression()).map(Index.Key::text)))
        .anyMatch(wanted::equals);
  }

  private static boolean isIndexed(Table table, Constraint key) {
    return key.kind() == Constraint.Kind.FOREIGN_KEY
        ? table.has(Table.Trait.INDEXED_FOREIGN_KEYS)
        : Keys.isKey(key) && Keys.isEnforced(key);
  }

  private static boolean findsEqualValues(Index index) {
    return !index.options().contains("INVISIBLE")
        && index.method().map(Names::fold).filter(method -> !isExact(method)).isEmpty();
  }

  private static boolean isExact(String method) {
    return Set.of("btree", "hash", "art").contains(method);
  }

  /** An index that leaves out only the nulls of a sought column still has every value. */
  private static boolean coversAllValues(Index index, Table table, Set<String> columns) {
    return index.predicate().stream()
        .allMatch(
            condition ->
                table.columns().stream()
                    .filter(column -> columns.contains(Names.fold(column.name())))
                    .anyMatch(column -> SqlMatch.saysNotNull(table, condition, column)));
  }

  private static Set<String> folded(Stream<String> names) {
    return names.map(Names::fold).collect(Collectors.toSet());
  }
}
