package io.schemadrift.files;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.fleet.FleetGroup;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class TextFleetTest extends Folders {
  private static final String WHOLE = "id,total\n1,2\n";
  private static final String FRACTION = "id;total\n1;2,5\n";
  private static final String EMPTY = "id,total\n1,\n";
  private static final String WORDS = "id,total\n1,x\n";

  private List<String> oddDays(String extension, String... days) throws IOException {
    for (int day = 1; day <= days.length; day++) {
      text("orders/day=" + day + "/part-0." + extension, days[day - 1]);
    }
    return source("orders").fleet().odd().stream()
        .map(FleetGroup::places)
        .flatMap(List::stream)
        .toList();
  }

  @Test
  void accidentsOfSamplesMakeNoFileOdd() throws IOException {
    assertThat(oddDays("csv", WHOLE, FRACTION, EMPTY, "id,total\n", "id,total\n1,n/a\n")).isEmpty();
  }

  @Test
  void anotherDelimiterDateFormatAndDecimalMarkMakeNoFileOdd() throws IOException {
    String usual = "id,paid,total\n1,2026-12-01,1.50\n";

    assertThat(oddDays("csv", usual, usual, "id;paid;total\n1;04.12.2026;1,50\n")).isEmpty();
  }

  @Test
  void emptyColumnsDoNotSideWithTheOddFile() throws IOException {
    assertThat(oddDays("csv", EMPTY, WHOLE, FRACTION, WORDS, EMPTY, EMPTY))
        .containsExactly("day=4");
    assertThat(source("orders").table().column("total").type().spelling()).isEqualTo("string");
  }

  @Test
  void aNewerFileInWhichAKeyIsRareHidesNoFileThatLostIt() throws IOException {
    String both = "{\"a\":1,\"b\":2}\n";
    String one = "{\"a\":1}\n";

    assertThat(
            oddDays(
                "jsonl", both.repeat(50), both.repeat(50), one.repeat(50), both + one.repeat(49)))
        .containsExactly("day=3");
  }
}
