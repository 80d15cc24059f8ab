package io.schemadrift.tool.completion;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.tool.InProcessTool;
import io.schemadrift.tool.PackagedTool;
import java.io.File;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Presses Tab in real shells, on a terminal that util-linux's {@code script} gives them. */
@EnabledOnOs(OS.LINUX)
class CompletionTest extends InProcessTool {
  /** What is typed, with ^ for Tab, and the arguments that the tool then gets. */
  private static final List<String> CASES =
      """
      sn^                                    | snapshot
      schema ref^                            | schema refresh
      --stack-trace contract d^              | --stack-trace contract diff
      --driver-path diff fl^                 | --driver-path diff fleet
      diff --fold^                           | diff --fold-safe
      contract diff --fold^                  | contract diff --fold
      diff schema watch --fold^              | diff schema watch --fold-safe
      diff --format m^ --fail-on b^          | diff --format markdown --fail-on breaking
      diff --format=j^                       | diff --format=json
      diff --ignore-type column_ad^          | diff --ignore-type column_added
      follow --allow add,w^                  | follow --allow add,widen
      follow --allow=add,w^                  | follow --allow=add,widen
      diff --report j^bef^                   | diff --report junit=before.json
      diff bef^ jdbc:h2:mem:a --aud^r^       | diff before.json jdbc:h2:mem:a --audience readers
      diff --ignore-case bef^                | diff --ignore-case before.json
      fleet my^^                             | fleet my data/day.csv
      fleet my\\ data/d^                     | fleet my data/day.csv
      check --expect bef^                    | check --expect before.json
      watch -c bef^                          | watch -c before.json
      snapshot --output=bef^                 | snapshot --output=before.json
      diff --timeout bef^                    | diff --timeout bef
      diff --format bef^                     | diff --format bef
      bef^                                   | bef
      """
          .lines()
          .toList();

  @BeforeEach
  void writeTheScriptAndSomeFiles() throws IOException {
    write("completion.sh", run("completion").exits(0).out());
    write("before.json", "");
    Files.createDirectory(folder.resolve("my data"));
    write("my data/day.csv", "");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          bash --norc | alias schemadrift='java -jar /opt/schemadrift.jar'
          zsh -f      | alias schemadrift='java -jar /opt/schemadrift.jar'
          zsh -f      | schemadrift() { java -jar /opt/schemadrift.jar "$@"; }
          """)
  void completesCommandsFlagsValuesAndFiles(String shell, String definition) throws Exception {
    List<String> typed = column(0).stream().map(line -> "schemadrift " + line).toList();

    assertThat(argumentsAfterTyping(shell, definition, typed)).isEqualTo(column(1));
  }

  @Test
  void zshStillCompletesOtherJavaProgramsInItsOwnWay() throws Exception {
    assertThat(argumentsAfterTyping("zsh -f", "", List.of("java -jar other.jar sn^ bef^")))
        .containsExactly("sn before.json");
  }

  private static List<String> column(int index) {
    return CASES.stream().map(line -> line.split("\\|", -1)[index].strip()).toList();
  }

  private List<String> argumentsAfterTyping(String shell, String definition, List<String> lines)
      throws Exception {
    requireProgram("script");
    requireProgram(shell.substring(0, shell.indexOf(' ')));
    write(
        "setup.sh",
        """
        java() { shift 2; echo "$*" >>arguments.txt; }
        %s
        eval "$(cat completion.sh)"
        """
            .formatted(definition));
    ProcessBuilder builder =
        new ProcessBuilder("script", "-qc", shell, "/dev/null")
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve("terminal.txt").toFile());
    builder.environment().keySet().retainAll(List.of("PATH"));
    builder.environment().put("HOME", folder.toString());
    builder.environment().put("TERM", "vt100");
    Process terminal = builder.start();
    try (Writer keys = terminal.outputWriter()) {
      keys.write("source ./setup.sh\n" + String.join("\n", lines).replace('^', '\t') + "\nexit\n");
      keys.flush();
      assertThat(terminal.waitFor(1, TimeUnit.MINUTES)).as("the shell ends").isTrue();
    } finally {
      terminal.destroyForcibly();
    }
    assertThat(Files.readString(folder.resolve("terminal.txt"))).doesNotContain("_schemadrift");
    return Files.readAllLines(folder.resolve("arguments.txt"));
  }

  private static void requireProgram(String name) {
    Optional<File> program =
        Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
            .map(place -> new File(place, name))
            .filter(File::canExecute)
            .findFirst();
    PackagedTool.require(program, name + " is not on the PATH");
  }
}
