package io.schemadrift.expect;

import io.schemadrift.expect.fields.Finding;
import io.schemadrift.expect.mismatch.Wording;
import io.schemadrift.model.TableName;
import io.schemadrift.report.JUnitReport;
import io.schemadrift.text.Printable;
import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/** How each table of a snapshot met its {@linkplain Contracts contracts}. */
public final class ContractResult implements Serializable {
  private static final long serialVersionUID = 1;

  private final List<CheckedTable> tables;
  private final boolean namesTables;

  ContractResult(List<CheckedTable> tables, boolean namesTables) {
    this.tables = List.copyOf(tables);
    this.namesTables = namesTables;
  }

  /** Whether every contract named its table. */
  boolean namesTables() {
    return namesTables;
  }

  /** Whether no table has a violation. */
  public boolean passed() {
    return tables.stream().allMatch(CheckedTable::passed);
  }

  /** Each table once, missing ones too, in the order of the contracts. */
  public List<CheckedTable> tables() {
    return tables;
  }

  /** Every violation under its table, and a count if there are several tables. Safe to print. */
  public String message() {
    if (tables.size() == 1) {
      return tables.get(0).toString();
    }
    List<CheckedTable> broken = tables.stream().filter(table -> !table.passed()).toList();
    if (broken.isEmpty()) {
      return "All " + tables.size() + " tables meet their contracts";
    }
    return broken.stream().map(table -> table + "\n").collect(Collectors.joining())
        + (broken.size() + " of " + tables.size() + " tables ")
        + (broken.size() == 1 ? "breaks its contract" : "break their contracts");
  }

  /** Adds a test for each table to a report, and returns that. A violation fails it. */
  public JUnitReport addTo(JUnitReport report) {
    for (CheckedTable table : tables) {
      List<String> failures = table.violations().stream().map(Violation::message).toList();
      report.test(table.name().toString(), failures, table.passed() ? "" : table.toString());
    }
    return report;
  }

  @Override
  public String toString() {
    return message();
  }

  /** One table, with the violations of all the contracts that name it. */
  public static final class CheckedTable implements Serializable {
    private static final long serialVersionUID = 1;

    private final TableName name;
    private final List<Violation> violations;

    CheckedTable(TableName name, List<Finding> findings) {
      this.name = name;
      violations =
          findings.stream()
              .map(Violation::new)
              .distinct()
              .sorted(Comparator.comparing(Violation::kind))
              .toList();
    }

    /**
     * The name as the source has it, or as the contract does if no one table was found. The schema
     * is empty where there is none.
     */
    public TableName name() {
      return name;
    }

    /** Every violation, in the order of their kinds. */
    public List<Violation> violations() {
      return violations;
    }

    /** Whether there is no violation. */
    public boolean passed() {
      return violations.isEmpty();
    }

    /** The verdict, with each violation on a line of its own. */
    @Override
    public String toString() {
      String shown = Printable.line(name.toString());
      return passed()
          ? shown + " meets its contract"
          : Wording.list(
              shown + " breaks its contract", violations.stream().map(Violation::message).toList());
    }
  }
}
