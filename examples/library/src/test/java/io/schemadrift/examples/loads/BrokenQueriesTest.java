package io.schemadrift.examples.loads;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.schemadrift.diff.Impact;
import io.schemadrift.examples.Console;
import io.schemadrift.examples.Manual;
import io.schemadrift.expect.DriftGate;
import io.schemadrift.expect.SchemaBreachException;
import io.schemadrift.json.SchemaJson;
import io.schemadrift.model.Snapshot;
import io.schemadrift.sql.SqlConsumers;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The samples of the guide to consumers, and what they print. */
class BrokenQueriesTest {
  private static final String PAGE = "guides/what-breaks.md";
  private static final String ORDERS =
      "CREATE TABLE orders (id INT PRIMARY KEY, total INT, coupon VARCHAR(20), note VARCHAR(80))";

  @TempDir Path folder;

  @Test
  void namesOnlyTheQueriesThatAChangeReaches() throws Exception {
    try (Upstream shop = new Upstream(ORDERS)) {
      Path before = folder.resolve("before.json");
      SchemaJson.write(shop.snapshot(), before);
      shop.run(
          """
          ALTER TABLE orders DROP COLUMN coupon;
          ALTER TABLE orders ALTER COLUMN note VARCHAR(500);
          ALTER TABLE orders ADD COLUMN shipped_on DATE;
          """);

      String[] arguments = {before.toString(), shop.url};
      assertThat(Console.outputOf(() -> BrokenQueries.main(arguments)))
          .isEqualTo(Manual.block(PAGE, "BrokenQueriesTest#report"));
    }
  }

  @Test
  void aGateStopsOnlyForWhatBreaksAQuery() throws Exception {
    Path reports = Files.createDirectory(folder.resolve("reports"));
    Files.writeString(
        reports.resolve("revenue.sql"), "SELECT sum(total)\nFROM orders\nWHERE coupon IS NULL;\n");
    Path baseline = folder.resolve("shop.json");
    try (Upstream shop = new Upstream(ORDERS)) {
      gate(reports, baseline, shop.snapshot());
      shop.run("ALTER TABLE orders DROP COLUMN note");
      gate(reports, baseline, shop.snapshot());

      shop.run("ALTER TABLE orders DROP COLUMN coupon");
      String message =
          assertThrows(SchemaBreachException.class, () -> gate(reports, baseline, shop.snapshot()))
              .getMessage();
      assertThat(message.replace(folder + folder.getFileSystem().getSeparator(), "") + "\n")
          .isEqualTo(Manual.block(PAGE, "BrokenQueriesTest#gate"));
    }
  }

  private static void gate(Path reports, Path baselineFile, Snapshot upstream) {
    DriftGate.failOn(Impact.BREAKING)
        .using(baseline -> SqlConsumers.builder(baseline).folder(reports).views().build())
        .enforceAndRecord(baselineFile, upstream);
  }
}
