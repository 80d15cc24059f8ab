package io.schemadrift.jdbc.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.jdbc.fixtures.DdlStream;
import io.schemadrift.jdbc.fixtures.TestDatabase;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;

/** Kills a monitor again and again while DDL runs. {@code -Dkills=200} makes it longer. */
final class CrashStory {
  private static final int STEPS_PER_KILL = 8;

  /** Each kill falls a random while after the start or after one of these, where it hurts most. */
  private static final List<String> MOMENTS =
      List.of(
          MonitorProcess.SCANNED,
          MonitorProcess.COMMITTING,
          MonitorProcess.COMMITTED,
          MonitorProcess.DELIVERED,
          MonitorProcess.SCANNED_TWICE);

  private CrashStory() {}

  static void run(
      TestDatabase source, String historyUrl, boolean renames, int usualKills, Path folder)
      throws Exception {
    int kills = Integer.getInteger("kills", usualKills);
    Random random = new Random(Long.getLong("seed", 1));
    DdlStream ddl = new DdlStream(source, kills * STEPS_PER_KILL, renames, random);
    Path delivered = folder.resolve("delivered");
    assertThat(MonitorProcess.scanHere(source.url(), historyUrl, delivered)).isEmpty();

    long commits = 0;
    long unfinished = 0;
    for (int kill = 0; kill < kills; kill++) {
      int steps = STEPS_PER_KILL - ddl.run(1 + random.nextInt(3));
      MonitorProcess monitor = MonitorProcess.start(source.url(), historyUrl, delivered);
      try (monitor) {
        int moment = random.nextInt(MOMENTS.size() + 1);
        if (moment < MOMENTS.size()) {
          monitor.await(MOMENTS.get(moment));
        }
        if (random.nextBoolean()) {
          steps -= ddl.run(1 + random.nextInt(steps));
        }
        Thread.sleep(random.nextInt(15));
      }
      commits += monitor.count(MonitorProcess.COMMITTED);
      unfinished +=
          monitor.count(MonitorProcess.COMMITTING) - monitor.count(MonitorProcess.COMMITTED);
      ddl.run(steps);
    }
    assertThat(commits).as("commits by the monitors that were killed").isPositive();
    MonitorProcess.finishAndCheck(source.url(), historyUrl, delivered, ddl.expected());
    System.out.printf(
        "%d kills, %d of them within a commit: %d changes recorded once each, %d deliveries%n",
        kills, unfinished, ddl.expected().size(), Files.readAllLines(delivered).size());
  }
}
