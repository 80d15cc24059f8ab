package io.schemadrift.tool.compare;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.tool.InProcessTool;
import io.schemadrift.tool.Outcome;
import java.io.IOException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ReportOptionsTest extends InProcessTool {
  private String before;
  private String after;

  private static String table(String prefix) {
    return IntStream.range(0, 50)
        .mapToObj(i -> prefix + i + (prefix.equals("old") ? " int" : " date"))
        .collect(Collectors.joining(", ", "create table t (id int primary key, ", ")"));
  }

  @BeforeEach
  void fiftyBreakingAndFiftySafeChanges() {
    before = path("before.json");
    run("snapshot", h2("before", table("old")), "--portable", "-o", before).exits(0);
    after = h2("after", table("added"));
  }

  @Test
  void diffAndCheckShortenTheReportAndKeepTheExitCode() {
    String report =
        run("diff", before, after, "--format=markdown", "--max-size=2000").exits(1).out();
    assertThat(report).hasSizeBetween(1_800, 2_000).endsWith(" breaking, 50 safe**\n");
    assertThat(run("check", after, "--expect", before, "--fold-safe").exits(1).out())
        .endsWith("\n50 safe changes not listed\n")
        .doesNotContain("SAFE");
  }

  @Test
  void theyAreNeverIgnoredInSilence() throws IOException {
    Outcome json = run("diff", before, after, "--format=json", "--max-size=300").exits(1);
    assertThat(json.json().get("changes")).hasSize(100);
    assertThat(json.err()).contains("--max-size is ignored");
    String contract =
        write("contract.json", "{\"format_version\": 1, \"fields\": [{\"name\": \"id\"}]}");
    assertThat(run("check", after, "--expect", contract, "--fold-safe").err())
        .contains("--fold-safe is ignored");
    run("diff", before, after, "--max-size=0").failsWith("--max-size must be at least 300");
    run("impact", before, after, "--fold-safe").failsWith("--fold-safe");
  }

  @Test
  void aPortableFileIsTheSameForAnotherDatabase() {
    String twin = h2("twin", table("added"));
    assertThat(run("snapshot", twin, "--portable").exits(0).out())
        .isEqualTo(run("snapshot", after, "--portable").out())
        .isNotEqualTo(run("snapshot", twin).out());
    run("diff", before, h2("again", table("old"))).exits(0);
  }
}
