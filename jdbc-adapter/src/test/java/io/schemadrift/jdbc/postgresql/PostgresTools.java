package io.schemadrift.jdbc.postgresql;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.jdbc.fixtures.TestDatabase;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** Runs the programs that come with the server whose URL is in a variable. */
record PostgresTools(String urlVariable) {
  /** Gives what the program printed. */
  String run(String tool, TestDatabase database, String... arguments) throws Exception {
    String bin = System.getenv(urlVariable.replace("_URL", "_BIN"));
    List<String> command = new ArrayList<>();
    command.add(bin == null ? tool : bin + "/" + tool);
    command.add("--dbname=" + database.url().substring("jdbc:".length()));
    command.addAll(List.of(arguments));
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }
}
