package io.schemadrift.tool.manual;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Holds the README and the pages under docs/ to the code. {@code -Dmanual.page=guides/ci.md} checks
 * only the pages whose path contains that text, or one of several with commas between them.
 */
class ManualTest {
  static List<Page> pages() {
    List<String> chosen = List.of(System.getProperty("manual.page", "").split(",", -1));
    return Repository.files("README\\.md|docs/.*\\.md").stream()
        .filter(file -> chosen.stream().anyMatch(Repository.name(file)::contains))
        .map(Page::read)
        .toList();
  }

  @ParameterizedTest
  @MethodSource("pages")
  void everyBlockIsChecked(Page page) {
    assertThat(BlockCheck.faults(page)).isEmpty();
  }

  /** Each command starts a JVM, so several pages run at once. */
  @TestFactory
  @DisabledOnOs(OS.WINDOWS)
  List<DynamicTest> everyTranscriptIsReal(@TempDir Path folder) throws IOException {
    ExecutorService shells =
        Executors.newFixedThreadPool(Math.min(4, Runtime.getRuntime().availableProcessors()));
    List<DynamicTest> tests = new ArrayList<>();
    for (Page page : pages()) {
      Shell shell = new Shell(page, Files.createTempDirectory(folder, "page"));
      Future<List<Command>> mismatches = shells.submit(shell::mismatches);
      tests.add(dynamicTest(page.toString(), () -> assertNone(page, mismatches.get())));
    }
    shells.shutdown();
    return tests;
  }

  private static void assertNone(Page page, List<Command> real) {
    boolean onCi = Boolean.parseBoolean(System.getenv("CI"));
    assumeTrue(onCi || !page.text().contains("$ curl") || hasCurl(), "curl is not installed");
    real.forEach(command -> System.out.println("== " + page + " should show:\n" + command));
    assertThat(real.stream().map(Command::input))
        .as("the commands of %s whose real output, printed above, is not what it shows", page)
        .isEmpty();
  }

  @ParameterizedTest
  @MethodSource("pages")
  void everyLinkLeadsSomewhere(Page page) {
    assertThat(page.brokenLinks()).as("the broken links of %s", page).isEmpty();
  }

  @Test
  @DisabledIfSystemProperty(named = "manual.page", matches = ".+")
  void theReadmeListsEveryPage() {
    String readme = Repository.text("README\\.md");
    assertThat(Repository.files("docs/.*\\.md"))
        .isNotEmpty()
        .filteredOn(file -> !readme.contains("(" + Repository.name(file) + ")"))
        .isEmpty();
  }

  private static boolean hasCurl() {
    return Stream.of(System.getenv("PATH").split(":", -1))
        .anyMatch(folder -> Files.isExecutable(Path.of(folder, "curl")));
  }
}
