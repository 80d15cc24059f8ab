package io.schemadrift.jdbc.monitor;

import io.schemadrift.jdbc.fixtures.TestDatabase;
import java.nio.file.Path;
import java.util.UUID;
import org.h2.tools.Server;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class MonitorCrashTest {
  @TempDir Path folder;

  @Test
  void eachChangeIsRecordedOnceAndDeliveredThoughTheMonitorIsKilled() throws Exception {
    CrashStory.run(
        20, folder, (story, round) -> play(story, "jdbc:sqlite:" + round.resolve("history.db")));
  }

  @Test
  void soItIsWithAnH2HistoryThatDoesNotDelayItsWrites() throws Exception {
    CrashStory.run(
        8,
        folder,
        (story, round) -> play(story, "jdbc:h2:" + round.resolve("history") + ";WRITE_DELAY=0"));
  }

  private static void play(CrashStory story, String historyUrl) throws Exception {
    String name = "mem:" + UUID.randomUUID();
    Server server = Server.createTcpServer("-tcpPort", "0").start();
    try (TestDatabase held = new TestDatabase("jdbc:h2:" + name);
        TestDatabase source =
            new TestDatabase("jdbc:h2:tcp://127.0.0.1:" + server.getPort() + "/" + name)) {
      story.play(source, historyUrl, false);
    } finally {
      server.stop();
    }
  }
}
