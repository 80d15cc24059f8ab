package io.schemadrift.diff.compare;

import static io.schemadrift.diff.Sketch.database;
import static io.schemadrift.diff.Sketch.name;
import static io.schemadrift.diff.Sketch.table;
import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Differ;
import io.schemadrift.json.SchemaJson;
import io.schemadrift.model.Index;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.TableName;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class OldNamesTest {
  private static final Snapshot BEFORE =
      database(table("users #1", "addr struct<zip:int,gone:date> #1").index(Index.on("addr")));
  private static final Snapshot AFTER =
      database(
          table("people #1", "home struct<zip:bigint> #1", "fresh text #2"), table("t", "n int"));
  private static final Diff DIFF = Differ.standard().diff(BEFORE, AFTER);

  @Test
  void everyChangeKnowsItsOldNames() {
    assertThat(names(DIFF))
        .containsExactly(
            "table_renamed app.users []",
            "column_renamed app.users [addr]",
            "column_removed app.users [addr, gone]",
            "column_type_changed app.users [addr, zip]",
            "column_added app.users []",
            "index_removed app.users []",
            "table_created - []");
  }

  @Test
  void aChangeOfAPartHasItsTableButIsNoChangeOfTheWhole() {
    assertThat(DIFF.changes().subList(1, 6))
        .allSatisfy(
            change -> {
              assertThat(change.enclosingTableBefore()).contains(BEFORE.table(name("users")));
              assertThat(change.enclosingTableAfter()).contains(AFTER.table(name("people")));
              assertThat(change.tableBefore()).isEmpty();
              assertThat(change.tableAfter()).isEmpty();
            });
  }

  @Test
  void aFileKeepsThemAtNoCost() {
    String json = SchemaJson.write(DIFF);
    assertThat(json)
        .contains("\"format_version\": 1")
        .doesNotContain("old_table", "old_column_path");
    assertThat(SchemaJson.readDiff(json)).isEqualTo(DIFF);
    assertThat(names(SchemaJson.readDiff(json))).isEqualTo(names(DIFF));
  }

  @Test
  void aFileWithoutTheRenamesSpellsThemOut() {
    Diff diff =
        Differ.builder()
            .ignore(ChangeType.TABLE_RENAMED, ChangeType.COLUMN_RENAMED)
            .build()
            .diff(BEFORE, AFTER);
    String json = SchemaJson.write(diff);
    assertThat(json).contains("\"format_version\": 2");
    assertThat(names(SchemaJson.readDiff(json))).isEqualTo(names(DIFF).subList(2, 7));
  }

  @Test
  void aTableThatKeptItsNameHasItAsItsOldOne() {
    Diff diff =
        Differ.standard().diff(database(table("t", "n int")), database(table("t", "n date")));
    assertThat(names(diff)).containsExactly("column_type_changed app.t [n]");
  }

  @Test
  void changesThatCameWithoutOldNamesNeedNoNewVersion() {
    Snapshot renamed = database(table("people #1", "home struct<zip:int,gone:date> #1"));
    List<Change> twoScans = new ArrayList<>(Differ.standard().diff(BEFORE, renamed).changes());
    twoScans.addAll(Differ.standard().diff(renamed, AFTER).changes());
    assertThat(SchemaJson.write(Diff.of(twoScans, List.of())))
        .contains("\"format_version\": 1")
        .doesNotContain("old_table", "old_column_path");
  }

  @Test
  void aSerializedChangeKeepsItsOldNamesAndLeavesItsTableBehind() throws Exception {
    Snapshot wide = database(table("people #1", "home struct<zip:bigint> #1", "unrelated text #2"));
    Change retyped = Differ.standard().diff(BEFORE, wide).changes().get(3);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(retyped);
    }
    assertThat(bytes.toString(StandardCharsets.ISO_8859_1)).doesNotContain("unrelated");
    Object read = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    assertThat(read).isEqualTo(retyped);
    assertThat(names((Change) read)).isEqualTo("column_type_changed app.users [addr, zip]");
  }

  private static List<String> names(Diff diff) {
    return diff.changes().stream().map(OldNamesTest::names).toList();
  }

  private static String names(Change change) {
    String table = change.oldTable().map(TableName::toString).orElse("-");
    return change.type().id() + " " + table + " " + change.oldColumnPath();
  }
}
