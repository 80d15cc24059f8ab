package io.schemadrift.tool;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.schemadrift.tool.text.Json;

/** How a command ended. */
public record Outcome(int exitCode, String out, String err) {
  public Outcome {
    // A busy machine makes any scan a long one.
    err = err.replaceAll("(?m)^Still .* after \\d+ s\n", "");
  }

  public Outcome exits(int expected) {
    assertThat(exitCode).as("the exit code of %s", this).isEqualTo(expected);
    return this;
  }

  /** Asserts an error that says all this, with no result and no stack trace. */
  public void failsWith(String... words) {
    exits(2);
    assertThat(err).contains(words).doesNotContain("    at ");
    assertThat(out).isEmpty();
  }

  public JsonNode json() {
    return Json.parse(out);
  }
}
