package io.schemadrift.tool;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Runs a copy of the packaged jar, in a folder of its own and with no locale. */
public abstract class PackagedTool {
  public static final String TOKEN = "token-for-tests";
  private static final Pattern SERVING = Pattern.compile("Serving on http://127.0.0.1:(\\d+)\n");

  @TempDir public Path folder;
  public final Map<String, String> variables =
      new HashMap<>(Map.of("SCHEMADRIFT_TOKENS", TOKEN + ":read-write"));
  private final List<Process> processes = new ArrayList<>();

  /** A command that has been started. */
  public record Running(Process process, Path out, Path err) {
    public Outcome end() throws Exception {
      assertThat(process.waitFor(2, TimeUnit.MINUTES)).as("it ends").isTrue();
      return new Outcome(process.exitValue(), Files.readString(out), Files.readString(err));
    }

    public Outcome terminate() throws Exception {
      process.destroy();
      return end();
    }

    public Matcher await(Path output, Pattern text) throws Exception {
      for (int tries = 0; tries < 2_400; tries++) {
        boolean ended = process.waitFor(50, TimeUnit.MILLISECONDS);
        Matcher found = text.matcher(new String(Files.readAllBytes(output), UTF_8));
        if (found.find()) {
          return found;
        }
        assertThat(ended).as(Files.readString(err)).isFalse();
      }
      throw new AssertionError("It never printed " + text);
    }

    public Client client() throws Exception {
      return new Client(Integer.parseInt(await(err, SERVING).group(1)), TOKEN);
    }
  }

  /** Skips a test that lacks something, and says so. With CI=true it fails it. */
  public static <T> T require(Optional<T> needed, String reason) {
    if (needed.isEmpty()) {
      assertThat(System.getenv("CI"))
          .as("CI may not skip a test, but " + reason)
          .isNotEqualToIgnoringCase("true");
      System.err.println("SKIPPED: " + reason);
    }
    Assumptions.assumeTrue(needed.isPresent(), reason);
    return needed.orElseThrow();
  }

  public static String serverUrl(String variable) {
    return require(
        Optional.ofNullable(System.getenv(variable)).filter(url -> !url.isBlank()),
        variable + " is not set. To start a server: scripts/with-servers mvn verify");
  }

  /** A server's JDBC URL as Sling would have it, for another database. */
  public static String slingUrl(String scheme, String jdbcUrl, String database) {
    Map<String, String> settings = new HashMap<>();
    Pattern.compile("[?&](\\w+)=([^&]*)")
        .matcher(jdbcUrl)
        .results()
        .forEach(found -> settings.put(found.group(1), found.group(2)));
    return "%s://%s:%s@%s/%s"
        .formatted(
            scheme,
            settings.get("user"),
            settings.getOrDefault("password", ""),
            URI.create(jdbcUrl.substring(5)).getAuthority(),
            database);
  }

  public static String withDatabase(String jdbcUrl, String database) {
    return jdbcUrl.replaceFirst("(//[^/]+/)[^?]*", "$1" + database);
  }

  @BeforeEach
  void copyTheJar() throws IOException {
    Files.copy(Path.of("target", "schemadrift.jar"), folder.resolve("schemadrift.jar"));
  }

  @AfterEach
  void endWhatWasStarted() throws InterruptedException {
    for (Process process : processes) {
      process.destroyForcibly().waitFor();
    }
  }

  public Running start(String... arguments) throws IOException {
    return start(UnaryOperator.identity(), arguments);
  }

  public Running start(UnaryOperator<ProcessBuilder> change, String... arguments)
      throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-jar",
                "schemadrift.jar"));
    command.addAll(List.of(arguments));
    Path out = folder.resolve(processes.size() + ".out");
    Path err = folder.resolve(processes.size() + ".err");
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectOutput(Files.createFile(out).toFile())
            .redirectError(Files.createFile(err).toFile());
    builder.environment().clear();
    builder.environment().putAll(variables);
    Process process = change.apply(builder).start();
    processes.add(process);
    return new Running(process, out, err);
  }

  public Outcome run(String... arguments) throws Exception {
    return start(arguments).end();
  }
}
