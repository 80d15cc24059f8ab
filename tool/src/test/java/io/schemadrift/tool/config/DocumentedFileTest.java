package io.schemadrift.tool.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.schemadrift.model.Scope;
import io.schemadrift.model.TableName;
import io.schemadrift.tool.InProcessTool;
import io.schemadrift.tool.Receiver;
import io.schemadrift.tool.manual.Manual;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DocumentedFileTest extends InProcessTool {
  private static final String REST = "connection: SHOP\nschemata: {enabled: true}\n";
  private static final String DBT_SOURCES =
      """
      create table customers (id int, email text, full_name text, is_test boolean, fax int);
      create table orders (id int, customer_id int, placed_on date, status text, total int)""";

  private static String block(String mark) {
    return Manual.block("reference/monitor-files.md", mark);
  }

  @Test
  void theFirstFileWorks() throws IOException {
    try (Receiver receiver = new Receiver()) {
      variables.put(
          "MY_POSTGRES",
          h2("shop", "create table customers (id int, fax int); create table scratch (a int)"));
      variables.putAll(
          Map.of("DRIFT_WEBHOOK_URL", receiver.url(), "SLACK_WEBHOOK_URL", receiver.url()));
      String file = write("shop.yaml", block("DocumentedFileTest#file"));
      assertThat(run("schema", "refresh", "-c", file).exits(0).err()).endsWith("1 table\n");
      h2("shop", "alter table customers drop fax");
      assertThat(run("schema", "refresh", "--wait", "-c", file).exits(0).out())
          .contains("nothing reads it");
      assertThat(receiver.taken).isEmpty();
    }
  }

  @Test
  void anExceptionToADisabledGlobIsTracked() throws IOException {
    Path file = Path.of(write("shop.yaml", block("DocumentedFileTest#exception") + REST));
    Scope scope = MonitorFile.read(file).scope().orElseThrow();

    assertThat(scope.contains(TableName.of("public", "events"))).isTrue();
    assertThat(scope.contains(TableName.of("raw", "orders"))).isTrue();
    assertThat(scope.contains(TableName.of("raw", "events"))).isFalse();
  }

  @Test
  void anExceptionToAnExceptionIsRefused() throws IOException {
    Path file = Path.of(write("shop.yaml", block("DocumentedFileTest#nested") + REST));

    assertThatThrownBy(() -> MonitorFile.read(file))
        .hasMessageEndingWith(block("DocumentedFileTest#error").strip());
  }

  @Test
  void theFileWithConsumersAlertsOnlyWhenAMartBreaks() throws IOException {
    Files.createDirectories(folder.resolve("target"));
    Files.createDirectories(folder.resolve("reports"));
    Files.createDirectories(folder.resolve("jobs"));
    Files.copy(
        Path.of("../examples/dbt/shop/manifest.json"), folder.resolve("target/manifest.json"));
    write("reports/faxes.sql", "select fax from raw.customers");
    write("jobs/export.sql", "select id from raw.orders");
    try (Receiver receiver = new Receiver()) {
      variables.put("SLACK_WEBHOOK_URL", receiver.url());
      variables.put("MY_POSTGRES", h2("shop", DBT_SOURCES));
      String file = write("shop.yaml", block("DocumentedFileTest#consumers"));
      run("schema", "refresh", "-c", file).exits(0);

      h2("shop", "alter table customers drop fax");
      assertThat(run("schema", "refresh", "--wait", "-c", file).exits(1).out()).contains("faxes");
      assertThat(receiver.taken).isEmpty();

      h2("shop", "alter table customers drop full_name");
      run("schema", "refresh", "--wait", "-c", file).exits(1);
      assertThat(receiver.taken)
          .singleElement()
          .satisfies(post -> assertThat(post.body().toString()).contains("marts.dim_customers"));
    }
  }
}
