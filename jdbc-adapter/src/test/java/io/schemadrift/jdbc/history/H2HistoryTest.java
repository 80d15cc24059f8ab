package io.schemadrift.jdbc.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.schemadrift.jdbc.JdbcHistory;
import io.schemadrift.jdbc.fixtures.TestDatabase;
import io.schemadrift.monitor.HistoryException;
import io.schemadrift.monitor.spi.Commit;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.assertj.core.util.Throwables;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.mockito.Mockito;

class H2HistoryTest extends JdbcHistoryContract {
  @Override
  protected TestDatabase newDatabase() throws SQLException {
    return new TestDatabase("jdbc:h2:mem:" + UUID.randomUUID());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "MODE=PostgreSQL;DATABASE_TO_LOWER=TRUE",
        "MODE=MySQL;IGNORECASE=TRUE",
        "MODE=MSSQLServer;DATABASE_TO_UPPER=FALSE",
        "MODE=Oracle"
      })
  void itWorksInTheCompatibilityModes(String settings) {
    try (JdbcHistory history =
        JdbcHistory.of("jdbc:h2:mem:" + UUID.randomUUID() + ";" + settings)) {
      history.commit("m", Commit.builder(0, 1).put("k", "v").append(entry(1)).build());
      history.addCursor("m", "l", 1);
      assertThat(history.state("m").documents()).containsEntry("k", "v");
      assertThat(history.entries("m", ALL.withSince(START), 0, 9)).containsExactly(entry(1));
      assertThat(history.cursors("m")).containsEntry("l", 1L);
      assertThat(history.version("M")).isZero();
    }
  }

  @Test
  void tablesThatManyCreateAtOnceComeOutWholeAndCanBeOpenedAgain(@TempDir Path folder)
      throws Exception {
    open().addCursor("m", "l", 0);
    String layout = "SELECT count(*) FROM information_schema.indexes";
    for (int round = 0; round < Integer.getInteger("rounds", 10); round++) {
      String url = "jdbc:h2:" + folder.resolve("round" + round);
      List<JdbcHistory> histories = Stream.generate(() -> JdbcHistory.of(url)).limit(6).toList();
      histories.forEach(history -> history.version("m"));
      Commit first = Commit.builder(0, 1).append(entry(1)).build();
      List<Callable<Boolean>> commits = new ArrayList<>();
      histories.forEach(history -> commits.add(() -> history.commit("m", first)));
      assertThat(atOnce(commits)).containsOnlyOnce(true);
      histories.forEach(JdbcHistory::close);
      try (TestDatabase reopened = new TestDatabase(url)) {
        assertThat(reopened.value(layout)).isEqualTo(database.value(layout));
      }
    }
  }

  @Test
  void noFailureShowsThePassword() {
    for (String url :
        List.of("jdbc:nothing:db?password=s3cret", "jdbc:h2:nowhere;PASSWORD=s3cret")) {
      try (JdbcHistory history = JdbcHistory.of(url)) {
        assertThatThrownBy(() -> history.version("m"))
            .isInstanceOf(HistoryException.class)
            .satisfies(e -> assertThat(Throwables.getStackTrace(e)).doesNotContain("s3cret"));
      }
    }
  }

  @Test
  void anotherEngineIsRefusedByName() throws SQLException {
    DataSource other = Mockito.mock(DataSource.class, Mockito.RETURNS_DEEP_STUBS);
    Mockito.when(other.getConnection().getMetaData().getDatabaseProductName()).thenReturn("MySQL");
    assertThatThrownBy(() -> JdbcHistory.of(other).version("m"))
        .hasMessageContaining("needs H2, SQLite or PostgreSQL, but this is MySQL");
  }
}
