package io.schemadrift.follow.tables;

import io.schemadrift.follow.spi.TargetDialect;
import io.schemadrift.model.Column;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Index;
import io.schemadrift.model.Table;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Does to a table in memory what a step does to the real one. */
public final class Edits {
  private Edits() {}

  /** Keys and indexes follow a column that has another name. */
  public static Table replaceColumn(Table table, Column before, Column after) {
    UnaryOperator<String> rename = name -> name.equals(before.name()) ? after.name() : name;
    Table.Builder changed = table.toBuilder().columns(replaced(table.columns(), before, after));
    if (!table.constraints().isEmpty()) {
      changed.constraints(table.constraints().stream().map(key -> renamed(key, rename)).toList());
      Stream.of(Constraint.Kind.values())
          .filter(kind -> !table.knowsConstraints(kind))
          .forEach(changed::unknownConstraints);
    }
    if (table.knowsIndexes()) {
      changed.indexes(table.indexes().stream().map(index -> renamed(index, rename)).toList());
    }
    return changed.build();
  }

  /**
   * The column, with another name for the field at the end of a path below it. The types on the way
   * are spelled anew, since a later step that wrote the old name would cast the field's values
   * away.
   */
  public static Column renameField(
      TargetDialect dialect, Column column, List<String> path, String name) {
    if (path.isEmpty()) {
      return column.toBuilder().name(name).build();
    }
    UnaryOperator<Column> edit =
        member ->
            member.name().equals(path.get(0))
                ? renameField(dialect, member, path.subList(1, path.size()), name)
                : member;
    DataType edited = column.type().toBuilder().replaceMembers(edit).build();
    DataType spelled = dialect.typesFor(edited, edited).stream().findFirst().orElse(edited);
    return column.toBuilder().type(spelled).build();
  }

  private static List<Column> replaced(List<Column> columns, Column before, Column after) {
    return columns.stream().map(c -> c.name().equals(before.name()) ? after : c).toList();
  }

  private static Constraint renamed(Constraint key, UnaryOperator<String> rename) {
    return key.toBuilder().columns(key.columns().stream().map(rename).toList()).build();
  }

  private static Index renamed(Index index, UnaryOperator<String> rename) {
    Index.Builder renamed =
        Index.builder()
            .name(index.name().orElse(null))
            .unique(index.isUnique())
            .includedColumns(index.includedColumns().stream().map(rename).toList())
            .predicate(index.predicate().orElse(null))
            .method(index.method().orElse(null));
    index.options().forEach(renamed::option);
    index.facts().forEach(renamed::fact);
    for (Index.Key key : index.keys()) {
      renamed.key(
          key.isExpression()
              ? key
              : Index.Key.column(rename.apply(key.text()))
                  .descending(key.isDescending())
                  .options(key.options().orElse(null)));
    }
    return renamed.build();
  }
}
