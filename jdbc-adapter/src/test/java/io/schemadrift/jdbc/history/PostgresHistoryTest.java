package io.schemadrift.jdbc.history;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.jdbc.fixtures.DdlStream;
import io.schemadrift.jdbc.fixtures.NeedsServer;
import io.schemadrift.jdbc.fixtures.PostgresServer;
import io.schemadrift.jdbc.fixtures.TestDatabase;
import io.schemadrift.jdbc.monitor.MonitorProcess;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@NeedsServer(PostgresServer.URL)
class PostgresHistoryTest extends JdbcHistoryContract {
  @Override
  protected TestDatabase newDatabase() throws SQLException {
    return PostgresServer.newDatabase();
  }

  @Test
  void aStricterIsolationLevelChangesNothing() throws Exception {
    database.run(
        "ALTER DATABASE "
            + database.value("SELECT current_database()")
            + " SET default_transaction_isolation = 'serializable'");
    ofThoseWhoStartAtOnceEachVersionHasOneWinnerAndNoReaderSeesHalfACommit();
  }

  @Test
  @Tag("slow")
  void twoProcessesThatScanAtOnceLeaveNoDuplicateAndNoGap(@TempDir Path folder) throws Exception {
    DdlStream ddl = new DdlStream(database, 80, true, new Random(2));
    Path delivered = folder.resolve("delivered");
    try (MonitorProcess first = MonitorProcess.start(database.url(), database.url(), delivered);
        MonitorProcess second = MonitorProcess.start(database.url(), database.url(), delivered)) {
      first.await(MonitorProcess.SCANNED_TWICE);
      second.await(MonitorProcess.SCANNED_TWICE);
      ddl.run(80);
      while (Integer.parseInt(database.value("SELECT count(*) FROM schemadrift_history_entries"))
          < 80) {
        Thread.sleep(10);
      }
      assertThat(first.count(MonitorProcess.CONFLICT) + second.count(MonitorProcess.CONFLICT))
          .as("races that one of the two lost")
          .isPositive();
    }
    MonitorProcess.finishAndCheck(database.url(), database.url(), delivered, ddl.expected());
  }
}
