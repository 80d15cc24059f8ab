package io.schemadrift.monitor.store;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schemadrift.json.document.JsonFormat;
import io.schemadrift.json.tree.BadJson;
import io.schemadrift.json.tree.JsonReader;
import io.schemadrift.json.tree.Node;
import io.schemadrift.monitor.HistoryException;
import io.schemadrift.text.Printable;
import java.io.UncheckedIOException;
import java.time.DateTimeException;
import java.util.function.Function;

/** The JSON that a monitor gives its history: versioned, and ASCII so that any store keeps it. */
public final class Documents {
  private static final int FORMAT_VERSION = 1;
  static final ObjectMapper JSON =
      JsonMapper.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();

  private Documents() {}

  public static ObjectNode create() {
    return JSON.createObjectNode().put(JsonFormat.VERSION_KEY, FORMAT_VERSION);
  }

  /** The document of a snapshot, a diff or a table, which has a version of its own. */
  static <T> JsonNode tree(JsonFormat<T> format, T value) {
    return JsonReader.of(JsonFormat.JSON, format.write(value)).readAll().json();
  }

  public static String write(JsonNode document) {
    try {
      return JSON.writeValueAsString(document);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static <T> T read(String what, String text, Function<Node, T> reader) {
    return read(what, FORMAT_VERSION, text, reader);
  }

  /** Reads a kind of document that has versions up to {@code newest}. */
  static <T> T read(String what, int newest, String text, Function<Node, T> reader) {
    return parse(
        what,
        text,
        document -> {
          int version = document.get(JsonFormat.VERSION_KEY).integer();
          if (version > newest) {
            throw new HistoryException(
                "The history holds %s of format version %s, and this release reads up to %s. Upgrade SchemaDrift"
                    .formatted(what, version, newest));
          }
          return reader.apply(document);
        });
  }

  /** Reads a document whose version is left to the reader. */
  static <T> T parse(String what, String text, Function<Node, T> reader) {
    try {
      return reader.apply(JsonReader.of(JsonFormat.JSON, text).readAll());
    } catch (BadJson | IllegalArgumentException | DateTimeException e) {
      String problem = e instanceof BadJson bad ? bad.withPlace() : e.getMessage();
      throw new HistoryException(
          Printable.line("The history holds " + what + " that cannot be read: " + problem), e);
    }
  }

  static long sequence(Node object, String key) {
    return object.get(key).wholeNumber(0, Long.MAX_VALUE);
  }
}
