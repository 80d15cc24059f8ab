package io.schemadrift.expect.contracts;

import io.schemadrift.expect.Violation.Kind;
import io.schemadrift.expect.fields.Finding;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.model.names.Names;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Finds the tables of a snapshot that a contract's name can mean. */
public final class TableFinder {
  private final Snapshot snapshot;
  private final Map<String, List<Table>> byFoldedName;

  public TableFinder(Snapshot snapshot) {
    this.snapshot = snapshot;
    byFoldedName =
        snapshot.tables().stream()
            .collect(Collectors.groupingBy(table -> Names.fold(table.name().table())));
  }

  /** The tables that fit the name best. It is clear only if there is just one. */
  public List<Table> find(String name) {
    TableName wanted = NamedTable.parse(name);
    List<Table> found = find(wanted);
    // A table's own name may hold a dot.
    return found.isEmpty() ? find(TableName.of("", name)) : found;
  }

  private List<Table> find(TableName wanted) {
    List<Table> found = namesakes(wanted);
    if (!wanted.schema().isEmpty()) {
      String schema = Names.fold(wanted.schema());
      found =
          found.stream()
              .filter(
                  t -> t.name().schema().isEmpty() || Names.fold(t.name().schema()).equals(schema))
              .toList();
    }
    found = preferring(found, name -> name.table().equals(wanted.table()));
    return preferring(found, name -> name.schema().equals(wanted.schema()));
  }

  private List<Table> namesakes(TableName wanted) {
    return byFoldedName.getOrDefault(Names.fold(wanted.table()), List.of());
  }

  private static List<Table> preferring(List<Table> tables, Predicate<TableName> better) {
    List<Table> best = tables.stream().filter(table -> better.test(table.name())).toList();
    return best.isEmpty() ? tables : best;
  }

  /** The violation for a name that finds no table, or several. */
  public Finding notFound(String name) {
    List<String> alike = names(find(name));
    if (!alike.isEmpty()) {
      String message =
          "Several tables are named "
              + name
              + ": "
              + String.join(", ", alike)
              + ". Name one of them exactly, with its schema";
      return new Finding(Kind.AMBIGUOUS_TABLE, null, message, message, null);
    }
    List<String> elsewhere = names(namesakes(NamedTable.parse(name)));
    String message =
        "There is no table "
            + name
            + (snapshot.scope().equals(Scope.all()) ? "" : " in the scope " + snapshot.scope())
            + (elsewhere.isEmpty()
                ? ""
                : ". Another schema has one: " + String.join(", ", elsewhere));
    return new Finding(
        Kind.MISSING_TABLE,
        null,
        message,
        message,
        elsewhere.size() == 1 ? elsewhere.get(0) : null);
  }

  private static List<String> names(List<Table> tables) {
    return tables.stream().map(table -> table.name().toString()).toList();
  }
}
