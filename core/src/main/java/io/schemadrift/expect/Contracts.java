package io.schemadrift.expect;

import io.schemadrift.expect.ContractResult.CheckedTable;
import io.schemadrift.expect.contracts.ContractFiles;
import io.schemadrift.expect.contracts.ContractFolder;
import io.schemadrift.expect.contracts.NamedTable;
import io.schemadrift.expect.contracts.Selection;
import io.schemadrift.expect.contracts.SnapshotCheck;
import io.schemadrift.expect.contracts.StartingContracts;
import io.schemadrift.expect.contracts.TableFinder;
import io.schemadrift.expect.versions.VersionPairing;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.text.Printable;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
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

  /** The table that their file is named after, or empty. It is no part of what they ask. */
  private final String fileTable;

  private Contracts(List<ExpectedSchema> contracts, List<String> skipped, String fileTable) {
    this.fileTable = fileTable;
    this.contracts = List.copyOf(contracts).stream().distinct().toList();
    this.skipped = List.copyOf(skipped).stream().distinct().toList();
  }

  /** These contracts. */
  public static Contracts of(ExpectedSchema... contracts) {
    return of(List.of(contracts), List.of());
  }

  /** These contracts, from a file that also has these kinds of part, such as "quality rules". */
  public static Contracts of(List<ExpectedSchema> contracts, List<String> skipped) {
    return new Contracts(contracts, skipped, "");
  }

  private Contracts with(List<ExpectedSchema> others) {
    return new Contracts(others, skipped, fileTable);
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
    return new Contracts(
        files.stream().flatMap(file -> file.contracts.stream()).toList(),
        files.stream().flatMap(file -> file.skipped.stream()).toList(),
        ContractFiles.tableOf(fileOrFolder));
  }

  /**
   * Whether a file or folder holds contracts, malformed ones too, and not a snapshot, a table's
   * schema file, data or SQL scripts.
   */
  public static boolean areIn(Path fileOrFolder) {
    return new ContractFiles(fileOrFolder).holdContracts();
  }

  /**
   * Contracts to start from, which this snapshot meets: each table's fields, types, labels,
   * nullability and keys. Tables of migration tools, and those with unknown columns, get none.
   */
  public static Contracts inferredFrom(Snapshot snapshot) {
    return of(StartingContracts.of(snapshot), List.of());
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
    return noteOn(skipped);
  }

  private static Optional<String> noteOn(List<String> skipped) {
    return skipped.isEmpty()
        ? Optional.empty()
        : Optional.of(
            Printable.line("Skipped, as a schema cannot show them: " + String.join(", ", skipped)));
  }

  /** As much of a source as {@link #evaluate} needs: the contracts' tables, in any schema. */
  public Scope scope() {
    return Selection.scopeOf(contracts);
  }

  /** The contracts whose tables could lie in a scope, and those that name none. */
  public Contracts within(Scope scope) {
    return with(
        contracts.stream()
            .filter(one -> one.table().isEmpty() || Selection.mayHold(scope, NamedTable.of(one)))
            .toList());
  }

  /**
   * The contracts for one table. If all are for one table anyway, or name none, they are now for
   * this one.
   *
   * @throws IllegalArgumentException if they are for several others
   */
  public Contracts forTable(String name) {
    return with(Selection.forTable(contracts, name));
  }

  /**
   * These contracts, with those of each key's schema moved to another. An empty name stands for
   * none, so {@code Map.of("dbt_ann", "")} finds that schema's tables in any schema.
   */
  public Contracts mapSchemas(Map<String, String> schemas) {
    return with(contracts.stream().map(one -> Selection.moved(one, schemas)).toList());
  }

  /**
   * Holds each contract's table to it. A table that is missing is a violation. A contract that
   * names no table is for the {@link #defaultTable}.
   *
   * @throws IllegalArgumentException if there is no contract, or if one names no table and either
   *     asks for nothing or has no default table
   */
  public ContractResult evaluate(Snapshot snapshot) {
    return evaluate(snapshot, Scope.all());
  }

  /**
   * Checks only the contracts whose tables lie in a scope, or would if they were there.
   *
   * @throws IllegalArgumentException as {@link #evaluate(Snapshot)} does, and if none is in the
   *     scope
   */
  public ContractResult evaluate(Snapshot snapshot, Scope scope) {
    List<ExpectedSchema> named =
        contracts.stream()
            .map(
                one ->
                    one.table().isPresent()
                        ? one
                        : one.toBuilder().table(tableFor(one, snapshot)).build())
            .toList();
    List<CheckedTable> tables = new ArrayList<>();
    SnapshotCheck.findings(named, snapshot, scope)
        .forEach((name, findings) -> tables.add(new CheckedTable(name, findings)));
    if (tables.isEmpty()) {
      throw new IllegalArgumentException(
          Printable.line(
              "Nothing was checked: there is no contract"
                  + (named.isEmpty() ? "" : " in the scope " + scope)));
    }
    return new ContractResult(tables, contracts.stream().allMatch(one -> one.table().isPresent()));
  }

  /**
   * The table for a contract that names none: the snapshot's only one, or else the one that the
   * contract's file is named after.
   */
  public Optional<Table> defaultTable(Snapshot snapshot) {
    List<TableName> all = snapshot.tables().stream().map(Table::name).toList();
    List<TableName> meant = all.size() == 1 ? all : new TableFinder(all).find(fileTable);
    return meant.size() == 1 ? snapshot.findTable(meant.get(0)) : Optional.empty();
  }

  private String tableFor(ExpectedSchema contract, Snapshot snapshot) {
    String name =
        defaultTable(snapshot)
            .map(table -> table.name().toString())
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        "The contract names no table, and the source has "
                            + snapshot.tables().size()
                            + ". Name the one that it is for"));
    if (contract.asksNothing()) {
      throw new IllegalArgumentException(
          Printable.line("The contract for " + name + " asks for nothing"));
    }
    return name;
  }

  /**
   * Stops a pipeline whose snapshot does not meet the contracts.
   *
   * @throws SchemaBreachException with every violation of every table
   */
  public void enforce(Snapshot snapshot) {
    ContractResult result = evaluate(snapshot);
    if (!result.passed()) {
      throw new SchemaBreachException(
          result.message(),
          result.tables().stream().flatMap(table -> table.violations().stream()).toList(),
          List.of());
    }
  }

  /**
   * What a newer version changes, table by table, and whom each change breaks.
   *
   * @throws IllegalArgumentException if a contract names no table, and there are several
   */
  public ContractDiff diff(Contracts newer) {
    return new ContractDiff(
        VersionPairing.differences(contracts, newer.contracts).stream()
            .map(ContractChange::new)
            .toList(),
        newer.contracts.stream().flatMap(contract -> contract.table().stream()).toList(),
        noteOn(Stream.concat(skipped.stream(), newer.skipped.stream()).distinct().toList()));
  }

  /**
   * Writes a file for each contract, named after its table, unless it is there already.
   *
   * @param overwrite whether to replace a file with other content, such as someone's edits
   * @return the files that were written
   * @throws IllegalStateException before it writes anything, if there is such a file and {@code
   *     overwrite} is false
   */
  public List<Path> writeTo(Path folder, boolean overwrite) {
    return ContractFolder.write(contracts, folder, overwrite);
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
