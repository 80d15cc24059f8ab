package io.schemadrift.expect.contracts;

import io.schemadrift.model.TableName;
import io.schemadrift.model.names.Names;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Finds the tables that a contract's name can mean. A name without a schema fits any schema. */
public final class TableFinder {
  private final Map<String, List<TableName>> byFoldedName;

  public TableFinder(Collection<TableName> tables) {
    byFoldedName = tables.stream().collect(Collectors.groupingBy(name -> Names.fold(name.table())));
  }

  /** The tables that fit the name best. It is clear only if there is just one. */
  public List<TableName> find(String name) {
    List<TableName> found = find(NamedTable.parse(name));
    // A table's own name may hold a dot.
    return found.isEmpty() ? find(TableName.of("", name)) : found;
  }

  public List<TableName> find(TableName wanted) {
    List<TableName> found =
        namesakes(wanted).stream().filter(name -> maySharePlace(name, wanted)).toList();
    found = preferring(found, name -> name.table().equals(wanted.table()));
    return preferring(found, name -> name.schema().equals(wanted.schema()));
  }

  private static boolean maySharePlace(TableName one, TableName other) {
    return one.schema().isEmpty()
        || other.schema().isEmpty()
        || Names.fold(one.schema()).equals(Names.fold(other.schema()));
  }

  /** The tables of this name in any schema and letter case. */
  public List<TableName> namesakes(TableName wanted) {
    return byFoldedName.getOrDefault(Names.fold(wanted.table()), List.of());
  }

  private static List<TableName> preferring(List<TableName> tables, Predicate<TableName> better) {
    List<TableName> best = tables.stream().filter(better).toList();
    return best.isEmpty() ? tables : best;
  }
}
