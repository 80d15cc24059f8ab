package io.schemadrift.expect.gate;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Diff;
import io.schemadrift.expect.fields.TableField;
import io.schemadrift.expect.mismatch.Wording;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.model.names.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A table and columns that a pipeline says it uses. Finds them in what is compared.
 *
 * @param columns empty for all of them
 */
public record TableUse(String table, List<String> columns) {
  /** Whether text is the table's name, with or without its schema, in any letter case. */
  public static boolean names(String text, TableName name) {
    return Stream.of(name.table(), name.toString(), name.schema() + "." + name.table())
        .anyMatch(form -> Names.fold(form).equals(Names.fold(text)));
  }

  private boolean names(TableName name) {
    return names(table, name);
  }

  /** With only a diff, a table's columns are known if a change carries the whole table. */
  public UsedColumns in(Diff diff) {
    List<Table> carried =
        diff.changes().stream()
            .filter(change -> isAbout(change, this::names))
            .flatMap(c -> Stream.concat(c.tableBefore().stream(), c.tableAfter().stream()))
            .toList();
    return new UsedColumns(diff, this::names, columns, unknownColumns(carried), List.of());
  }

  public UsedColumns in(Diff diff, Table before, Table after) {
    boolean named = names(before.name()) || names(after.name());
    List<Table> both = List.of(before, after);
    return new UsedColumns(
        diff,
        name -> named,
        columns,
        named ? unknownColumns(both) : List.of(noTable(both)),
        List.of(after));
  }

  public UsedColumns in(Diff diff, Snapshot before, Snapshot after) {
    List<Table> earlier = matching(before, this::names);
    List<Table> later = matching(after, this::names);
    if (earlier.isEmpty() && later.isEmpty()) {
      List<Table> all = Stream.concat(before.tables().stream(), after.tables().stream()).toList();
      return new UsedColumns(diff, this::names, columns, List.of(noTable(all)), List.of());
    }
    List<Table> found = Stream.concat(earlier.stream(), later.stream()).toList();
    // The differ may have mapped the table's schema to one that only the other side has.
    Predicate<TableName> isUsed =
        name ->
            names(name)
                || (!(hasSchema(before, name) && hasSchema(after, name))
                    && (earlier.isEmpty() || later.isEmpty())
                    && found.stream().anyMatch(one -> names(one.name().table(), name)));
    List<Table> was = matching(before, isUsed);
    List<Table> is = matching(after, isUsed);
    List<Table> sides = new ArrayList<>(was);
    sides.addAll(is);
    List<Change> ofTable = diff.changes().stream().filter(c -> isAbout(c, isUsed)).toList();
    ofTable.forEach(change -> change.tableAfter().ifPresent(sides::add));
    List<String> doubts = new ArrayList<>(unknownColumns(sides));
    if ((was.isEmpty() || is.isEmpty()) && ofTable.isEmpty()) {
      doubts.add("The used table " + table + " lies in only one scope, so it was not compared");
    } else if (!sides.stream().allMatch(Table::knowsColumns)) {
      doubts.add(
          "The columns of the used table " + table + " are unknown, so they were not compared");
    }
    return new UsedColumns(diff, isUsed, columns, doubts, after.tables());
  }

  private static boolean hasSchema(Snapshot snapshot, TableName name) {
    return snapshot.schemas().contains(name.schema());
  }

  private static List<Table> matching(Snapshot snapshot, Predicate<TableName> isUsed) {
    return snapshot.tables().stream().filter(one -> isUsed.test(one.name())).toList();
  }

  /** Whether the change is in a used table or in an object that it uses, or takes its name away. */
  static boolean isAbout(Change change, Predicate<TableName> isUsed) {
    return change.table().filter(isUsed).isPresent()
        || Stream.concat(change.objectBefore().stream(), change.objectAfter().stream())
            .flatMap(object -> object.usedBy().stream())
            .anyMatch(isUsed)
        || ((change.type() == ChangeType.TABLE_RENAMED || change.type() == ChangeType.TABLE_DROPPED)
            && change.tableBefore().map(Table::name).filter(isUsed).isPresent());
  }

  private String noTable(List<Table> tables) {
    List<String> all = tables.stream().map(one -> one.name().toString()).distinct().toList();
    return "The used table " + table + " exists on neither side" + Wording.nearest(table, all);
  }

  private List<String> unknownColumns(List<Table> sides) {
    if (sides.isEmpty() || !sides.stream().allMatch(Table::knowsColumns)) {
      return List.of();
    }
    List<String> paths =
        sides.stream()
            .flatMap(side -> TableField.allOf(side).stream())
            .map(TableField::path)
            .distinct()
            .toList();
    List<String> folded = paths.stream().map(Names::fold).toList();
    return columns.stream()
        .filter(column -> !folded.contains(Names.fold(column)))
        .map(
            column ->
                "The used column %s of %s exists on neither side%s"
                    .formatted(column, table, Wording.nearest(column, paths)))
        .toList();
  }

  @Override
  public String toString() {
    return columns.isEmpty() ? table : table + " " + Wording.bracketed(columns);
  }
}
