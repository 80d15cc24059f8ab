package io.schemadrift.jdbc.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.schemadrift.jdbc.JdbcHistory;
import io.schemadrift.jdbc.fixtures.TestDatabase;
import io.schemadrift.monitor.HistoryException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqliteHistoryTest extends JdbcHistoryContract {
  @TempDir Path folder;

  @Override
  protected TestDatabase newDatabase() throws SQLException {
    return new TestDatabase("jdbc:sqlite:" + folder.resolve("history.db") + "?synchronous=OFF");
  }

  @Test
  void aFileThatIsNoDatabaseIsRefusedAndLeftAlone() throws IOException {
    String text = "not a database\n".repeat(20);
    Path file = Files.writeString(folder.resolve("notes.txt"), text);
    try (JdbcHistory history = JdbcHistory.of("jdbc:sqlite:" + file)) {
      assertThatThrownBy(() -> history.addCursor("m", "l", 0))
          .isInstanceOf(HistoryException.class)
          .hasMessageContaining("not a database");
    }
    assertThat(file).hasContent(text);
  }
}
