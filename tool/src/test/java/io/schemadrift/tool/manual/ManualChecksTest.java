package io.schemadrift.tool.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The checks of the manual fail when a page is wrong. */
class ManualChecksTest {
  @TempDir Path folder;

  private static Page page(String text) {
    return new Page(Repository.ROOT.resolve("docs/made-up.md"), text);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''                  | 3 changes                   | nothing checks it
          text                | 3 changes                   | nothing checks it
          text test=GoneTest  | 3 changes                   | no test of that name
          text test=TimesTest | 3 changes                   | no test of that name
          yaml file=a.yaml    | name: a                     | no command uses a.yaml
          xml from=pom.xml    | <gone/>                     | does not stand in pom.xml
          xml                 | <plugin></plugin>           | no list of dependencies
          xml                 | <dependency><version>0.0</version></dependency> | version 0.0
          java                | Differ.gone();              | no file under examples/
          java                | import io.schemadrift.Gone; | no file under examples/
          sh                  | schemadrift gone            | make it a transcript
          sh                  | scripts/gone                | no script scripts/gone
          sh                  | mvn -Pslow,gone verify      | no profile gone
          sh                  | mvn -pl gone verify         | no module gone
          sh                  | mvn test -Dtest=GoneTest    | no test GoneTest
          sh                  | mvn -Dbenchmark=a.Gone      | no benchmark a.Gone
          """)
  void aBlockThatNothingHoldsIsAFault(String info, String text, String fault) {
    assertThat(BlockCheck.faults(page("# A\n\n```" + info + "\n" + text + "\n```\n")))
        .singleElement()
        .asString()
        .startsWith("docs/made-up.md:3: ")
        .contains(fault);
  }

  @Test
  void twoBlocksCannotShareAMark() {
    assertThat(BlockCheck.faults(page("```text test=ATest\na\n```\n".repeat(2))))
        .hasSize(2)
        .allMatch(fault -> fault.contains("add a #label"));
  }

  @Test
  void aLinkNeedsItsFileAndItsHeading() throws Exception {
    Path file =
        Files.writeString(
            folder.resolve("a.md"),
            """
            # The `diff` command
            ## Limits
            ## Limits
            ```sh
            # comment
            ```
            [a](#the-diff-command) [b](a.md#limits-1) [c](#comment) [d](a.md#limits-2)
            ![e](gone.png) <img src="gone.svg"> [f](https://example.com/#g)
            """);
    assertThat(Page.read(file).brokenLinks())
        .containsExactly("#comment", "a.md#limits-2", "gone.png", "gone.svg");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aTranscriptIsHeldToWhatItsCommandsPrint() throws Exception {
    Page page =
        page(
            """
            ```text file=in/a.txt
            one
            ```
            ```console
            $ cat in/a.txt - <<'EOF'   # it's two files
            $ two
            EOF
            one
            ...two
            $ test 'a
            b' = \\
              c
            $ echo $?
            1
            $ echo real
            shown
            $ echo 'error: hidden' >&2
            ...
            $ exit
            ```
            """);
    assertThat(new Shell(page, folder).mismatches())
        .extracting(Command::output)
        .containsExactly("real\n", "error: hidden\n", "(the shell ended here)");
  }
}
