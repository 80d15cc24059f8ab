package io.schemadrift.tool.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.tool.InProcessTool;
import io.schemadrift.tool.Outcome;
import io.schemadrift.tool.Receiver;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Each refresh is a run of its own, which shares only files with the others. */
class CronAlertsTest extends InProcessTool {
  private Receiver receiver;

  @BeforeEach
  void baseline() throws IOException {
    receiver = new Receiver();
    variables.put("SHOP", h2("shop", "create table orders (id int)"));
    variables.put("HOOK", receiver.url());
    variables.put("XDG_STATE_HOME", path("state"));
    Files.createDirectory(folder.resolve("disk"));
    configure("failures_before_alert: 2");
    refresh().exits(0);
  }

  @AfterEach
  void stop() {
    receiver.close();
  }

  private void configure(String more) throws IOException {
    write(
        "shop.yaml",
        """
        connection: SHOP
        history: disk/history.db
        schemata: {enabled: true}
        objects: {"*.*": {metadata: true}}
        on_schema_change:
          - {webhook: HOOK, on_failure: true}
        """
            + more);
  }

  private Outcome refresh() {
    return run("schema", "refresh", "--config", path("shop.yaml"));
  }

  private List<String> eventsAfter(int runs, int exitCode) {
    for (int i = 0; i < runs; i++) {
      refresh().exits(exitCode);
    }
    return receiver.taken.stream().map(post -> post.body().get("event").asText()).toList();
  }

  @Test
  void droppingEveryTableIsToldOnceAndSoIsItsReturn() {
    h2("shop", "drop table orders");
    assertThat(eventsAfter(1, 2)).isEmpty();
    assertThat(eventsAfter(3, 2)).containsExactly("scan_failed");
    h2("shop", "create table orders (id int)");
    assertThat(eventsAfter(2, 0)).containsExactly("scan_failed", "scan_recovered");
  }

  @Test
  void soIsADatabaseThatIsGone() throws IOException {
    Files.move(folder.resolve("shop.mv.db"), folder.resolve("backup"));
    assertThat(eventsAfter(4, 2)).containsExactly("scan_failed");
    Files.move(folder.resolve("backup"), folder.resolve("shop.mv.db"));
    assertThat(eventsAfter(2, 0)).containsExactly("scan_failed", "scan_recovered");
  }

  @Test
  void soIsAHistoryThatCannotBeReached() throws IOException {
    Files.move(folder.resolve("disk"), folder.resolve("unmounted"));
    assertThat(eventsAfter(4, 2)).containsExactly("scan_failed");
    Files.move(folder.resolve("unmounted"), folder.resolve("disk"));
    assertThat(eventsAfter(2, 0)).containsExactly("scan_failed", "scan_recovered");
    assertThat(folder.resolve("state/schemadrift")).isEmptyDirectory();
  }

  @Test
  void aRunWhoseScanFailsStillSendsWhatAnEarlierOneLeft() throws IOException {
    configure("failures_before_alert: 9");
    receiver.failuresLeft.set(Integer.MAX_VALUE);
    h2("shop", "alter table orders add note text");
    assertThat(refresh().err()).contains("Not every notification");
    h2("shop", "drop table orders");
    assertThat(refresh().exits(2).err()).contains("Not every notification");

    receiver.failuresLeft.set(0);
    assertThat(eventsAfter(1, 2)).containsExactly("schema_change");
  }

  @Test
  void aThresholdMustBeACount() throws IOException {
    configure("failures_before_alert: 0");
    assertThat(refresh().exits(2).err()).contains("shop.yaml", "a number from 1");
  }

  @Test
  void shadowTablesAreLeftOutOnRequest() throws IOException {
    run("snapshot", "SHOP", "-o", path("before.json")).exits(0);
    h2("shop", "create table _orders_gho (id int)");
    configure("exclude_shadow_tables: true");
    assertThat(eventsAfter(1, 0)).isEmpty();
    assertThat(run("diff", path("before.json"), "SHOP").out()).contains("_orders_gho");
    assertThat(run("diff", path("before.json"), "SHOP", "--exclude-shadow-tables").exits(0).out())
        .contains("No changes");
  }
}
