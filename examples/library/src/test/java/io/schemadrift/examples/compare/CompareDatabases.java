package io.schemadrift.examples.compare;

import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Differ;
import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.model.Snapshot;
import io.schemadrift.report.DiffReport;

public class CompareDatabases {
  public static void main(String[] args) {
    Snapshot production = JdbcSource.of(args[0]).snapshot();
    Snapshot staging = JdbcSource.of(args[1]).snapshot();
    Diff diff = Differ.standard().diff(production, staging);
    System.out.print(DiffReport.text(diff));
  }
}
