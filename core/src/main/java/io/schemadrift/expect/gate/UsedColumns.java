package io.schemadrift.expect.gate;

import io.schemadrift.diff.Audience;
import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Diff;
import io.schemadrift.expect.fields.TableField;
import io.schemadrift.model.Column;
import io.schemadrift.model.Generation;
import io.schemadrift.model.Index;
import io.schemadrift.model.Nullability;
import io.schemadrift.model.TableName;
import io.schemadrift.model.names.Names;
import io.schemadrift.model.sql.SqlToken;
import io.schemadrift.model.sql.SqlTokenizer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Decides which changes of one diff reach the used columns of a table, through any rename. */
public final class UsedColumns {
  private final Predicate<TableName> isUsed;
  private final Set<TableName> newTableNames = new HashSet<>();

  /** In folded case, under both their old and their new names. Empty for all columns. */
  private final Set<String> paths = new HashSet<>();

  private final List<String> doubts;

  UsedColumns(Diff diff, Predicate<TableName> isUsed, List<String> columns, List<String> doubts) {
    this.isUsed = isUsed;
    this.doubts = doubts;
    columns.forEach(column -> paths.add(Names.fold(column)));
    // A diff lists a table's rename before its columns', and a column's before its fields'.
    for (Change change : diff.changes()) {
      if (change.type() == ChangeType.TABLE_RENAMED && TableUse.isAbout(change, isUsed)) {
        change.table().ifPresent(newTableNames::add);
      } else if (change.type() == ChangeType.COLUMN_RENAMED
          && TableUse.isAbout(change, this::isOf)) {
        change.columnBefore().ifPresent(before -> follow(change, before.name()));
      }
    }
  }

  private void follow(Change rename, String oldName) {
    List<String> oldPath = new ArrayList<>(parentOf(rename));
    oldPath.add(oldName);
    String from = folded(oldPath);
    for (String path : List.copyOf(paths)) {
      if (path.equals(from) || TableField.isBelow(path, from)) {
        paths.add(folded(rename.columnPath()) + path.substring(from.length()));
      }
    }
  }

  /** Why the diff cannot speak for this use, such as a name that exists nowhere. */
  public List<String> doubts() {
    return doubts;
  }

  public boolean isOf(TableName table) {
    return isUsed.test(table) || newTableNames.contains(table);
  }

  public boolean feels(Change change, Audience audience) {
    if (!TableUse.isAbout(change, this::isOf)) {
      return false;
    }
    if (paths.isEmpty()) {
      return true;
    }
    if (!change.columnPath().isEmpty()) {
      return touches(change.columnPath())
          || (audience == Audience.WRITERS && demandsAValue(change));
    }
    boolean ofWholeTable = change.constraint().isEmpty() && change.index().isEmpty();
    return ofWholeTable || namesInKey(change).anyMatch(name -> touches(List.of(name)));
  }

  /** Whether this is a used field, holds one, or is a part of one. */
  private boolean touches(List<String> path) {
    String changed = folded(path);
    return paths.stream()
        .anyMatch(
            used ->
                used.equals(changed)
                    || TableField.isBelow(used, changed)
                    || TableField.isBelow(changed, used));
  }

  /** Whether an insert that leaves the column out worked, and is now refused. */
  private boolean demandsAValue(Change change) {
    List<String> parent = parentOf(change);
    return (parent.isEmpty() || touches(parent))
        && change.columnAfter().filter(UsedColumns::needsAValue).isPresent()
        && change.columnBefore().filter(UsedColumns::needsAValue).isEmpty();
  }

  private static boolean needsAValue(Column column) {
    return column.nullability() == Nullability.REQUIRED
        && column.defaultValue().value().filter(sql -> !sql.equalsIgnoreCase("null")).isEmpty()
        && column.generation().value().filter(Generation::suppliesValues).isEmpty();
  }

  private static Stream<String> namesInKey(Change change) {
    List<String> names = new ArrayList<>();
    List<String> sql = new ArrayList<>();
    change
        .constraint()
        .ifPresent(
            constraint -> {
              names.addAll(constraint.columns());
              constraint.expression().ifPresent(sql::add);
            });
    change
        .index()
        .ifPresent(
            index -> {
              for (Index.Key key : index.keys()) {
                (key.isExpression() ? sql : names).add(key.text());
              }
              index.predicate().ifPresent(sql::add);
            });
    return Stream.concat(
        names.stream(),
        sql.stream()
            .flatMap(text -> SqlTokenizer.tokenize(text).stream())
            .filter(SqlToken::isName)
            .map(SqlToken::text));
  }

  private static List<String> parentOf(Change change) {
    return change.columnPath().subList(0, change.columnPath().size() - 1);
  }

  private static String folded(List<String> path) {
    return Names.fold(String.join(".", path));
  }
}
