package io.schemadrift.expect.golden;

import io.schemadrift.diff.Differ;
import io.schemadrift.expect.mismatch.Mismatch;
import io.schemadrift.expect.mismatch.SnapshotMatch;
import io.schemadrift.expect.mismatch.Wording;
import io.schemadrift.json.SchemaJson;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import io.schemadrift.source.SnapshotException;
import io.schemadrift.text.Printable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Holds a snapshot to a file that is kept in version control, or writes that file. */
public record GoldenFile(Path file) {
  static final String UPDATE_PROPERTY = "schemadrift.updateGolden";
  private static final String RUN_WITH = "run the test with -D" + UPDATE_PROPERTY + "=true";

  /** The failure, if there is one. */
  public Optional<Mismatch> check(Snapshot snapshot, Differ differ) {
    Snapshot actual = snapshot.golden();
    if (actual.tables().isEmpty() && actual.objects().isEmpty()) {
      return failure(
          "Nothing was compared. The snapshot has no table but those of Flyway or Liquibase");
    }
    if (Boolean.getBoolean(UPDATE_PROPERTY)) {
      KeptSnapshot.write(actual, file);
      return Optional.empty();
    }
    if (Files.notExists(file)) {
      return failure(
          "The golden file %s does not exist.\nTo create it, %s, and commit the file."
              .formatted(file.toAbsolutePath(), RUN_WITH));
    }
    Snapshot expected;
    try {
      expected = SchemaJson.readSnapshot(file).golden();
    } catch (SnapshotException e) {
      return failure(e.getMessage() + "\nTo write it anew, " + RUN_WITH + ".");
    }
    String heading = "The schema differs from the golden file " + file;
    String advice = "\nIf that is intended, " + RUN_WITH + ", and commit the file.";
    // Between engines only what is portable is compared, which would let changes through.
    if (expected.engine().isPresent() && !expected.engine().equals(actual.engine())) {
      String engines =
          "The file is of %s, but the schema is of %s. Keep a golden file for each engine"
              .formatted(expected.engine().get(), actual.engine().orElse("no engine"));
      return failure(Wording.list(heading, List.of(Printable.line(engines))) + advice);
    }
    return SnapshotMatch.mismatch(heading, unscoped(expected), unscoped(actual), differ)
        .map(found -> new Mismatch(found.message() + advice, found.expected(), found.actual()));
  }

  private static Optional<Mismatch> failure(String message) {
    return Optional.of(Mismatch.of(message));
  }

  /** A table that only one side's scope covers is a mismatch too. */
  private static Snapshot unscoped(Snapshot golden) {
    return golden.toBuilder().scope(Scope.all()).build();
  }
}
