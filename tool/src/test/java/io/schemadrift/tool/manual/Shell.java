package io.schemadrift.tool.manual;

import static java.util.concurrent.TimeUnit.MINUTES;

import io.schemadrift.tool.Main;
import io.schemadrift.tool.Receiver;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Runs a page's transcripts in one bash, in an empty folder. The commands {@code schemadrift},
 * {@code sqlite3} and {@code duckdb} run from the tests' class path, so nothing needs installing.
 */
final class Shell {
  /** ASCII's record separator, which follows each command's output. */
  private static final String END = "\036";

  /** The function keeps the exit status for a following "echo $?". */
  private static final String PROLOGUE =
      """
      end_of_output() { local status=$?; printf '\\036'; return $status; }
      trap '{ kill $(jobs -p); wait; } 2>/dev/null' EXIT
      """;

  private static final Pattern WEBHOOK = Pattern.compile("\\w*WEBHOOK_URL");

  private final Page page;
  private final Path folder;

  Shell(Page page, Path folder) {
    this.page = page;
    this.folder = folder;
  }

  /** The commands whose output is not what the page shows, each with its real output. */
  List<Command> mismatches() throws IOException, InterruptedException {
    List<Command> commands = new ArrayList<>();
    StringBuilder script = new StringBuilder(PROLOGUE);
    for (Block block : page.blocks()) {
      if (block.attribute("file").isPresent()) {
        script.append(writing(block));
      } else if (block.language().equals("console")) {
        for (Command command : Command.parse(block.text())) {
          commands.add(command);
          script.append(command.input()).append("\nend_of_output\n");
        }
      }
    }
    // A busy machine makes any scan a long one.
    String[] outputs =
        run(script.toString()).replaceAll("Still .* after \\d+ s\n", "").split(END, -1);
    List<Command> mismatches = new ArrayList<>();
    for (int i = 0; i < commands.size(); i++) {
      Command command = commands.get(i);
      if (i == outputs.length - 1) {
        mismatches.add(new Command(command.input(), outputs[i] + "(the shell ended here)"));
        break;
      }
      if (!command.shows(outputs[i])) {
        mismatches.add(new Command(command.input(), outputs[i]));
      }
    }
    return mismatches;
  }

  private String writing(Block block) throws IOException {
    Path text = Files.writeString(folder.resolve("block-" + block.line()), block.text());
    String name = quoted(block.attribute("file").orElseThrow());
    return "mkdir -p \"$(dirname %s)\" && cp %s %s\n".formatted(name, quoted(text), name);
  }

  private String run(String script) throws IOException, InterruptedException {
    Path output = folder.resolve("output");
    ProcessBuilder bash =
        new ProcessBuilder("bash", Files.writeString(folder.resolve("script"), script).toString())
            .directory(Files.createDirectory(folder.resolve("work")).toFile())
            .redirectInput(new File("/dev/null"))
            .redirectErrorStream(true)
            .redirectOutput(output.toFile());
    try (Receiver receiver = new Receiver()) {
      Map<String, String> variables = bash.environment();
      variables.clear();
      variables.put("PATH", programs() + ":" + System.getenv("PATH"));
      variables.put("HOME", folder.toString());
      variables.put("LANG", "C.UTF-8");
      variables.put("TZ", "UTC");
      variables.put("CLONE", Repository.ROOT.toString());
      variables.put("PORT", String.valueOf(freePort()));
      WEBHOOK
          .matcher(page.text())
          .results()
          .forEach(name -> variables.put(name.group(), receiver.url()));
      Process process = bash.start();
      if (!process.waitFor(5, MINUTES)) {
        List<ProcessHandle> children = process.descendants().toList();
        process.destroyForcibly().waitFor();
        children.forEach(ProcessHandle::destroyForcibly);
      }
    }
    return Files.readString(output);
  }

  private Path programs() throws IOException {
    Path bin = Files.createDirectory(folder.resolve("bin"));
    program(bin.resolve("schemadrift"), Main.class.getName());
    program(bin.resolve("sqlite3"), SqlClient.class.getName() + " sqlite");
    program(bin.resolve("duckdb"), SqlClient.class.getName() + " duckdb");
    return bin;
  }

  private static void program(Path file, String arguments) throws IOException {
    Files.writeString(
        file,
        """
        #!/bin/sh
        exec %s -Xmx512m -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData \\
          --enable-native-access=ALL-UNNAMED -cp %s %s "$@"
        """
            .formatted(
                quoted(Path.of(System.getProperty("java.home"), "bin", "java")),
                quoted(System.getProperty("java.class.path")),
                arguments));
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
  }

  private static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  private static String quoted(Object word) {
    return "'" + word.toString().replace("'", "'\\''") + "'";
  }
}
