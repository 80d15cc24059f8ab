package io.schemadrift.examples.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.Impact;
import io.schemadrift.examples.Console;
import io.schemadrift.examples.Manual;
import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.json.SchemaJson;
import io.schemadrift.monitor.ChangeListener;
import io.schemadrift.monitor.Monitor;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class MonitorExamplesTest {
  private static final String[] NO_ARGUMENTS = {};

  @Test
  void theGateSeesAChangeThatAnotherScanRecorded() throws Exception {
    assertThat(Console.outputOf(() -> PostDeployGate.main(NO_ARGUMENTS)))
        .isEqualTo(Manual.block("reference/monitor.md", "MonitorExamplesTest"));
  }

  @Test
  void theEmbeddedMonitorAlertsOnce() throws Exception {
    assertThat(Console.outputOf(() -> EmbeddedMonitor.main(NO_ARGUMENTS)))
        .isEqualTo(Manual.block("guides/monitor.md", "MonitorExamplesTest#embedded"));
  }

  @Test
  void aListenerFindsSensitiveColumnsThatAreAddedRenamedOrInANewTable() throws Exception {
    assertThat(Console.outputOf(() -> migrate(new SensitiveColumns())))
        .isEqualTo(Manual.block("guides/monitor.md", "MonitorExamplesTest#sensitive"));
  }

  @Test
  void aListenerKeepsOnlyBreakingChanges() throws Exception {
    ChangeListener breaking =
        batch ->
            batch.entries().stream()
                .filter(entry -> entry.change().waiver().isEmpty())
                .filter(entry -> entry.impact().isAtLeast(Impact.BREAKING))
                .forEach(System.out::println);

    assertThat(Console.outputOf(() -> migrate(breaking)).lines())
        .singleElement()
        .asString()
        .contains("column contact renamed to contact_email");
  }

  @Test
  void aListenerWritesJsonThatReadsBack() throws Exception {
    ChangeListener json = batch -> System.out.print(SchemaJson.write(batch.diff()));

    assertThat(SchemaJson.readDiff(Console.outputOf(() -> migrate(json))).changes())
        .flatMap(Change::newColumns)
        .containsExactly("contact_email", "gift_password", "weight", "id", "name", "ssn");
  }

  private static void migrate(ChangeListener listener) throws Exception {
    String url = "jdbc:h2:mem:shop;DATABASE_TO_LOWER=TRUE";
    try (Connection connection = DriverManager.getConnection(url);
        Statement sql = connection.createStatement();
        Monitor monitor =
            Monitor.builder("prod", JdbcSource.of(url)).listener("test", listener).build()) {
      sql.execute("CREATE TABLE customers (id integer PRIMARY KEY, contact text)");
      sql.execute("CREATE TABLE orders (id integer PRIMARY KEY)");
      monitor.refresh();
      sql.execute("ALTER TABLE orders ADD COLUMN gift_Password text");
      sql.execute("ALTER TABLE orders ADD COLUMN weight real");
      sql.execute("ALTER TABLE customers RENAME COLUMN contact TO contact_email");
      sql.execute("CREATE TABLE staff (id integer PRIMARY KEY, name text, SSN text)");
      monitor.refresh();
      assertThat(monitor.awaitDelivery(Duration.ofSeconds(30))).isTrue();
    }
  }
}
