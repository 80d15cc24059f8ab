package io.schemadrift.expect.mismatch;

import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.model.names.MigrationTables;
import io.schemadrift.text.Printable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.Set;

/** Holds a snapshot to a list of all its tables and views. */
public final class TableList {
  private TableList() {}

  public static Optional<Mismatch> mismatch(List<String> expected, Snapshot actual) {
    List<String> problems = new ArrayList<>();
    List<String> found = new ArrayList<>();
    Set<TableName> named = new HashSet<>();
    for (String name : expected) {
      try {
        named.add(actual.table(name).name());
        found.add(name);
      } catch (NoSuchElementException e) {
        problems.add(Printable.line(String.valueOf(e.getMessage())));
      }
    }
    for (Table table : actual.tables()) {
      if (!named.contains(table.name()) && !MigrationTables.contains(table.name())) {
        problems.add(
            Printable.line("unexpected: " + table.kind().displayName() + " " + table.name()));
        found.add(table.name().toString());
      }
    }
    String message = Wording.list("The tables are not the expected ones", problems);
    return problems.isEmpty()
        ? Optional.empty()
        : Optional.of(new Mismatch(message, Listing.lines(expected), Listing.lines(found)));
  }
}
