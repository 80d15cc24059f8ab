package io.schemadrift.tool.feed;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.schemadrift.tool.text.Json;
import java.util.Base64;
import java.util.Map;
import java.util.TreeMap;

/**
 * A place in the merged feed, which entries that are recorded later cannot move.
 *
 * @param offset how many entries the earlier pages have passed
 * @param before for each monitor that has entries left, the sequence that they lie below
 */
public record Cursor(int offset, Map<String, Long> before) {
  /**
   * Reads what {@link #toString} wrote.
   *
   * @throws IllegalArgumentException for any other text
   */
  public static Cursor parse(String text) {
    try {
      JsonNode json = Json.parse(new String(Base64.getUrlDecoder().decode(text), UTF_8));
      Map<String, Long> before = new TreeMap<>();
      json.path("before")
          .properties()
          .forEach(one -> before.put(one.getKey(), one.getValue().asLong()));
      Cursor cursor = new Cursor(Math.max(0, json.path("offset").asInt()), before);
      if (cursor.toString().equals(text)) {
        return cursor;
      }
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("it is not a page's next_cursor", e);
    }
    throw new IllegalArgumentException("it is not a page's next_cursor");
  }

  /** A text that needs no escaping in a URL. */
  @Override
  public String toString() {
    JsonNode json =
        Json.object().put("offset", offset).set("before", Json.tree(new TreeMap<>(before)));
    return Base64.getUrlEncoder().withoutPadding().encodeToString(json.toString().getBytes(UTF_8));
  }
}
