package io.schemadrift.monitor.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.schemadrift.monitor.FeedEntry;
import io.schemadrift.monitor.HistoryException;
import io.schemadrift.monitor.Monitor;
import io.schemadrift.monitor.MonitorStory;
import io.schemadrift.monitor.spi.Commit;
import io.schemadrift.monitor.spi.EntryFilter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DocumentsTest extends MonitorStory {
  @Test
  void everyStoredTextIsAsciiAndReadsBackWhole() {
    String comment = "größe \uD83D\uDE00 \uD800 \0";
    Monitor monitor = bench.has(orders().comment(comment)).baselined(b -> b.pinned(true));
    bench.has(orders("größe int").comment(comment));
    monitor.refresh();

    List<String> texts = new ArrayList<>(bench.history.state("shop").documents().values());
    texts.add(bench.history.entries("shop", EntryFilter.all(), 0, 1).get(0).document());
    texts.add(bench.history.attachment("shop", 1).orElseThrow());
    assertThat(texts).hasSize(6).allMatch(text -> text.matches("[ -~]+"));
    FeedEntry entry = bench.monitor().feed().entries().get(0);
    assertThat(entry.columnName()).contains("größe");
    assertThat(entry.tableAfter().orElseThrow().comment().value()).contains(comment);
  }

  @Test
  void aDamagedValueIsRefusedWithItsPlace() {
    bench.has(orders()).baselined();
    String head = bench.history.state("shop").documents().get("head");
    Map.of(
            head.replace("\"position\":0", "\"position\":\"x\""),
            "at position: expected a whole number",
            head.replace("\"database\":\"db\"", "\"database\":1"),
            "at snapshot.database: expected a string")
        .forEach(
            (damaged, message) -> {
              long version = bench.history.version("shop");
              bench.history.commit(
                  "shop", Commit.builder(version, version - 1).put("head", damaged).build());
              assertThatThrownBy(bench.monitor()::assets)
                  .isInstanceOf(HistoryException.class)
                  .hasMessageContaining(message);
            });
  }
}
