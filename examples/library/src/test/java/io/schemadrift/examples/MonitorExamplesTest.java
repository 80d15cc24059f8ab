package io.schemadrift.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class MonitorExamplesTest {
  private static final String[] NO_ARGUMENTS = {};

  private final PrintStream original = System.out;
  private final ByteArrayOutputStream printed = new ByteArrayOutputStream();

  @BeforeEach
  void captureOutput() {
    System.setOut(new PrintStream(printed, true, StandardCharsets.UTF_8));
  }

  @AfterEach
  void restoreOutput() {
    System.setOut(original);
  }

  private void assertPrintedAsTheManualSays(String last) throws IOException {
    String output = printed.toString(StandardCharsets.UTF_8).replace("\r\n", "\n");
    assertThat(output).endsWith(last + "\n");
    assertThat(Files.readString(Path.of("../../docs/reference/monitor.md")))
        .contains("\n" + output + "```");
  }

  @Test
  void theGateSeesAChangeThatAnotherScanRecorded() throws Exception {
    PostDeployGate.main(NO_ARGUMENTS);
    assertPrintedAsTheManualSays("The gate failed");
  }

  @Test
  void theEmbeddedMonitorAlertsOnce() throws Exception {
    EmbeddedMonitor.main(NO_ARGUMENTS);
    assertPrintedAsTheManualSays("in 7 days: 1");
  }
}
