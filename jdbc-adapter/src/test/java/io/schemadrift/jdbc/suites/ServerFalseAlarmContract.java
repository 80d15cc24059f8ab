package io.schemadrift.jdbc.suites;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.jdbc.fixtures.FaultyNetwork;
import io.schemadrift.jdbc.fixtures.OpenResources;
import io.schemadrift.jdbc.fixtures.OwnServer;
import io.schemadrift.jdbc.fixtures.TestDatabase;
import io.schemadrift.model.Snapshot;
import io.schemadrift.source.SnapshotException;
import io.schemadrift.source.SnapshotSource;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What must never read as drift on an engine that is reached over a network. */
public abstract class ServerFalseAlarmContract extends FalseAlarmContract {
  /** Starts a server of the test's own in an empty folder. */
  protected abstract OwnServer ownServer(Path home) throws IOException;

  @Test
  void aRestartChangesNothing(@TempDir Path home) throws Exception {
    try (OwnServer server = ownServer(home)) {
      server.start();
      Snapshot before;
      try (TestDatabase own = new TestDatabase(server.url())) {
        before = own.run(sensitiveDdl()).snapshot();
      }
      server.stop();
      server.start();

      assertThat(before.tables()).isNotEmpty();
      assertThat(SnapshotSource.open(server.url(), Map.of()).snapshot()).isEqualTo(before);
    }
  }

  @Test
  void aConnectionCutAtAnyPointGivesNoSnapshot() throws Exception {
    try (FaultyNetwork network = new FaultyNetwork(database.url())) {
      long whole = bytesOfASnapshot(network);
      for (int tenths = 0; tenths < 10; tenths++) {
        long bytes = whole * tenths / 10;
        OpenResources resources = new OpenResources();
        DataSource pool = resources.dataSource(() -> network.cutAfter(bytes));

        assertThatThrownBy(() -> JdbcSource.of(pool).snapshot(), "after %d bytes", bytes)
            .isInstanceOf(SnapshotException.class)
            .hasMessageNotContaining("timeout of");
        assertNothingLeaked(resources);
      }
    }
  }

  @Test
  void aNetworkThatGoesSilentEndsAtTheTimeout() throws Exception {
    try (FaultyNetwork network = new FaultyNetwork(database.url())) {
      long half = bytesOfASnapshot(network) / 2;
      OpenResources resources = new OpenResources();
      DataSource pool = resources.dataSource(() -> network.silentAfter(half));
      JdbcSource source = JdbcSource.builder(pool).timeout(Duration.ofSeconds(1)).build();

      assertThat(
              CompletableFuture.supplyAsync(() -> catchThrowable(source::snapshot))
                  .get(30, TimeUnit.SECONDS))
          .isInstanceOf(SnapshotException.class)
          .hasMessageContaining("timeout of 1 s");
      assertNothingLeaked(resources);
    }
  }

  /** The least of a few, since a reader may read twice. */
  private long bytesOfASnapshot(FaultyNetwork network) throws SQLException {
    long least = Long.MAX_VALUE;
    for (int i = 0; i < 3; i++) {
      try (Connection connection = network.cutAfter(Integer.MAX_VALUE)) {
        assertThat(JdbcSource.of(connection).snapshot()).isEqualTo(database.snapshot());
        least = Math.min(least, network.answered());
      }
    }
    return least;
  }
}
