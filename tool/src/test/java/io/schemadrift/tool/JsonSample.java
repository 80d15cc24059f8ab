package io.schemadrift.tool;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.schemadrift.tool.text.Json;

/** Compares a JSON sample of the manual with the real thing, but for layout, ids and times. */
public final class JsonSample {
  private JsonSample() {}

  public static void assertShows(String sample, JsonNode real) {
    assertThat(masked(Json.parse(sample)))
        .as("The real document is %s", real)
        .isEqualTo(masked(real));
  }

  private static String masked(JsonNode document) {
    return Json.indented(document)
        .replaceAll("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}", "UUID")
        .replaceAll("\\d{4}-\\d\\d-\\d\\dT[\\d:.]+Z", "TIME");
  }
}
