package io.schemadrift.monitor.store;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Impact;
import io.schemadrift.monitor.HistoryException;
import io.schemadrift.monitor.spi.StoredEntry;
import java.io.IOException;
import java.util.Locale;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What an entry is searched and counted by. Many entries share one.
 *
 * @param name of the table, or of an object that no table owns, and empty for a schema
 */
public record Topic(
    @Nullable UUID asset, String schema, String name, ChangeType type, Impact impact) {

  /** Reads no more of the document than it must, since a whole feed goes through here. */
  static Topic of(StoredEntry entry) {
    try (JsonParser json = Documents.JSON.createParser(entry.document())) {
      json.nextToken();
      enter(json, "diff");
      enter(json, "changes");
      json.nextToken();
      return ofChange(entry, json);
    } catch (IOException | IllegalArgumentException e) {
      throw new HistoryException(
          "The history holds entry " + entry.sequence() + " that cannot be read", e);
    }
  }

  private static void enter(JsonParser json, String key) throws IOException {
    while (json.nextToken() == JsonToken.FIELD_NAME && !key.equals(json.currentName())) {
      json.nextToken();
      json.skipChildren();
    }
    json.nextToken();
  }

  /** A change is written with its names before its impact. */
  private static Topic ofChange(StoredEntry entry, JsonParser json) throws IOException {
    String schema = "";
    String name = "";
    while (json.nextToken() == JsonToken.FIELD_NAME) {
      String key = json.currentName();
      json.nextToken();
      switch (key) {
        case "schema" -> schema = json.getText();
        case "table", "object_name" -> name = name.isEmpty() ? json.getValueAsString("") : name;
        case "impact" -> {
          Impact worst = Impact.SAFE;
          for (JsonNode word : json.<JsonNode>readValueAsTree()) {
            Impact impact = Impact.valueOf(word.asText().toUpperCase(Locale.ROOT));
            worst = impact.compareTo(worst) > 0 ? impact : worst;
          }
          return new Topic(entry.asset().orElse(null), schema, name, entry.type(), worst);
        }
        default -> json.skipChildren();
      }
    }
    throw new IllegalArgumentException("It has no impact");
  }
}
