package io.schemadrift.tool.config;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.tool.InProcessTool;
import io.schemadrift.tool.Receiver;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DocumentedFileTest extends InProcessTool {
  private static String block(String page, String language) throws IOException {
    String manual = Files.readString(Path.of("../docs/reference", page));
    int start = manual.indexOf("```" + language + "\n") + language.length() + 4;
    return manual.substring(start, manual.indexOf("```", start));
  }

  @Test
  void itsMonitorFileWorks() throws IOException {
    try (Receiver receiver = new Receiver()) {
      variables.put(
          "MY_POSTGRES",
          h2("shop", "create table customers (id int, fax int); create table scratch (a int)"));
      variables.putAll(
          Map.of("DRIFT_WEBHOOK_URL", receiver.url(), "SLACK_WEBHOOK_URL", receiver.url()));
      String file = write("shop.yaml", block("monitor-files.md", "yaml"));
      assertThat(run("schema", "refresh", "-c", file).exits(0).err()).endsWith("1 table\n");
      h2("shop", "alter table customers drop fax");
      assertThat(run("schema", "refresh", "--wait", "-c", file).exits(0).out())
          .contains("nothing reads it");
      assertThat(receiver.taken).isEmpty();
    }
  }
}
