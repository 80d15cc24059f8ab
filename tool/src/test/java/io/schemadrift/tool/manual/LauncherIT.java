package io.schemadrift.tool.manual;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Both of the manual's ways to get a command named schemadrift start the packaged jar. */
@DisabledOnOs(OS.WINDOWS)
class LauncherIT {
  @TempDir Path home;

  @Test
  void anAlias() throws Exception {
    assertStartsTheTool(Manual.block("reference/tool.md", "LauncherIT#alias"));
  }

  @Test
  void aScript() throws Exception {
    assertStartsTheTool(Manual.block("reference/tool.md", "LauncherIT#script"));
  }

  private void assertStartsTheTool(String setUp) throws Exception {
    ProcessBuilder bash =
        new ProcessBuilder("bash", "-e", "-O", "expand_aliases", "-c", setUp + "cd\nschemadrift -h")
            .directory(Repository.ROOT.toFile())
            .redirectErrorStream(true);
    bash.environment().put("HOME", home.toString());
    bash.environment()
        .put(
            "PATH",
            "%s/.local/bin:%s/bin:%s"
                .formatted(home, System.getProperty("java.home"), System.getenv("PATH")));
    Process process = bash.start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    assertThat(output).contains("Usage: schemadrift");
  }
}
