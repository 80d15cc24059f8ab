package io.schemadrift.sql.scripts;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Differ;
import io.schemadrift.model.Column;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Warning;
import io.schemadrift.report.DiffReport;
import io.schemadrift.sql.ScriptSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.io.TempDir;

/** A folder into which a test writes scripts. */
abstract class ScriptFolder {
  @TempDir Path folder;

  Path write(String name, String text) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  Snapshot run(String scratch) {
    return run(folder, scratch);
  }

  static Snapshot run(Path path, String scratch) {
    return ScriptSource.builder(path).scratch(scratch).build().snapshot();
  }

  static List<String> tables(Snapshot snapshot) {
    return snapshot.tables().stream()
        .map(table -> table.name().table().toLowerCase(Locale.ROOT))
        .toList();
  }

  static List<String> columns(Snapshot snapshot, String table) {
    return snapshot.table(table).columns().stream()
        .map(Column::name)
        .map(name -> name.toLowerCase(Locale.ROOT))
        .toList();
  }

  static String warnings(Snapshot snapshot) {
    return snapshot.warnings().stream().map(Warning::message).toList().toString();
  }

  static void assertNoChange(Snapshot one, Snapshot other) {
    for (Diff diff :
        List.of(Differ.standard().diff(one, other), Differ.standard().diff(other, one))) {
      assertThat(diff.changes()).as(DiffReport.of(diff).text()).isEmpty();
    }
  }
}
