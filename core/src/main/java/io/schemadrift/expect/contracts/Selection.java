package io.schemadrift.expect.contracts;

import io.schemadrift.expect.ExpectedSchema;
import io.schemadrift.expect.mismatch.Wording;
import io.schemadrift.model.Scope;
import io.schemadrift.model.TableName;
import io.schemadrift.model.TablePattern;
import io.schemadrift.model.names.Names;
import io.schemadrift.text.Printable;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Chooses among contracts, and among the tables of a source, by the names that contracts give. */
public final class Selection {
  /** Beyond this, testing each name costs more than reading every table. */
  private static final int MOST_PATTERNS = 200;

  private Selection() {}

  /** Whether a table of this name, which may lack its schema, could lie in the scope. */
  public static boolean mayHold(Scope scope, TableName name) {
    if (!name.schema().isEmpty()) {
      return scope.contains(name);
    }
    boolean leftOut =
        scope.excludes().stream()
            .filter(pattern -> !pattern.tableGlob().equals("*"))
            .anyMatch(pattern -> matchesSomewhere(pattern, name));
    return !leftOut
        && (scope.includes().isEmpty()
            || scope.includes().stream().anyMatch(pattern -> matchesSomewhere(pattern, name)));
  }

  /** A glob matches itself, so it stands in for the schemas that it would match. */
  private static boolean matchesSomewhere(TablePattern pattern, TableName name) {
    return pattern.matches(TableName.of(pattern.schemaGlob(), name.table()));
  }

  /** The contracts' tables in every schema, so that one in another schema can be pointed out. */
  public static Scope scopeOf(List<ExpectedSchema> contracts) {
    if (contracts.isEmpty() || contracts.stream().anyMatch(one -> one.table().isEmpty())) {
      return Scope.all();
    }
    String[] patterns =
        contracts.stream()
            .flatMap(contract -> contract.table().stream())
            .flatMap(name -> Stream.of(NamedTable.parse(name).table(), name))
            .map(table -> "*." + table.replaceAll("[.\"]", "?"))
            .filter(pattern -> !pattern.equals("*."))
            .distinct()
            .toArray(String[]::new);
    return patterns.length > MOST_PATTERNS ? Scope.all() : Scope.include(patterns);
  }

  /** The contracts for a table, or all of them if they are for one table, under this name. */
  public static List<ExpectedSchema> forTable(List<ExpectedSchema> contracts, String table) {
    List<TableName> names = contracts.stream().map(NamedTable::of).distinct().toList();
    TableName wanted = NamedTable.parse(table);
    TableFinder finder = new TableFinder(names);
    List<TableName> meant = finder.find(table);
    if (!meant.isEmpty() && wanted.schema().isEmpty()) {
      List<TableName> namesakes = finder.namesakes(meant.get(0));
      return contracts.stream()
          .filter(contract -> namesakes.contains(NamedTable.of(contract)))
          .toList();
    }
    List<TableName> standIns = names.size() == 1 ? names : finder.namesakes(wanted);
    if (meant.isEmpty() && standIns.size() != 1) {
      throw new IllegalArgumentException(
          Printable.line(
              "No contract is for "
                  + table
                  + Wording.nearest(table, names.stream().map(TableName::toString).toList())));
    }
    List<TableName> chosen = meant.isEmpty() ? standIns : meant;
    return contracts.stream()
        .filter(contract -> chosen.contains(NamedTable.of(contract)))
        .map(contract -> contract.toBuilder().table(table).build())
        .toList();
  }

  /** The contract, in the schema that its own is mapped to. */
  public static ExpectedSchema moved(ExpectedSchema contract, Map<String, String> schemas) {
    TableName name = NamedTable.of(contract);
    return Names.find(schemas.entrySet(), Map.Entry::getKey, name.schema())
        .filter(pair -> contract.table().isPresent())
        .map(pair -> contract.toBuilder().table(pair.getValue(), name.table()).build())
        .orElse(contract);
  }
}
