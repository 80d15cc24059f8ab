package io.schemadrift.expect.golden;

import io.schemadrift.diff.Differ;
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
  public Optional<String> check(Snapshot snapshot, Differ differ) {
    Snapshot actual = snapshot.golden();
    if (actual.tables().isEmpty() && actual.objects().isEmpty()) {
      return Optional.of(
          "Nothing was compared. The snapshot has no table but those of Flyway or Liquibase");
    }
    if (Boolean.getBoolean(UPDATE_PROPERTY)) {
      KeptSnapshot.write(actual, file);
      return Optional.empty();
    }
    if (Files.notExists(file)) {
      return Optional.of(
          "The golden file %s does not exist.\nTo create it, %s, and commit the file."
              .formatted(file.toAbsolutePath(), RUN_WITH));
    }
    Snapshot expected;
    try {
      expected = SchemaJson.readSnapshot(file).golden();
    } catch (SnapshotException e) {
      return Optional.of(e.getMessage() + "\nTo write it anew, " + RUN_WITH + ".");
    }
    List<String> differences = differences(expected, actual, differ);
    return differences.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "%s\nIf that is intended, %s, and commit the file."
                .formatted(
                    Wording.list("The schema differs from the golden file " + file, differences),
                    RUN_WITH));
  }

  private static List<String> differences(Snapshot expected, Snapshot actual, Differ differ) {
    // Between engines only what is portable is compared, which would let changes through.
    if (expected.engine().isPresent() && !expected.engine().equals(actual.engine())) {
      return List.of(
          Printable.line(
              "The file is of %s, but the schema is of %s. Keep a golden file for each engine"
                  .formatted(expected.engine().get(), actual.engine().orElse("no engine"))));
    }
    return SnapshotMatch.differences(unscoped(expected), unscoped(actual), differ);
  }

  /** A table that only one side's scope covers is a mismatch too. */
  private static Snapshot unscoped(Snapshot golden) {
    return golden.toBuilder().scope(Scope.all()).build();
  }
}
