package app;

import io.schemadrift.diff.Differ;
import io.schemadrift.json.SchemaJson;
import io.schemadrift.model.Snapshot;
import io.schemadrift.report.DiffReport;
import java.nio.file.Path;

/** Compares two snapshot files. */
public final class UsesCore {
  public static void main(String[] arguments) {
    Snapshot before = SchemaJson.readSnapshot(Path.of(arguments[0]));
    Snapshot after = SchemaJson.readSnapshot(Path.of(arguments[1]));
    System.out.print(DiffReport.text(Differ.standard().diff(before, after)));
  }
}
