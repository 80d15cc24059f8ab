package io.schemadrift.tool.files;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.diff.Differ;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Warning;
import io.schemadrift.source.SnapshotSource;
import io.schemadrift.text.Secrets;
import io.schemadrift.tool.connect.Environment;
import io.schemadrift.tool.connect.FileOptions;
import io.schemadrift.tool.connect.ReadOptions;
import io.schemadrift.tool.connect.ScriptOptions;
import io.schemadrift.tool.connect.Sources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Data files and table folders as the connection of a monitor file. */
class FileMonitorTest extends DataFolder {
  private String monitor(String connection, String more) throws IOException {
    return write(
        "lake.yaml",
        "connection: %s\nschemata: {enabled: true}\nobjects: {\"*\": {metadata: true}}\n%s"
            .formatted(connection, more));
  }

  @Test
  void aFolderBesideTheFileIsWatchedLikeADatabase() throws IOException {
    orders("lake/orders", USUAL);
    delta("lake/events", "cost");
    String config = monitor("lake", "");
    assertThat(run("schema", "refresh", "-c", config).exits(0).err()).endsWith("2 tables\n");
    run("schema", "refresh", "-c", config).exits(0);

    parquet("lake/orders/day=25/part-0.parquet", ODD);
    delta("lake/events", "cost", "price");
    String[] changes = {"total changed type from double to string", "cost renamed to price"};
    assertThat(run("schema", "refresh", "-c", config).exits(1).out()).contains(changes);
    assertThat(run("schema", "changes", "-c", config).exits(0).out()).contains(changes);
  }

  @Test
  void aChangeMadeWhileATableCouldNotBeReadIsFoundAfterwards() throws IOException {
    parquet("lake/customers/a.parquet", USUAL);
    Path overwritten = Path.of(parquet("lake/orders/a.parquet", USUAL));
    delta("lake/events", "cost");
    String config = monitor("lake", "");
    run("schema", "refresh", "-c", config).exits(0);

    Files.delete(overwritten);
    Files.createDirectory(overwritten.resolveSibling("_temporary"));
    write("lake/events/_delta_log/00000000000000000001.json", "");
    for (int scan = 0; scan < 2; scan++) {
      assertThat(run("schema", "refresh", "-c", config).exits(2).out())
          .contains("events", "orders");
    }

    parquet("lake/orders/b.parquet", ODD);
    delta("lake/events", "cost", "price");
    assertThat(run("schema", "refresh", "-c", config).exits(1).out())
        .contains("total changed type from double to string", "cost renamed to price")
        .doesNotContain("guess");
  }

  @Test
  void disagreeingFilesCanFailEveryRefresh() throws IOException {
    orders("orders", ODD);
    String config = monitor("orders/*/*.parquet", "");
    assertThat(run("schema", "refresh", "-c", config, "--files-must-agree").exits(1).err())
        .contains("day=22");
    assertThat(run("schema", "refresh", "-c", config, "--files-must-agree").exits(1).out())
        .contains("day=22");
    run("schema", "refresh", "-c", config).exits(0);
  }

  @Test
  void aGlobMayStartWithAPartition() throws IOException {
    parquet("day=21/part-0.parquet", USUAL);
    assertThat(run("schema", "refresh", "-c", monitor("day=*", "")).exits(0).err())
        .endsWith("1 table\n");
  }

  @Test
  void optionsSayHowTheFilesAreRead() throws IOException {
    write("bare.csv", "1 2\n3 4\n");
    run("schema", "refresh", "-c", monitor("bare.csv", "options: {delimiter: ' '}"))
        .failsWith("header_line", "options: {NAME: VALUE}");
    run(
            "schema",
            "refresh",
            "-c",
            monitor("bare.csv", "options: {delimiter: ' ', header_line: none}"))
        .exits(0);
    run("schema", "refresh", "-c", monitor("bare.csv", "options: {heder: 1}"))
        .failsWith("lake.yaml", "4", "no option 'heder'");
    run("schema", "refresh", "-c", monitor("sqlite://shop.db", "options: {threads: 1}"))
        .failsWith("options are for data files");
  }

  /** A file is spoilt with its size and time kept, so a scan that opened it would say so. */
  @Test
  void theNextScanOpensOnlyNewOrChangedFiles() throws IOException {
    Path old = Path.of(orders("orders", USUAL), "day=21", "part-0.parquet");
    SnapshotSource connection =
        new Sources(
                new Environment(variables, new Secrets()),
                new ReadOptions(
                    Duration.ofMinutes(1), false, false, List.of(), new FileOptions(Map.of(), "")),
                (done, total) -> {},
                warning -> {},
                ScriptOptions.of(null, Map.of()))
            .ofSetting("orders", folder);
    connection.snapshot();

    FileTime written = Files.getLastModifiedTime(old);
    Files.write(old, new byte[(int) Files.size(old)]);
    Files.setLastModifiedTime(old, written);
    parquet("orders/day=25/part-0.parquet", USUAL + ", 'web' channel");
    Snapshot next = connection.snapshot();
    assertThat(next.table("orders").findColumn("channel")).isPresent();
    assertThat(Differ.warnings(next))
        .extracting(Warning::code)
        .doesNotContain(Warning.FILES_UNREADABLE);

    Files.setLastModifiedTime(old, FileTime.fromMillis(written.toMillis() - 5_000));
    assertThat(Differ.warnings(connection.snapshot()))
        .extracting(Warning::code)
        .contains(Warning.FILES_UNREADABLE);
  }
}
