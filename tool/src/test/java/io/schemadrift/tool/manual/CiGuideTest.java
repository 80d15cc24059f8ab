package io.schemadrift.tool.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.yaml.snakeyaml.Yaml;

/** The build has no scheduler, so it holds each one's snippet to a command that the guide runs. */
class CiGuideTest {
  private static final String PAGE = "guides/ci.md";

  private final List<String> commands =
      Page.read(Repository.ROOT.resolve("docs").resolve(PAGE)).blocks().stream()
          .filter(block -> block.language().equals("console"))
          .flatMap(block -> Command.parse(block.text()).stream())
          .map(Command::input)
          .toList();

  @Test
  void theWorkflowRunsTheCheckAndKeepsItsReport() {
    List<Map<String, Object>> steps = new Yaml().load(Manual.block(PAGE, "CiGuideTest#github"));
    assertThat(steps).hasSize(2);
    assertThat(commands).contains((String) steps.get(0).get("run"));
    assertThat(steps.get(1)).containsEntry("if", "always()");
    Map<?, ?> artifact = (Map<?, ?>) steps.get(1).get("with");
    assertThat(commands).contains("cat " + artifact.get("path"));
  }

  @Test
  void cronRunsTheScan() {
    assertRunsOneCommand("CiGuideTest#cron", "(?m)^(?:[\\d*/]+ ){5}cd \\S+ && (.*?) >>");
  }

  @Test
  void airflowRunsTheGate() {
    assertRunsOneCommand("CiGuideTest#airflow", "bash_command=\"(.*)\"");
  }

  private void assertRunsOneCommand(String mark, String regex) {
    assertThat(
            Pattern.compile(regex).matcher(Manual.block(PAGE, mark)).results().map(m -> m.group(1)))
        .hasSize(1)
        .isSubsetOf(commands);
  }
}
