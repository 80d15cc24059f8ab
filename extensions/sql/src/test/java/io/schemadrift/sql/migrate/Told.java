package io.schemadrift.sql.migrate;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Differ;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Warning;
import io.schemadrift.sql.Migrations;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The renames that a differ tells when it has the scripts, and neither ids nor guesses. */
final class Told {
  private Told() {}

  /** Each as {@code old>new} or {@code table.old>new}, in lower case. */
  static List<String> renames(Migrations migrations, Snapshot before, Snapshot after) {
    Differ.Builder differ = Differ.builder().guessRenames(false).separateDatabases();
    Diff diff = migrations.declareOn(differ, before, after).build().diff(before, after);
    assertThat(diff.warnings())
        .extracting(Warning::code)
        .doesNotContain(Warning.UNUSED_DECLARATION);
    List<String> renames = new ArrayList<>();
    for (Change change : diff.changes()) {
      if (change.type() == ChangeType.TABLE_RENAMED) {
        renames.add(change.tableBefore().orElseThrow().name().table() + ">" + table(change));
      } else if (change.type() == ChangeType.COLUMN_RENAMED) {
        renames.add(
            table(change)
                + "."
                + change.columnBefore().orElseThrow().name()
                + ">"
                + change.columnName().orElseThrow());
      }
    }
    return renames.stream().map(rename -> rename.toLowerCase(Locale.ROOT)).toList();
  }

  private static String table(Change change) {
    return change.table().orElseThrow().table();
  }
}
