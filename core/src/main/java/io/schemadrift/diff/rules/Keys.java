package io.schemadrift.diff.rules;

import io.schemadrift.model.Constraint;
import io.schemadrift.model.Index;
import io.schemadrift.model.Table;
import java.util.List;
import java.util.stream.Stream;

/** A table's keys in one form, whether they are constraints or indexes. */
public final class Keys {
  private Keys() {}

  /** False for a rule that the engine keeps only as a note. */
  public static boolean isEnforced(Constraint constraint) {
    return !constraint.options().contains("NOT ENFORCED");
  }

  /** Whether it is a primary or a unique key. */
  public static boolean isKey(Constraint constraint) {
    return constraint.kind() == Constraint.Kind.PRIMARY_KEY
        || constraint.kind() == Constraint.Kind.UNIQUE;
  }

  /** Engines differ in which of the two refusing actions a foreign key gets when it names none. */
  public static boolean refuses(Constraint.Action action) {
    return action == Constraint.Action.NO_ACTION || action == Constraint.Action.RESTRICT;
  }

  /** The unique index that does what a primary or a unique key does. */
  public static Index asIndex(Constraint key) {
    Index.Builder index = Index.builder().unique(true);
    key.columns().forEach(index::column);
    key.options().forEach(index::option);
    key.facts().forEach(index::fact);
    return index.build();
  }

  /** Whether no two rows can agree in all of these columns. */
  public static boolean isUniqueOver(Table table, List<String> columns) {
    return of(table).stream()
        .filter(key -> key.predicate().isEmpty())
        .anyMatch(
            key ->
                key.keys().stream()
                    .allMatch(part -> !part.isExpression() && columns.contains(part.text())));
  }

  /** Everything that refuses duplicates in the table. */
  public static List<Index> of(Table table) {
    return Stream.concat(
            table.constraints().stream().filter(Keys::isKey).map(Keys::asIndex),
            table.indexes().stream().filter(Index::isUnique))
        .toList();
  }
}
