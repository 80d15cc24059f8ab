package io.schemadrift.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.Differ;
import io.schemadrift.model.Snapshot;
import io.schemadrift.source.SnapshotException;
import io.schemadrift.source.SnapshotSource;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FirstStepsTest {
  @TempDir Path directory;

  @Test
  void theReadmeShowsTheQuickstartsRealOutput() throws Exception {
    String output = Console.outputOf(() -> Quickstart.main(new String[0]));
    assertThat(output).startsWith("3 changes in 2 tables");
    assertThat(output).isEqualTo(Manual.block("../README.md", "FirstStepsTest#quickstart"));
  }

  @Test
  void theDailyCheckReportsWhatChangedSinceItsLastRun() throws Exception {
    String[] arguments = {"jdbc:h2:mem:daily", directory.resolve("shop.json").toString()};
    try (Connection connection = DriverManager.getConnection(arguments[0]);
        Statement sql = connection.createStatement()) {
      sql.execute("CREATE TABLE orders (id INT, note TEXT)");
      assertThat(Console.outputOf(() -> DailyCheck.main(arguments))).isEmpty();
      sql.execute("ALTER TABLE orders DROP COLUMN note; CREATE TABLE load_tmp (a INT)");
      assertThat(Console.outputOf(() -> DailyCheck.main(arguments)))
          .contains("1 change", "column NOTE removed");
      assertThat(Console.outputOf(() -> DailyCheck.main(arguments))).isEqualTo("**No changes**\n");
    }
  }

  @Test
  void aSourceOfYourOwnIsDiffedLikeAnyOther() throws Exception {
    Path file = directory.resolve("people.csv");
    SnapshotSource source = SnapshotSource.open("csv:" + file);
    Files.writeString(file, "id,age,mail\n1,2,a\n");
    Snapshot before = source.snapshot();
    Files.writeString(file, "\uFEFFid,country,mail_address\r\n");
    assertThat(Differ.standard().diff(before, source.snapshot()).changes())
        .extracting(Change::description)
        .containsExactly(
            "column age removed",
            "column country added: text",
            "column mail renamed to mail_address");

    Files.writeString(file, "id,id\n");
    assertThat(assertThrows(SnapshotException.class, source::snapshot))
        .hasMessageContainingAll("people.csv", "two columns");
  }
}
