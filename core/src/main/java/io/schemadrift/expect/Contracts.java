package io.schemadrift.expect;

import io.schemadrift.expect.ContractResult.CheckedTable;
import io.schemadrift.expect.contracts.ContractFiles;
import io.schemadrift.expect.contracts.NamedTable;
import io.schemadrift.expect.contracts.TableFinder;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.text.Printable;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The contracts of many tables, which one run checks. It is immutable.
 *
 * <pre>{@code
 * Contracts.read(Path.of("contracts")).enforce(snapshot);
 * }</pre>
 */
public final class Contracts implements Serializable {
  private static final long serialVersionUID = 1;

  private final List<ExpectedSchema> contracts;
  private final List<String> skipped;

  private Contracts(List<ExpectedSchema> contracts, List<String> skipped) {
    this.contracts = List.copyOf(contracts).stream().distinct().toList();
    this.skipped = List.copyOf(skipped).stream().distinct().toList();
  }

  /** These contracts. */
  public static Contracts of(ExpectedSchema... contracts) {
    return of(List.of(contracts), List.of());
  }

  /** These contracts, from a file that also has these kinds of part, such as "quality rules". */
  public static Contracts of(List<ExpectedSchema> contracts, List<String> skipped) {
    return new Contracts(contracts, skipped);
  }

  /**
   * Reads a file of any installed {@linkplain io.schemadrift.expect.spi.ContractFormat format}, or
   * all such files in and below a folder. There, a contract that names no table is for the one that
   * its file is named after.
   *
   * @throws io.schemadrift.source.SnapshotException if a file is malformed, or none has a known
   *     format
   */
  public static Contracts read(Path fileOrFolder) {
    List<Contracts> files = new ContractFiles(fileOrFolder).read();
    return of(
        files.stream().flatMap(file -> file.contracts.stream()).toList(),
        files.stream().flatMap(file -> file.skipped.stream()).toList());
  }

  /**
   * Whether a file or folder holds contracts, malformed ones too, and not a snapshot, a table's
   * schema file, data or SQL scripts.
   */
  public static boolean areIn(Path fileOrFolder) {
    return new ContractFiles(fileOrFolder).holdContracts();
  }

  /** The contracts, in the order that they were read. */
  public List<ExpectedSchema> list() {
    return contracts;
  }

  /** The kinds of part that were skipped, because they are not about the schema. */
  public List<String> skipped() {
    return skipped;
  }

  /** One sentence that names what was {@link #skipped}, if anything was. */
  public Optional<String> note() {
    return skipped.isEmpty()
        ? Optional.empty()
        : Optional.of(
            Printable.line("Skipped, as a schema cannot show them: " + String.join(", ", skipped)));
  }

  /**
   * Holds each contract's table to it. A table that is missing is a violation. A contract that
   * names no table is for the snapshot's only one.
   *
   * @throws IllegalArgumentException if there is no contract, or if one names no table and either
   *     asks for nothing or the snapshot has not exactly one
   */
  public ContractResult check(Snapshot snapshot) {
    if (contracts.isEmpty()) {
      throw new IllegalArgumentException("Nothing was checked: there is no contract");
    }
    TableFinder finder = new TableFinder(snapshot);
    Map<TableName, List<Violation>> byTable = new LinkedHashMap<>();
    for (ExpectedSchema contract : contracts) {
      String name = contract.table().orElseGet(() -> onlyTable(contract, snapshot));
      List<Table> found = finder.find(name);
      boolean clear = found.size() == 1;
      byTable
          .computeIfAbsent(
              clear ? found.get(0).name() : NamedTable.parse(name), table -> new ArrayList<>())
          .addAll(
              clear
                  ? contract.violations(found.get(0))
                  : List.of(new Violation(finder.notFound(name))));
    }
    List<CheckedTable> tables = new ArrayList<>();
    byTable.forEach(
        (name, violations) ->
            tables.add(
                new CheckedTable(
                    name,
                    violations.stream()
                        .distinct()
                        .sorted(Comparator.comparing(Violation::kind))
                        .toList())));
    return new ContractResult(tables);
  }

  private static String onlyTable(ExpectedSchema contract, Snapshot snapshot) {
    if (snapshot.tables().size() != 1) {
      throw new IllegalArgumentException(
          "The contract names no table, and the source has "
              + snapshot.tables().size()
              + ". Name the one that it is for");
    }
    String name = snapshot.tables().get(0).name().toString();
    if (contract.asksNothing()) {
      throw new IllegalArgumentException(
          Printable.line("The contract for " + name + " asks for nothing"));
    }
    return name;
  }

  /**
   * Stops a pipeline whose snapshot does not pass the {@link #check}.
   *
   * @throws SchemaBreachException with every violation of every table
   */
  public void enforce(Snapshot snapshot) {
    ContractResult result = check(snapshot);
    if (!result.passed()) {
      throw new SchemaBreachException(
          result.message(),
          result.tables().stream().flatMap(table -> table.violations().stream()).toList(),
          List.of());
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Contracts that
        && contracts.equals(that.contracts)
        && skipped.equals(that.skipped);
  }

  @Override
  public int hashCode() {
    return Objects.hash(contracts, skipped);
  }

  @Override
  public String toString() {
    return contracts.toString();
  }
}
