package io.schemadrift.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Differ;
import io.schemadrift.diff.Impact;
import io.schemadrift.expect.DriftGate;
import io.schemadrift.fleet.Fleet;
import io.schemadrift.fleet.FleetGroup;
import io.schemadrift.json.SchemaJson;
import io.schemadrift.model.Column;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TypeFact;
import io.schemadrift.model.Warning;
import io.schemadrift.monitor.Monitor;
import io.schemadrift.monitor.RefreshResult;
import io.schemadrift.source.SnapshotException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FolderTableTest extends Folders {
  @Test
  void skipsWhatWritersLeaveBehind() throws IOException {
    parquet("orders/day=1/part-0.parquet", OLD);
    for (String name :
        List.of(
            "_SUCCESS",
            "day=1/.part-0.parquet.crc",
            "day=1/part-0.parquet.md5",
            "_temporary/0/part-9.parquet",
            "day=1/part-1.parquet._COPYING_",
            "day=1_$folder$",
            ".DS_Store",
            "README.md",
            "_metadata",
            "~$orders.csv")) {
      text("orders/" + name, "junk");
    }

    Snapshot snapshot = source("orders").snapshot();

    assertThat(names(snapshot.table("orders"))).containsExactly("id", "total", "day");
    assertThat(snapshot.table("orders").partitioning().value()).contains("\"day\"");
    assertThat(snapshot.warnings()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "day=9/a.parquet, day=10/a.parquet",
    "year=2023/month=12/a.parquet, year=2024/month=1/a.parquet",
    "month=12/year=2023/a.parquet, month=1/year=2024/a.parquet",
    "month=Mar/a.parquet, month=Apr/a.parquet",
    "store=9/day=21/a.parquet, store=3/day=22/a.parquet",
    "country=US/shipped=2024-05-21/a.parquet, country=DE/shipped=2024-05-22/a.parquet",
    "day=__HIVE_DEFAULT_PARTITION__/a.parquet, day=0/a.parquet",
    "date=2024-05-21/hour=23/a.parquet, date=2024-05-22/hour=0/a.parquet",
    "2024/9/30/a.parquet, 2024/10/1/a.parquet",
    "day=1/part-99.parquet, day=2/part-0.parquet",
    "part-9.parquet, part-10.parquet",
    "shop9_20240521.parquet, shop1_2024-05-22.parquet",
    "shop9_2024-05-21/a.parquet, shop1_2024-05-22/a.parquet",
    "a.parquet, b.parquet"
  })
  void thePathTellsTheNewestWhateverTheTimes(String older, String newer) throws IOException {
    Files.setLastModifiedTime(parquet(newer, WIDER), FileTime.fromMillis(0));
    parquet(older, OLD);

    assertThat(names(FileSource.builder(root).layout(FileSource.Layout.TABLE).build().table()))
        .contains("channel");
  }

  @Test
  void theTimeTellsOnlyAmongRandomNames() throws IOException {
    Path first =
        parquet("part-00007-ffffffff-1111-4111-8111-111111111111-c000.snappy.parquet", OLD);
    parquet("part-00000-00000000-1111-4111-8111-111111111111-c000.snappy.parquet", WIDER);
    Files.setLastModifiedTime(first, FileTime.fromMillis(0));

    assertThat(names(FileSource.of(root).table())).contains("channel");
  }

  @Test
  void infersPartitionTypesFromUnescapedValues() throws IOException {
    parquet("month=05/on=2024-05-22/at=2024-05-22 10%3A30%3A00/sales%20area=eu/a.parquet", OLD);
    parquet(
        "month=10/on=__HIVE_DEFAULT_PARTITION__/at=2024-10-22 10%3A30%3A00/sales%20area=100%/a.parquet",
        OLD);

    assertThat(FileSource.of(root).table().columns().subList(2, 6))
        .map(Column::toString)
        .containsExactly(
            "month bigint (inferred)",
            "on date (inferred)",
            "at timestamp (inferred)",
            "sales area string (inferred)");
  }

  @Test
  void newPartitionValuesAreNoChangeUnlessOfAnotherKind() throws IOException {
    FileSource source = FileSource.of(root);
    parquet("n=__HIVE_DEFAULT_PARTITION__/a.parquet", OLD);
    Table before = source.table();
    for (String value : List.of("09", "10", "3000000000", "1.5")) {
      parquet("n=" + value + "/a.parquet", OLD);
      assertThat(Differ.standard().diff(before, source.table()).changes()).as(value).isEmpty();
      before = source.table();
    }

    parquet("n=many/a.parquet", OLD);
    assertThat(Differ.standard().diff(before, source.table()).changes())
        .map(Change::type)
        .containsExactly(ChangeType.COLUMN_TYPE_CHANGED);
  }

  @Test
  void aPartitionColumnThatTheFilesHaveKeepsItsType() throws IOException {
    parquet("ID=1/a.parquet", OLD);

    Table table = FileSource.of(root).table();

    assertThat(names(table)).containsExactly("id", "total");
    assertThat(table.column("id").type().facts()).doesNotContainKey(TypeFact.INFERRED);
  }

  @Test
  void filesAtAnotherDepthDisagree() throws IOException {
    parquet("day=1/a.parquet", OLD);
    parquet("day=2/a.parquet", OLD);
    parquet("day=3/hour=0/a.parquet", OLD);

    assertThat(names(FileSource.of(root).table())).endsWith("day", "hour");
    assertThat(FileSource.of(root).fleet().odd())
        .singleElement()
        .asString()
        .startsWith("day=3/hour=0: ");
  }

  @Test
  void namesTheOddFilesAndAGateCanRefuseThem() throws IOException {
    for (int day = 20; day <= 23; day++) {
      parquet("orders/day=" + day + "/a.parquet", day + "::INT AS id, 1.5::DOUBLE AS total");
    }
    FileSource orders = source("orders");
    Snapshot before = orders.snapshot();
    parquet("orders/day=22/b.parquet", RETYPED);
    Snapshot after = orders.snapshot();
    String summary =
        "4 files are alike; day=22: total changed from double to string, in 1 of 5 files";
    DriftGate gate = DriftGate.failOn(Impact.SAFE);

    assertThat(orders.fleet().summary()).isEqualTo(summary);
    assertThat(warnings(after, Warning.FILES_DISAGREE))
        .containsExactly("its files disagree. " + summary);
    assertThat(gate.evaluate(before, after).passed()).isTrue();
    assertThat(gate.filesMustAgree().evaluate(before, before).passed()).isTrue();
    assertThat(
            gate.filesMustAgree().evaluate(before.table("orders"), orders.table()).disagreements())
        .hasSize(1);
    assertThatThrownBy(
            () -> gate.filesMustAgree().enforceAndRecord(root.resolve("baseline.json"), after))
        .hasMessageContaining(summary);
  }

  @Test
  void samplesThatShowLessAreNotOdd() throws IOException {
    text("day=1/a.csv", "id,total,note\n1,1.5,x\n");
    text("day=2/a.csv", "id,total,note\n2,2,\n");
    text("day=2/b.csv", "");

    assertThat(FileSource.of(root).fleet().odd()).isEmpty();
    assertThat(FileSource.of(root).table().columns())
        .map(column -> column.type().spelling())
        .containsExactly("bigint", "double", "string", "bigint");
  }

  @Test
  void anEmptyColumnDoesNotHideThatOthersDisagree() throws IOException {
    text("1.csv", "id,total\n1,\n");
    text("2.csv", "id,total\n1,1.5\n");
    text("3.csv", "id,total\n1,much\n");
    text("4.csv", "id,total\n1,\n");

    Fleet fleet = FileSource.of(root).fleet();

    assertThat(fleet.alike()).containsExactly("1.csv", "2.csv", "4.csv");
    assertThat(fleet.odd()).map(FleetGroup::members).containsExactly(List.of("3.csv"));
  }

  @Test
  void aStrayOfAnotherFormatIsNamedAndDecidesNothing() throws IOException {
    parquet("a.parquet", OLD);
    text("summary.csv", "name,rows\na,1\n");
    text("job.py", "print(1, 2)\nprint(3, 4)\n");

    Snapshot snapshot = FileSource.of(root).snapshot();

    assertThat(names(snapshot.tables().get(0))).containsExactly("id", "total");
    assertThat(warnings(snapshot, Warning.FILES_DISAGREE))
        .singleElement()
        .asString()
        .contains("several formats", "summary.csv");
    assertThat(warnings(snapshot, Warning.FILES_SKIPPED))
        .singleElement()
        .asString()
        .endsWith(": job.py");
  }

  @Test
  void anEmptyExportIsNamedWhateverItsAgeAndStopsNoGate() throws IOException {
    text("pay_1.csv", "id\n1\n");
    Snapshot before = FileSource.of(root).snapshot();
    text("pay_2.csv", "");
    text("pay_3.csv", "id\n1\n");
    text("pay_4.csv", "");

    Snapshot after = FileSource.of(root).snapshot();

    String message = "skipped what is empty: pay_4.csv, pay_2.csv";
    assertThat(warnings(after, Warning.FILES_SKIPPED)).containsExactly(message);
    assertThat(FileSource.of(root).fleet().warnings())
        .map(Warning::message)
        .containsExactly(message);
    DriftGate gate = DriftGate.failOn(Impact.SAFE).filesMustAgree();
    assertThat(gate.evaluate(before, after).passed()).isTrue();
    assertThat(gate.evaluate(FileSource.of(root).fleet().diff()).passed()).isTrue();
  }

  @Test
  void markersAndTheEmptyPartsOfAJobThatWroteRowsAreNotNamed() throws IOException {
    text("day=1/_SUCCESS", "");
    text("day=1/DONE", "");
    text("day=1/export.ok", "");
    text("day=1/part-00000.csv", "");
    text("day=1/part-00001.csv", "id\n1\n");
    text("day=2/000000_0", "");
    text("day=3/part-00000.csv", "");
    text("day=4/part-00000.csv", "id\n1\n");

    assertThat(warnings(FileSource.of(root).snapshot(), Warning.FILES_SKIPPED))
        .containsExactly("skipped what is empty: day=3/part-00000.csv");
  }

  @Test
  void anOldTruncatedFileIsNamedAndStopsAGate() throws IOException {
    truncated("day=1/a.parquet");
    bytes("day=1/b.parquet", new byte[0]);
    parquet("day=2/a.parquet", OLD);

    Snapshot snapshot = FileSource.of(root).snapshot();

    assertThat(names(snapshot.tables().get(0))).contains("total");
    assertThat(warnings(snapshot, Warning.FILES_UNREADABLE))
        .singleElement()
        .asString()
        .contains("day=1/a.parquet", "day=1/b.parquet")
        .doesNotContain(root.toString());
    assertThat(DriftGate.failOn(Impact.BREAKING).evaluate(snapshot, snapshot).doubts()).hasSize(1);
    assertThat(
            DriftGate.failOn(Impact.BREAKING).evaluate(FileSource.of(root).fleet().diff()).passed())
        .isFalse();
  }

  @Test
  void aTruncatedNewestFileNeverReadsAsDroppedColumns() throws IOException {
    parquet("day=1/a.parquet", OLD);
    parquet("day=2/a.parquet", WIDER);
    FileSource used = FileSource.of(root);
    Snapshot before = used.snapshot();
    truncated("day=2/a.parquet");

    for (FileSource source : List.of(used, used, FileSource.of(root))) {
      Diff diff = Differ.standard().diff(before, source.snapshot());
      assertThat(diff.changes()).isEmpty();
      assertThat(diff.warnings())
          .map(Warning::code)
          .contains(Warning.COLUMNS_UNKNOWN, Warning.FILES_UNREADABLE);
      assertThatThrownBy(source::table).hasMessageContaining("day=2/a.parquet");
    }
  }

  @Test
  void aMonitorFollowsAWriterThatAlwaysHasAFileOpen() throws IOException {
    parquet("1.parquet", OLD);
    try (Monitor monitor = Monitor.builder("lake", FileSource.of(root)).build()) {
      monitor.refresh();
      truncated("2.parquet");
      RefreshResult meanwhile = monitor.refresh();
      assertThat(meanwhile.changesDetected()).isFalse();
      assertThat(meanwhile.warnings()).map(Warning::code).containsExactly(Warning.FILES_UNREADABLE);

      parquet("2.parquet", WIDER);
      truncated("3.parquet");
      assertThat(monitor.refresh().diff().changes())
          .map(Change::type)
          .containsExactly(ChangeType.COLUMN_ADDED);

      parquet("3.parquet", WIDER);
      RefreshResult settled = monitor.refresh();
      assertThat(settled.changesDetected()).isFalse();
      assertThat(settled.warnings()).map(Warning::code).containsExactly(Warning.FILES_DISAGREE);
    }
  }

  @Test
  void listsAgainWhenAFileVanishes() throws IOException {
    parquet("1.parquet", OLD);
    Path compacted = parquet("2.parquet", WIDER);
    FileSource.Progress compaction =
        (done, total) ->
            assertThatCode(
                    () -> {
                      if (Files.exists(compacted)) {
                        Files.move(compacted, root.resolve("3.parquet"));
                      }
                    })
                .doesNotThrowAnyException();

    Snapshot snapshot = FileSource.builder(root).progress(compaction).build().snapshot();

    assertThat(names(snapshot.tables().get(0))).contains("channel");
    assertThat(warnings(snapshot, Warning.FILES_UNREADABLE)).isEmpty();
  }

  @Test
  void saysWhyAFolderHasNoSchema() throws IOException {
    text("empty/_SUCCESS", "");
    text("blank/a.csv", "");
    text("orc/a.orc", "ORC");
    truncated("broken/a.parquet");
    truncated("broken/b.parquet");

    assertThatThrownBy(source("empty")::snapshot).hasMessageContaining("holds no data files");
    assertThatThrownBy(source("blank")::snapshot).hasMessageContaining("all its files are empty");
    assertThatThrownBy(source("blank/a.csv")::snapshot).hasMessageContaining("it is empty");
    assertThatThrownBy(source("orc")::snapshot)
        .hasMessageContainingAll("a.orc", "reads Parquet files");
    assertThatThrownBy(source("broken")::snapshot)
        .hasMessageContainingAll("None of the 2 files", "b.parquet");
    assertThatThrownBy(source("none")::snapshot)
        .isInstanceOf(SnapshotException.class)
        .hasMessageContaining("no such file or folder");
  }

  @Test
  void linksNeitherLoopNorCountTwice() throws IOException {
    parquet("orders/day=1/a.parquet", OLD);
    parquet("elsewhere/a.parquet", OLD);
    Files.createSymbolicLink(root.resolve("orders/day=2"), root.resolve("elsewhere"));
    Files.createSymbolicLink(root.resolve("orders/latest"), root.resolve("orders/day=1"));
    Files.createSymbolicLink(root.resolve("orders/day=1/up"), root);
    Files.createSymbolicLink(root.resolve("elsewhere/self"), root.resolve("elsewhere"));

    assertThat(source("orders").fleet().members())
        .containsExactly("day=1/a.parquet", "day=2/a.parquet");
  }

  @Test
  void aSnapshotIsTheSameAnywhereAndSurvivesItsFile() throws IOException {
    for (String copy : List.of("one", "two")) {
      truncated(copy + "/orders/day=0/a.parquet");
      parquet(copy + "/orders/day=1/a.parquet", OLD);
      parquet(copy + "/orders/day=2/a.parquet", WIDER);
    }
    Snapshot snapshot = source("one/orders").snapshot();
    SchemaJson.write(snapshot, root.resolve("snapshot.json"));

    assertThat(source("two/orders").snapshot())
        .isEqualTo(snapshot)
        .isEqualTo(SchemaJson.readSnapshot(root.resolve("snapshot.json")));
  }
}
