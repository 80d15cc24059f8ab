package io.schemadrift.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.diff.Impact;
import io.schemadrift.expect.DriftGate;
import io.schemadrift.model.Column;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.model.Warning;
import io.schemadrift.report.FleetReport;
import org.junit.jupiter.api.Test;

class FileFleetTest {
  private static Table orders(String name, String total) {
    return Table.builder(TableName.of("", name))
        .engine("parquet")
        .column(Column.of("total", DataType.parse(total)))
        .build();
  }

  @Test
  void namesOddFilesByTheirPartition() {
    Fleet.Builder files = Fleet.builder();
    for (int i = 0; i < 2100; i++) {
      String path = "day=" + i / 70 + "/" + i % 70 + ".parquet";
      files.file(path, orders(path, i / 70 == 22 && i % 70 < 3 ? "string" : "double"));
    }
    Fleet fleet = files.build();

    assertThat(FleetReport.text(fleet))
        .isEqualTo(
            """
            2,097 files are alike; day=22: total changed from double to string, in 3 of 2,100 files

            day=22 (day=22/0.parquet, day=22/1.parquet and day=22/2.parquet), against day=0/0.parquet
              BREAKING  total changed from double to string
            """);
    assertThat(fleet.odd().get(0).places()).containsExactly("day=22");
  }

  @Test
  void theReferenceMayBeGivenByItsWholePath() {
    Fleet.Builder files =
        Fleet.builder()
            .file("a.parquet", orders("a", "double"))
            .file("day=2/a.parquet", orders("a", "string"));

    assertThat(files.reference("/lake/orders/day=2/a.parquet").build().reference())
        .isEqualTo("day=2/a.parquet");
    assertThat(files.reference("orders\\a.parquet").build().reference()).isEqualTo("a.parquet");
  }

  @Test
  void aFileAtTheTopStandsForItself() {
    Fleet fleet =
        Fleet.builder()
            .file("a.parquet", orders("a", "double"))
            .file("b.parquet", orders("b", "string"))
            .build();

    assertThat(fleet.odd().get(0))
        .hasToString("b.parquet: total changed from double to string, in 1 of 2 files");
  }

  @Test
  void oneFileIsAFleetButAnUnreadableOneStopsAGate() {
    Fleet.Builder files = Fleet.builder().file("a.parquet", orders("a", "double"));
    DriftGate gate = DriftGate.failOn(Impact.SAFE);

    assertThat(files.build().summary()).isEqualTo("There is only one file");
    assertThat(gate.evaluate(files.build().diff()).passed()).isTrue();

    files.warning(Warning.of(Warning.FILES_UNREADABLE, "b.parquet is truncated"));
    assertThat(gate.evaluate(files.build().diff()).doubts())
        .containsExactly("b.parquet is truncated");
  }
}
