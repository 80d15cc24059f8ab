package io.schemadrift.examples.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.schemadrift.expect.SchemaBreachException;
import io.schemadrift.files.FileSource;
import io.schemadrift.fleet.Fleet;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GuardedJobTest {
  private final SparkSession spark = Sessions.open();
  private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
  private final PrintStream out = new PrintStream(printed, true, StandardCharsets.UTF_8);

  @TempDir Path folder;

  @Test
  void theDemoNamesThePartitionsThatDriftedAsTheDocsShow() throws IOException {
    Demo.run(spark, out);
    String output = printed.toString(StandardCharsets.UTF_8).replace("\r\n", "\n");
    assertThat(output)
        .contains(
            "day=21: column channel added",
            "day=22: total changed",
            "Checked 21 files",
            "Stopped before writing")
        .doesNotContain("day=1");
    assertThat(Files.readString(Path.of("../../docs/guides/stop-a-load.md")))
        .contains("```text test=GuardedJobTest\n" + output + "```");
  }

  @Test
  void theClusterFindsTheGroupsThatOneMachineFinds() throws IOException {
    Path orders = folder.resolve("orders");
    Demo.append(spark, orders.toString(), "id % 5 AS day", "double(id) AS total");
    Demo.append(spark, orders.toString(), "id % 2 + 21 AS day", "string(id) AS total");

    Fleet cluster = PartitionSchemas.read(spark, orders.toString()).fleet();
    Fleet local = FileSource.of(orders).fleet();

    assertThat(cluster.summary())
        .isEqualTo(local.summary())
        .contains("total changed from double to string, in 2 of 7 files");
    assertThat(cluster.alike()).hasSameElementsAs(local.alike());
  }

  @Test
  void aBrokenContractWritesNothing() {
    assertThatThrownBy(() -> runOn("in", "id AS client", "double(id) AS total"))
        .isInstanceOf(SchemaBreachException.class)
        .hasMessageContaining("customer");
    assertThat(folder.resolve("totals")).doesNotExist();
    assertThat(folder.resolve("state.json")).doesNotExist();
  }

  @Test
  void driftSinceTheLastRunKeepsTheOldOutputAndState() throws IOException {
    runOn("first day", "int(id % 2) AS customer", "double(1) AS total");
    runOn("second", "int(id % 2) AS customer", "double(2) AS total", "'x' AS note");
    String state = Files.readString(folder.resolve("state.json"));
    assertThat(state).contains("note");
    assertThatThrownBy(() -> runOn("third", "id AS customer", "double(3) AS total"))
        .isInstanceOf(SchemaBreachException.class)
        .hasMessageContaining("from integer to long");
    assertThat(folder.resolve("state.json")).hasContent(state);
    assertThat(
            spark
                .read()
                .parquet(folder.resolve("totals").toString())
                .agg(functions.sum("total"))
                .first()
                .getDouble(0))
        .isEqualTo(200);
  }

  private void runOn(String name, String... columns) throws IOException {
    String input = folder.resolve(name).toString();
    spark.range(100).selectExpr(columns).write().parquet(input);
    GuardedJob.run(
        spark,
        input,
        folder.resolve("totals").toString(),
        folder.resolve("state.json").toString(),
        out);
  }
}
