package io.schemadrift.examples.loads;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.schemadrift.examples.Console;
import io.schemadrift.examples.FollowUpstream;
import io.schemadrift.examples.Manual;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FollowUpstreamTest {
  private static final String ORDERS =
      "CREATE TABLE orders (id INT PRIMARY KEY, qty SMALLINT, price INT, fax VARCHAR(20) NOT NULL)";

  @TempDir Path folder;

  private String follow(Upstream shop) throws Exception {
    String[] arguments = {
      shop.url, "jdbc:duckdb:" + folder.resolve("lake.duckdb"), lastRun().toString()
    };
    return Console.outputOf(() -> FollowUpstream.main(arguments));
  }

  private Path lastRun() {
    return folder.resolve("last-run.json");
  }

  @Test
  void createsTheTargetAndThenAltersIt() throws Exception {
    try (Upstream shop = new Upstream(ORDERS)) {
      assertThat(follow(shop)).contains("CREATE TABLE");
      shop.run("ALTER TABLE orders ALTER COLUMN qty INT; ALTER TABLE orders DROP COLUMN fax");

      assertThat(follow(shop)).isEqualTo(Manual.block("guides/replica.md", "FollowUpstreamTest"));
      assertThat(follow(shop)).doesNotContain("ALTER");
    }
  }

  @Test
  void keepsTheOldSnapshotWhileARenameIsOpen() throws Exception {
    try (Upstream shop = new Upstream(ORDERS)) {
      follow(shop);
      String before = Files.readString(lastRun());
      shop.run("ALTER TABLE orders RENAME COLUMN price TO unit_price");

      assertThat(assertThrows(IllegalStateException.class, () -> follow(shop)))
          .hasMessageContaining("cannot rename price to unit_price");
      assertThat(lastRun()).hasContent(before);
    }
  }
}
