package io.schemadrift.jdbc.token;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.jdbc.fixtures.NeedsServer;
import io.schemadrift.jdbc.fixtures.OwnPostgresServer;
import io.schemadrift.jdbc.fixtures.TestDatabase;
import io.schemadrift.model.Scope;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@NeedsServer(OwnPostgresServer.BIN)
@Tag("slow")
class ReplicaTokenTest {
  @Test
  @Timeout(120)
  void followsAReplicaAndTellsItFromItsPrimary(@TempDir Path one, @TempDir Path two)
      throws Exception {
    try (OwnPostgresServer first = new OwnPostgresServer(one)) {
      first.start();
      try (TestDatabase primary = new TestDatabase(first.url()).run("CREATE TABLE t (a int)");
          OwnPostgresServer second = new OwnPostgresServer(two, first)) {
        second.start();
        try (TestDatabase replica = new TestDatabase(second.url())) {
          String token = token(replica);
          assertThat(token).isNotEqualTo(token(primary));

          catchUp(replica, primary.run("INSERT INTO t VALUES (1)", "VACUUM (FREEZE, ANALYZE)"));
          assertThat(token(replica)).isEqualTo(token);

          catchUp(replica, primary.run("ALTER TABLE t RENAME a TO b"));
          assertThat(replica.value("SELECT pg_is_in_recovery()")).isEqualTo("t");
          assertThat(token(replica)).isNotEqualTo(token);

          // After a failover, the two give one transaction id to different changes.
          replica.run("SELECT pg_promote()", "ALTER TABLE t RENAME b TO c");
          primary.run("ALTER TABLE t RENAME b TO d");
          assertThat(token(replica)).isNotEqualTo(token(primary));
        }
      }
    }
  }

  private static String token(TestDatabase database) {
    return JdbcSource.of(database.url()).changeToken(Scope.all()).orElseThrow();
  }

  private static void catchUp(TestDatabase replica, TestDatabase primary)
      throws SQLException, InterruptedException {
    String end = primary.value("SELECT pg_switch_wal()");
    while (!"t".equals(replica.value("SELECT pg_last_wal_replay_lsn() >= '" + end + "'"))) {
      Thread.sleep(10);
    }
  }
}
