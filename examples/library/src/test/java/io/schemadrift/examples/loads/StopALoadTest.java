package io.schemadrift.examples.loads;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.schemadrift.diff.Audience;
import io.schemadrift.diff.ChangeSelector;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Differ;
import io.schemadrift.diff.Impact;
import io.schemadrift.examples.Console;
import io.schemadrift.examples.GuardedLoad;
import io.schemadrift.examples.Manual;
import io.schemadrift.expect.Contracts;
import io.schemadrift.expect.DriftGate;
import io.schemadrift.expect.SchemaBreachException;
import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.json.SchemaJson;
import io.schemadrift.model.Snapshot;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The samples of the guide to gates, and what they print. */
class StopALoadTest {
  private static final String PAGE = "guides/stop-a-load.md";

  private final DriftGate gate = DriftGate.failOn(Impact.BREAKING).onlyFor(Audience.READERS);

  @TempDir Path folder;
  private Path baselineFile;
  private Upstream shop;

  @BeforeEach
  void recordTheBaseline() throws SQLException {
    shop = new Upstream("CREATE TABLE orders (id INT PRIMARY KEY, total INT, note VARCHAR(80))");
    baselineFile = folder.resolve("state/orders.json");
    load();
  }

  @AfterEach
  void close() throws SQLException {
    shop.close();
  }

  private void load() {
    GuardedLoad.main(new String[] {shop.url, baselineFile.toString()});
  }

  @Test
  void aGateKeepsStoppingUntilTheChangeIsAccepted() throws Exception {
    shop.run("ALTER TABLE orders DROP COLUMN note");

    String message = assertThrows(SchemaBreachException.class, this::load).getMessage();
    assertThat(message.replace(baselineFile.toString(), "state/orders.json") + "\n")
        .isEqualTo(Manual.block(PAGE, "StopALoadTest#gate"));
    assertThrows(SchemaBreachException.class, this::load);

    Files.delete(baselineFile);
    load();
    assertThat(baselineFile).content().doesNotContain("note");
  }

  @Test
  void aRiskyChangePasses() throws SQLException {
    shop.run("ALTER TABLE orders ALTER COLUMN total BIGINT");
    load();
    assertThat(baselineFile).content().contains("BIGINT");
  }

  @Test
  void aLostNotNullAndALostTimeZoneStopOnlyAGateAtRisky() throws SQLException {
    shop.run("ALTER TABLE orders ADD placed TIMESTAMP WITH TIME ZONE NOT NULL");
    load();
    shop.run("ALTER TABLE orders ALTER COLUMN placed DROP NOT NULL");
    shop.run("ALTER TABLE orders ALTER COLUMN placed SET DATA TYPE TIMESTAMP");

    DriftGate strict = DriftGate.failOn(Impact.RISKY).onlyFor(Audience.READERS);
    assertThat(strict.evaluate(SchemaJson.readSnapshot(baselineFile), shop.snapshot()).changes())
        .hasSize(2);
    load();
    strict.enforceAndRecord(baselineFile, shop.snapshot());
  }

  @Test
  void onlyTheUsedColumnsCount() throws SQLException {
    shop.run("ALTER TABLE orders DROP COLUMN note");
    checkUsedColumns(shop.snapshot());

    shop.run("ALTER TABLE orders ALTER COLUMN total VARCHAR(20)");
    assertThat(assertThrows(SchemaBreachException.class, () -> checkUsedColumns(shop.snapshot())))
        .hasMessageContaining("column total changed type");
  }

  private void checkUsedColumns(Snapshot upstream) {
    DriftGate gate =
        DriftGate.failOn(Impact.BREAKING)
            .onlyFor(Audience.READERS)
            .using("public.orders", "id", "total");
    gate.enforceAndRecord(baselineFile, upstream);
  }

  @Test
  void aRenameStopsAJobThatUsesTheNewNameUntilItIsAccepted() throws Exception {
    shop.run("ALTER TABLE orders RENAME COLUMN total TO amount");
    DriftGate updated = gate.using("public.orders", "id", "amount");

    assertThrows(
        SchemaBreachException.class, () -> updated.enforceAndRecord(baselineFile, shop.snapshot()));
    Files.delete(baselineFile);
    updated.enforceAndRecord(baselineFile, shop.snapshot());
  }

  @Test
  void aTableThatIsRenamedOutOfTheScopeReadsAsDropped() throws SQLException {
    shop.run("ALTER TABLE orders RENAME TO purchases");
    assertThat(assertThrows(SchemaBreachException.class, this::load))
        .hasMessageContaining("table dropped");
  }

  @Test
  void aWaivedChangePasses() throws SQLException {
    shop.run("ALTER TABLE orders DROP COLUMN note");
    Snapshot upstream = shop.snapshot();

    ChangeSelector noteRemoved =
        ChangeSelector.of(ChangeType.COLUMN_REMOVED).inTables("orders").onColumns("note");
    gate.differ(Differ.builder().waive(noteRemoved, "the load stopped reading it").build())
        .enforceAndRecord(baselineFile, upstream);

    assertThat(baselineFile).content().doesNotContain("note");
  }

  @Test
  void aDbtSourceIsAContract() throws Exception {
    Path sourcesYml =
        Files.writeString(
            folder.resolve("sources.yml"),
            """
            sources:
              - name: public
                tables:
                  - name: orders
                    columns:
                      - name: note
            """);
    checkContracts(sourcesYml, shop.url);

    shop.run("ALTER TABLE orders DROP COLUMN note");
    assertThat(
            assertThrows(SchemaBreachException.class, () -> checkContracts(sourcesYml, shop.url)))
        .hasMessageContaining("The required field [note] is not present");
  }

  private static void checkContracts(Path sourcesYml, String url) {
    Contracts contracts = Contracts.read(sourcesYml);
    contracts.enforce(JdbcSource.of(url).snapshot(contracts.scope()));
  }

  @Test
  void theChangesThatStoppedAGateAreWrittenAsJson() throws Exception {
    shop.run("ALTER TABLE orders DROP COLUMN note");
    Snapshot upstream = shop.snapshot();

    String output =
        Console.outputOf(
            () -> assertThrows(SchemaBreachException.class, () -> checkAndLog(upstream)));

    assertThat(output).isEqualTo(Manual.block(PAGE, "StopALoadTest#json"));
    assertThat(SchemaJson.readDiff(output).changes()).hasSize(1);
  }

  private void checkAndLog(Snapshot upstream) {
    try {
      gate.enforceAndRecord(baselineFile, upstream);
    } catch (SchemaBreachException breach) {
      System.out.print(SchemaJson.write(Diff.of(breach.changes(), List.of())));
      throw breach;
    }
  }
}
