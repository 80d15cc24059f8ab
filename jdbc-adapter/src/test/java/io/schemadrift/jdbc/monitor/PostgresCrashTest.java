package io.schemadrift.jdbc.monitor;

import io.schemadrift.jdbc.fixtures.NeedsServer;
import io.schemadrift.jdbc.fixtures.PostgresServer;
import io.schemadrift.jdbc.fixtures.TestDatabase;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@NeedsServer(PostgresServer.URL)
@Tag("slow")
class PostgresCrashTest {
  @Test
  void eachChangeIsRecordedOnceAndDeliveredThoughTheMonitorIsKilled(@TempDir Path folder)
      throws Exception {
    CrashStory.run(
        5,
        folder,
        (story, round) -> {
          try (TestDatabase database = PostgresServer.newDatabase()) {
            story.play(database, database.url(), true);
          }
        });
  }
}
