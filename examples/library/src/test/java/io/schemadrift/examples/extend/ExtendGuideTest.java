package io.schemadrift.examples.extend;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Differ;
import io.schemadrift.examples.Console;
import io.schemadrift.examples.Manual;
import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.json.SchemaJson;
import io.schemadrift.model.Snapshot;
import io.schemadrift.report.DiffReport;
import io.schemadrift.source.SnapshotSource;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A source, a reader and a tool from outside the library print what the guide shows. */
class ExtendGuideTest {
  @TempDir Path folder;

  private static String guide(String mark) throws IOException {
    return Manual.block("guides/extend.md", mark);
  }

  static void diffTwoHeaders(Path file) throws IOException {
    SnapshotSource source = SnapshotSource.open("csv:" + file);

    Files.writeString(file, "id,age,mail\n");
    Snapshot before = source.snapshot();
    Files.writeString(file, "id,mail_address\n");
    System.out.print(DiffReport.text(Differ.standard().diff(before, source.snapshot())));
  }

  @Test
  void aSourceIsFoundByItsLocation() throws Exception {
    assertThat(Console.outputOf(() -> diffTwoHeaders(folder.resolve("people.csv"))))
        .isEqualTo(guide("ExtendGuideTest#source"));
  }

  static void changeAView() throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:hsqldb:mem:shop");
        Statement sql = connection.createStatement()) {
      sql.execute("CREATE TABLE orders (id INT, total INT)");
      sql.execute("CREATE VIEW big_orders AS SELECT id FROM orders WHERE total > 100");

      JdbcSource source = JdbcSource.builder(connection).reader(new HsqldbReader()).build();
      Snapshot before = source.snapshot();
      sql.execute("ALTER VIEW big_orders AS SELECT id FROM orders WHERE total > 500");
      System.out.print(DiffReport.text(Differ.standard().diff(before, source.snapshot())));
    }
  }

  @Test
  void aReaderSeesWhatJdbcMetadataDoesNot() throws Exception {
    assertThat(Console.outputOf(ExtendGuideTest::changeAView))
        .isEqualTo(guide("ExtendGuideTest#reader"));
  }

  @Test
  void aReaderIsFoundAsAService() throws Exception {
    Path services = Files.createDirectories(folder.resolve("META-INF/services"));
    Files.writeString(
        services.resolve("io.schemadrift.jdbc.CatalogReader"), HsqldbReader.class.getName());
    Thread thread = Thread.currentThread();
    ClassLoader original = thread.getContextClassLoader();
    try (Connection connection = DriverManager.getConnection("jdbc:hsqldb:mem:service");
        Statement sql = connection.createStatement();
        URLClassLoader jar = new URLClassLoader(new URL[] {folder.toUri().toURL()}, original)) {
      sql.execute("CREATE VIEW one (n) AS VALUES 1");
      assertThat(JdbcSource.of(connection).snapshot().table("one").viewDefinition().isKnown())
          .isFalse();

      thread.setContextClassLoader(jar);
      assertThat(JdbcSource.of(connection).snapshot().table("one").viewDefinition().isKnown())
          .isTrue();
    } finally {
      thread.setContextClassLoader(original);
    }
  }

  private String peopleWith(String day, String header) throws IOException {
    Path file = Files.createDirectories(folder.resolve(day)).resolve("people.csv");
    return "csv:" + Files.writeString(file, header);
  }

  @Test
  void aToolPrintsAndSavesTheChangesThatItPicks() throws Exception {
    Path file = folder.resolve("removed.json");
    String[] args = {
      peopleWith("old", "id,age,mail"), peopleWith("new", "id,mail_address"), file.toString()
    };

    assertThat(Console.outputOf(() -> RemovedColumns.main(args)))
        .isEqualTo(guide("ExtendGuideTest#tool"));
    assertThat(Files.readString(file)).isEqualTo(guide("ExtendGuideTest#json"));
    Diff saved = SchemaJson.readDiff(file);
    assertThat(saved.changes())
        .extracting(Change::description)
        .containsExactly("column age removed");
  }
}
