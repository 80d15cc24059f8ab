package io.schemadrift.expect.versions;

import io.schemadrift.expect.ExpectedSchema;
import io.schemadrift.expect.contracts.NamedTable;
import io.schemadrift.expect.contracts.TableFinder;
import io.schemadrift.model.TableName;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** Pairs the contracts of two versions by their tables, and compares each pair. */
public final class VersionPairing {
  private static final Verdict REMOVED = Verdict.breaksReaders("all that it promised is gone");
  private static final Verdict ADDED =
      Verdict.risksWriters("the table must now be there and meet it");

  private VersionPairing() {}

  /**
   * Every difference, table by table.
   *
   * @throws IllegalArgumentException if a contract names no table, and there are several
   */
  public static List<Difference> differences(
      List<ExpectedSchema> before, List<ExpectedSchema> after) {
    Map<TableName, List<ExpectedSchema>> earlier = byTable(before);
    Map<TableName, List<ExpectedSchema>> later = byTable(after);
    if (earlier.containsKey(NamedTable.NONE) || later.containsKey(NamedTable.NONE)) {
      if (earlier.size() > 1 || later.size() > 1) {
        throw new IllegalArgumentException(
            "A contract names no table, and there are several. Name the one that it is for");
      }
      return ofOneTable(before, after);
    }
    TableFinder unpaired =
        new TableFinder(
            later.keySet().stream().filter(name -> !earlier.containsKey(name)).toList());
    List<Difference> differences = new ArrayList<>();
    earlier.forEach(
        (name, contracts) -> {
          List<TableName> found = later.containsKey(name) ? List.of(name) : unpaired.find(name);
          List<ExpectedSchema> successors = found.size() == 1 ? later.remove(found.get(0)) : null;
          differences.addAll(
              ofOneTable(contracts, Objects.requireNonNullElse(successors, List.of())));
        });
    later.values().forEach(contracts -> differences.addAll(ofOneTable(List.of(), contracts)));
    return differences.stream().distinct().toList();
  }

  private static Map<TableName, List<ExpectedSchema>> byTable(List<ExpectedSchema> contracts) {
    return contracts.stream()
        .collect(Collectors.groupingBy(NamedTable::of, LinkedHashMap::new, Collectors.toList()));
  }

  /** A table may have several contracts, such as one for each team that reads it. */
  private static List<Difference> ofOneTable(
      List<ExpectedSchema> before, List<ExpectedSchema> after) {
    List<ExpectedSchema> was = before.stream().filter(one -> !after.contains(one)).toList();
    List<ExpectedSchema> is = after.stream().filter(one -> !before.contains(one)).toList();
    List<Difference> differences = new ArrayList<>();
    for (int i = 0; i < Math.max(was.size(), is.size()); i++) {
      if (i >= is.size()) {
        differences.add(whole(was.get(i), "contract removed", REMOVED));
      } else if (i >= was.size()) {
        differences.add(whole(is.get(i), "contract added", ADDED));
      } else {
        differences.addAll(TableChanges.between(was.get(i), is.get(i)));
      }
    }
    return differences;
  }

  private static Difference whole(ExpectedSchema contract, String message, Verdict verdict) {
    return new Difference(contract.table().orElse(""), null, message, verdict);
  }
}
