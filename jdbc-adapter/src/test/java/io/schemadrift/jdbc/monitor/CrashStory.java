package io.schemadrift.jdbc.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.jdbc.fixtures.DdlStream;
import io.schemadrift.jdbc.fixtures.TestDatabase;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * Kills a monitor again and again while DDL runs and outages come and go. {@code -Dkills=1000}
 * makes it longer. It goes in rounds, each on a new database, so that the schema stays small.
 */
final class CrashStory {
  private static final int STEPS_PER_KILL = 8;
  private static final int KILLS_PER_ROUND = 50;

  /** The fourth scan begins only when the third has been counted, and then an alert is owed. */
  private static final int ALERT_OWED = 4;

  /** Each kill falls a random while after the start or after one of these, where it hurts most. */
  private static final List<String> MOMENTS =
      List.of(
          MonitorProcess.SCANNED,
          MonitorProcess.COMMITTING,
          MonitorProcess.COMMITTED,
          MonitorProcess.DELIVERED,
          MonitorProcess.SCANNED_TWICE);

  /** Makes a source and a history, and has the story {@link #play} on them. */
  interface Stage {
    void set(CrashStory story, Path folder) throws Exception;
  }

  private final Random random = new Random(Long.getLong("seed", 1));
  private final QuickJvm jvm;
  private Path delivered;
  private int kills;
  private long commits;
  private long unfinished;
  private long changes;
  private long batches;
  private long scanAlerts;
  private long repeats;

  private CrashStory(QuickJvm jvm) {
    this.jvm = jvm;
  }

  static void run(int usualKills, Path folder, Stage stage) throws Exception {
    int all = Integer.getInteger("kills", usualKills);
    CrashStory story = new CrashStory(QuickJvm.in(folder));
    for (int done = 0; done < all; done += KILLS_PER_ROUND) {
      Path round = Files.createDirectory(folder.resolve("from" + done));
      story.delivered = round.resolve("delivered");
      story.kills = Math.min(KILLS_PER_ROUND, all - done);
      stage.set(story, round);
    }
    assertThat(story.commits).as("commits by the monitors that were killed").isPositive();
    System.out.printf(
        "%d kills, %d of them within a commit: %d changes recorded once each, %d batches and %d"
            + " alerts about scans delivered, %d repeats under an id that had been seen%n",
        all, story.unfinished, story.changes, story.batches, story.scanAlerts, story.repeats);
  }

  void play(TestDatabase source, String history, boolean renames) throws Exception {
    DdlStream ddl = new DdlStream(source, kills * STEPS_PER_KILL + 1, renames, random);
    assertThat(MonitorProcess.scanHere(source.url(), history, delivered)).isEmpty();
    ddl.run(1);
    if (!Files.exists(jvm.archive())) {
      try (MonitorProcess first =
          MonitorProcess.start(jvm.recording(), source.url(), history, delivered, "")) {
        first.await(MonitorProcess.DELIVERED);
        first.stop();
      }
    }

    List<String> alertsOwed = new ArrayList<>();
    String outage = "";
    boolean recovered = true;
    for (int kill = 0; kill < kills; kill++) {
      if (recovered && kill < kills - 2 && (kill == 1 || random.nextInt(6) == 0)) {
        outage = "outage" + kill;
        recovered = false;
      }
      int steps = STEPS_PER_KILL - ddl.run(1 + random.nextInt(3));
      MonitorProcess monitor =
          MonitorProcess.start(jvm.replaying(), source.url(), history, delivered, outage);
      try (monitor) {
        int moment = random.nextInt(MOMENTS.size() + 1);
        if (!outage.isEmpty()) {
          boolean early = kill < kills - 2 && random.nextBoolean();
          monitor.await(MonitorProcess.FAILING + (early ? 1 + random.nextInt(3) : ALERT_OWED));
        } else if (moment < MOMENTS.size()) {
          monitor.await(MOMENTS.get(moment));
        }
        if (outage.isEmpty() && random.nextBoolean()) {
          steps -= ddl.run(1 + random.nextInt(steps));
        }
        Thread.sleep(random.nextInt(15));
      }
      if (monitor.count(MonitorProcess.FAILING + ALERT_OWED) > 0) {
        alertsOwed.addAll(List.of("failed " + outage, "recovered " + outage));
        outage = "";
      }
      recovered |= monitor.count(MonitorProcess.SCANNED_TWICE) > 0;
      commits += monitor.count(MonitorProcess.COMMITTED);
      unfinished +=
          monitor.count(MonitorProcess.COMMITTING) - monitor.count(MonitorProcess.COMMITTED);
      ddl.run(steps);
    }
    MonitorProcess.finishAndCheck(source.url(), history, delivered, ddl.expected());
    checkAlerts(alertsOwed);
    changes += ddl.expected().size();
  }

  private void checkAlerts(List<String> owed) throws Exception {
    Inbox inbox = new Inbox(delivered);
    assertThat(inbox.withoutRepeats("scans")).isEqualTo(owed);
    for (String kind : List.of("changes", "scans")) {
      assertThat(inbox.repeats(kind))
          .as("a kill repeats only the delivery that is under way")
          .isLessThanOrEqualTo(kills);
      repeats += inbox.repeats(kind);
    }
    batches += inbox.withoutRepeats("changes").size();
    scanAlerts += owed.size();
  }
}
