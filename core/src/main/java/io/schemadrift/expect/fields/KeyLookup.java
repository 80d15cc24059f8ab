package io.schemadrift.expect.fields;

import io.schemadrift.diff.rules.Keys;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.Constraint.Action;
import io.schemadrift.model.Constraint.Kind;
import io.schemadrift.model.Index;
import io.schemadrift.model.Table;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds a table's keys and indexes by their columns, which are named as a contract names them. */
public record KeyLookup(Table table) {
  /** Whether a key, or a unique index without a condition, has these columns in any order. */
  public boolean hasUniqueKey(List<String> columns) {
    List<String> wanted = stored(columns).stream().sorted().toList();
    Stream<Index> unique =
        table.indexes().stream().filter(index -> index.isUnique() && index.predicate().isEmpty());
    return keysAnd(unique).anyMatch(key -> key.stream().sorted().toList().equals(wanted));
  }

  /** Whether a key or an index has these columns in this order. */
  public boolean hasIndex(List<String> columns) {
    return keysAnd(table.indexes().stream()).anyMatch(stored(columns)::equals);
  }

  public Stream<Constraint> foreignKeys(List<String> columns) {
    List<String> wanted = stored(columns);
    return table.constraints().stream()
        .filter(key -> key.kind() == Kind.FOREIGN_KEY && stored(key.columns()).equals(wanted));
  }

  /** Whether a foreign key's action is that one. All that refuse count as one. */
  public static boolean does(Optional<Action> action, Action wanted) {
    return action
        .filter(is -> is == wanted || (Keys.refuses(is) && Keys.refuses(wanted)))
        .isPresent();
  }

  private Stream<List<String>> keysAnd(Stream<Index> indexes) {
    return Stream.concat(
            table.constraints().stream()
                .filter(key -> key.kind() == Kind.PRIMARY_KEY || key.kind() == Kind.UNIQUE)
                .map(Constraint::columns),
            indexes.map(index -> index.keys().stream().map(Index.Key::text).toList()))
        .map(this::stored);
  }

  private List<String> stored(List<String> columns) {
    return ContractCheck.storedNames(table, columns);
  }
}
