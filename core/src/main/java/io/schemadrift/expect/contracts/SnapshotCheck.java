package io.schemadrift.expect.contracts;

import io.schemadrift.expect.ExpectedSchema;
import io.schemadrift.expect.Violation.Kind;
import io.schemadrift.expect.fields.ContractCheck;
import io.schemadrift.expect.fields.Finding;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.model.names.Names;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Holds the tables of a snapshot to the contracts that name them. */
public final class SnapshotCheck {
  private final Snapshot snapshot;
  private final Scope selected;
  private final Map<TableName, Table> tables;
  private final TableFinder finder;
  private final Map<TableName, List<Finding>> findings = new LinkedHashMap<>();

  /** The tables that some contract names with their schema. */
  private final Set<TableName> spokenFor;

  private SnapshotCheck(List<ExpectedSchema> contracts, Snapshot snapshot, Scope selected) {
    this.snapshot = snapshot;
    this.selected = selected;
    tables = snapshot.tables().stream().collect(Collectors.toMap(Table::name, table -> table));
    finder =
        new TableFinder(
            snapshot.tables().stream().map(Table::name).filter(selected::contains).toList());
    spokenFor =
        contracts.stream()
            .map(NamedTable::of)
            .filter(name -> !name.schema().isEmpty())
            .flatMap(name -> finder.find(name).stream())
            .collect(Collectors.toSet());
  }

  /** What each selected table breaks, in the order of the contracts, which all name a table. */
  public static Map<TableName, List<Finding>> findings(
      List<ExpectedSchema> contracts, Snapshot snapshot, Scope selected) {
    SnapshotCheck check = new SnapshotCheck(contracts, snapshot, selected);
    contracts.forEach(check::check);
    check.mergeMissingTables();
    return check.findings;
  }

  private void check(ExpectedSchema contract) {
    String name = contract.table().orElseThrow();
    TableName wanted = NamedTable.parse(name);
    List<TableName> found = candidates(name);
    if (found.size() == 1) {
      Table table = Objects.requireNonNull(tables.get(found.get(0)));
      of(table.name())
          .addAll(ContractCheck.violations(contract, table, snapshot.engine().orElse("")));
    } else if (found.size() > 1) {
      String message =
          "Several tables are named %s: %s. Name one of them exactly, with its schema"
              .formatted(name, listed(found));
      of(wanted).add(new Finding(Kind.AMBIGUOUS_TABLE, null, message, message, null));
    } else if (Selection.mayHold(selected, wanted)) {
      of(wanted).add(missing(name, wanted));
    }
  }

  /** A dbt model has no schema, and is often named like a source's table, which has one. */
  private List<TableName> candidates(String name) {
    List<TableName> found = finder.find(name);
    List<TableName> free = found.stream().filter(table -> !spokenFor.contains(table)).toList();
    return free.size() == 1 ? free : found;
  }

  /** Two formats may spell one missing table differently. The spelling with a schema stays. */
  private void mergeMissingTables() {
    List<TableName> missing =
        findings.keySet().stream().filter(name -> finder.find(name).isEmpty()).toList();
    Set<String> placed =
        missing.stream()
            .filter(name -> !name.schema().isEmpty())
            .map(name -> Names.fold(name.table()))
            .collect(Collectors.toSet());
    Set<String> seen = new HashSet<>();
    for (TableName name : missing) {
      boolean vaguer = name.schema().isEmpty() && placed.contains(Names.fold(name.table()));
      if (vaguer || !seen.add(Names.fold(name.toString()))) {
        findings.remove(name);
      }
    }
  }

  private List<Finding> of(TableName table) {
    return findings.computeIfAbsent(table, name -> new ArrayList<>());
  }

  private Finding missing(String name, TableName wanted) {
    List<TableName> elsewhere = finder.namesakes(wanted);
    String message =
        Selection.mayHold(snapshot.scope(), wanted)
            ? "There is no table "
                + name
                + (selected.equals(Scope.all()) ? "" : " in the scope " + selected)
            : "The table " + name + " lies outside the snapshot's scope: " + snapshot.scope();
    message += elsewhere.isEmpty() ? "" : ". Another schema has one: " + listed(elsewhere);
    String suggestion = elsewhere.size() == 1 ? elsewhere.get(0).toString() : null;
    return new Finding(Kind.MISSING_TABLE, null, message, message, suggestion);
  }

  private static String listed(List<TableName> names) {
    return names.stream().map(TableName::toString).collect(Collectors.joining(", "));
  }
}
