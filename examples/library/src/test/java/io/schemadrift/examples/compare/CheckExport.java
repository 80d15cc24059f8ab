package io.schemadrift.examples.compare;

import io.schemadrift.diff.Impact;
import io.schemadrift.expect.DriftGate;
import io.schemadrift.files.FileSource;
import io.schemadrift.model.Snapshot;
import java.nio.file.Path;

public class CheckExport {
  public static void main(String[] args) {
    Snapshot yesterday = FileSource.of(Path.of(args[0])).snapshot();
    Snapshot today = FileSource.of(Path.of(args[1])).snapshot();
    DriftGate.failOn(Impact.BREAKING).enforce(yesterday, today);
  }
}
