package io.schemadrift.sql;

import io.schemadrift.diff.Differ;
import io.schemadrift.model.Snapshot;
import io.schemadrift.sql.migrate.DeclaredRenames;
import io.schemadrift.sql.migrate.MigrationScript;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * Migration scripts, whose renames a differ can take for certain on any engine. They may include
 * scripts that ran before the earlier snapshot or have yet to run. Immutable.
 *
 * <pre>{@code
 * Migrations migrations = Migrations.read(Path.of("db/migration"));
 * Diff diff = migrations.declareOn(Differ.builder(), before, after).build().diff(before, after);
 * }</pre>
 */
public final class Migrations {
  private final List<MigrationScript> scripts;

  private Migrations(List<MigrationScript> scripts) {
    this.scripts = scripts;
  }

  /**
   * Reads one file, or the {@code .sql} files in and below a folder in the order of their versions.
   * A folder's undo scripts are left out.
   *
   * @throws java.io.UncheckedIOException if a file cannot be read
   * @throws IllegalArgumentException if a file is not UTF-8 or too large, or the folder has none
   */
  public static Migrations read(Path folderOrFile) {
    return new Migrations(MigrationScript.in(Objects.requireNonNull(folderOrFile, "folderOrFile")));
  }

  /** Takes the texts of scripts, in the order in which they run. */
  public static Migrations of(String... scripts) {
    return new Migrations(
        IntStream.range(0, scripts.length)
            .mapToObj(i -> new MigrationScript("script " + (i + 1), scripts[i]))
            .toList());
  }

  /**
   * Declares the renames that lead from {@code before} to {@code after}, and returns {@code
   * differ}. They hold for these two snapshots only.
   *
   * @throws IllegalArgumentException with its file and line, if a statement looks like a rename and
   *     cannot be read
   */
  public Differ.Builder declareOn(Differ.Builder differ, Snapshot before, Snapshot after) {
    Objects.requireNonNull(differ, "differ");
    DeclaredRenames.of(
            scripts,
            Objects.requireNonNull(before, "before"),
            Objects.requireNonNull(after, "after"))
        .declareOn(differ);
    return differ;
  }
}
