package io.schemadrift.expect.gate;

import io.schemadrift.diff.Audience;
import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Impact;
import io.schemadrift.diff.compare.LostKnowledge;
import io.schemadrift.diff.rules.Checks;
import io.schemadrift.diff.rules.Inserts;
import io.schemadrift.diff.rules.KeyNames;
import io.schemadrift.expect.fields.TableField;
import io.schemadrift.model.Column;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.model.Warning;
import io.schemadrift.model.names.Names;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Decides which changes of one diff reach the used columns of a table, through any rename. */
public final class UsedColumns {
  private final Predicate<TableName> isUsed;
  private final Set<TableName> newTableNames = new HashSet<>();

  /** In folded case, under both their old and their new names. Empty for all columns. */
  private final Set<String> paths = new HashSet<>();

  private final List<String> doubts;

  /** The tables of the later side. Empty if there is only a diff. */
  private final List<Table> later;

  UsedColumns(
      Diff diff,
      Predicate<TableName> isUsed,
      List<String> columns,
      List<String> doubts,
      List<Table> later) {
    this.later = later;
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

  /** Whether a warning about a table matters to this use, and is not among its doubts already. */
  public boolean heeds(Warning warning, TableName table) {
    return isOf(table) && (doubts.isEmpty() || !LostKnowledge.isNeverKnown(warning));
  }

  private boolean isOf(TableName table) {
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
    return ofWholeTable
        || KeyNames.of(change).all().anyMatch(name -> touches(List.of(name)))
        || (audience == Audience.WRITERS
            && (checkDemandsAValue(change) || stopsEveryWrite(change)));
  }

  /** A lost key breaks writers only where it was a published table's replica identity. */
  private static boolean stopsEveryWrite(Change change) {
    return (change.type() == ChangeType.CONSTRAINT_REMOVED
            || change.type() == ChangeType.INDEX_REMOVED)
        && change.impactOn(Audience.WRITERS) == Impact.BREAKING;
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

  private boolean demandsAValue(Change change) {
    List<String> parent = parentOf(change);
    return (parent.isEmpty() || touches(parent)) && Inserts.nowDemandsAValue(change);
  }

  /** Whether a new check refuses the null or the default that an insert leaves in a column. */
  private boolean checkDemandsAValue(Change change) {
    String check =
        change
            .constraint()
            .filter(
                rule ->
                    change.type() == ChangeType.CONSTRAINT_ADDED
                        && rule.kind() == Constraint.Kind.CHECK)
            .flatMap(Constraint::expression)
            .orElse(null);
    if (check == null || change.impactOn(Audience.WRITERS) == Impact.SAFE) {
      return false;
    }
    Optional<Table> table =
        later.stream()
            .filter(one -> change.table().filter(one.name()::equals).isPresent())
            .findFirst();
    return KeyNames.of(change)
        .all()
        .map(
            name ->
                table
                    .flatMap(known -> known.findColumn(name))
                    .orElseGet(() -> Column.of(name, DataType.parse(""))))
        .anyMatch(column -> !Inserts.mustName(column) && Checks.refusesLeavingOut(check, column));
  }

  private static List<String> parentOf(Change change) {
    return change.columnPath().subList(0, change.columnPath().size() - 1);
  }

  private static String folded(List<String> path) {
    return Names.fold(String.join(".", path));
  }
}
