package io.schemadrift.expect.rules;

import io.schemadrift.diff.load.LoadRules;
import io.schemadrift.diff.types.TypeComparison;
import io.schemadrift.diff.types.UserTypes;
import io.schemadrift.expect.mismatch.IndexCover;
import io.schemadrift.model.Column;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Fact;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The rules about primary and foreign keys. */
public final class KeyRules {
  private KeyRules() {}

  public static Stream<Verdict> primaryKey(Table table) {
    if (table.facts().containsKey(Fact.MODULE)) {
      return Stream.empty(); // A virtual table cannot declare one.
    }
    return Stream.of(
        table.knowsConstraints(Constraint.Kind.PRIMARY_KEY)
            ? Verdict.of(List.of(), table.primaryKey().isPresent(), "it has none")
            : Verdict.unread(List.of(), "its primary key"));
  }

  public static Stream<Verdict> indexedForeignKeys(Table table) {
    return foreignKeys(
        table,
        key -> {
          boolean served = IndexCover.serves(table, key.columns());
          return Stream.of(
              served || table.knowsIndexes()
                  ? Verdict.of(key.columns(), served, "no index starts with " + columns(key))
                  : Verdict.unread(key.columns(), "its indexes"));
        });
  }

  public static Stream<Verdict> foreignKeyTypes(Table table, Snapshot snapshot) {
    return foreignKeys(
        table,
        key -> {
          TableName name = key.referencedTable().orElseThrow();
          Table target = snapshot.findTable(name).orElse(Table.builder(name).build());
          List<String> referenced =
              key.referencedColumns().isEmpty()
                  ? target.primaryKey().map(Constraint::columns).orElse(List.of())
                  : key.referencedColumns();
          if (referenced.size() != key.columns().size()) {
            return Stream.of(unreadTarget(key));
          }
          return IntStream.range(0, referenced.size())
              .mapToObj(
                  i -> {
                    Optional<Column> own = table.findColumn(key.columns().get(i));
                    Optional<Column> other = target.findColumn(referenced.get(i));
                    return own.isPresent() && other.isPresent()
                        ? sameType(table, own.get(), target, other.get())
                        : unreadTarget(key);
                  });
        });
  }

  private static Verdict unreadTarget(Constraint key) {
    return Verdict.unread(
        key.columns(),
        "the columns of %s to which %s refers"
            .formatted(key.referencedTable().orElseThrow(), columns(key)));
  }

  private static Verdict sameType(Table table, Column own, Table target, Column other) {
    TypeComparison types =
        new TypeComparison(
            LoadRules.between(table, target, true).strictness(), UserTypes.by(String::equals));
    return Verdict.of(
        List.of(own.name()),
        types.compare(base(own.type()), base(other.type())).isNone(),
        "%s is %s, but %s.%s is %s"
            .formatted(own.name(), own.type(), target.name(), other.name(), other.type()));
  }

  private static DataType base(DataType type) {
    return type.base().map(KeyRules::base).orElse(type);
  }

  private static Stream<Verdict> foreignKeys(
      Table table, Function<Constraint, Stream<Verdict>> judge) {
    return table.knowsConstraints(Constraint.Kind.FOREIGN_KEY)
        ? table.constraints().stream()
            .filter(key -> key.kind() == Constraint.Kind.FOREIGN_KEY)
            .flatMap(judge)
        : Stream.of(Verdict.unread(List.of(), "its foreign keys"));
  }

  private static String columns(Constraint key) {
    return "(" + String.join(", ", key.columns()) + ")";
  }
}
