package io.schemadrift.examples.ci;

import io.schemadrift.diff.Impact;
import io.schemadrift.expect.DriftGate;
import io.schemadrift.expect.GateResult;
import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.json.SchemaJson;
import io.schemadrift.model.Snapshot;
import io.schemadrift.report.DiffReport;
import io.schemadrift.report.JUnitReport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Holds a database to a committed snapshot, and leaves two reports for the CI server. */
public final class SchemaCheck {
  private SchemaCheck() {}

  /** Prints the verdict, and returns whether the check passed. */
  public static boolean passes(String url, Path baseline, Path reports) throws IOException {
    Snapshot expected = SchemaJson.readSnapshot(baseline);
    Snapshot actual = JdbcSource.of(url).snapshot();
    GateResult result = DriftGate.failOn(Impact.BREAKING).evaluate(expected, actual);

    JUnitReport tests = JUnitReport.named("schema").tables(expected, actual);
    tests.changes(result.diff(), result.changes());
    result.doubts().forEach(doubt -> tests.error("schema", doubt));
    Files.createDirectories(reports);
    Files.writeString(reports.resolve("drift.xml"), tests.xml());
    Files.writeString(reports.resolve("drift.md"), DiffReport.markdown(result.diff()));

    System.out.println(result.message());
    return result.passed();
  }
}
