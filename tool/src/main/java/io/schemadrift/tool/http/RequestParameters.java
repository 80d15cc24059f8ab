package io.schemadrift.tool.http;

import com.fasterxml.jackson.databind.JsonNode;
import io.javalin.http.Context;
import io.schemadrift.tool.text.Json;
import io.schemadrift.tool.text.PercentEncoding;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/**
 * A request's parameters, from its query or a JSON body. A mistyped one is refused, not ignored.
 */
final class RequestParameters {
  private final List<String> names;
  private final Map<String, String> values = new HashMap<>();

  /** Reads a request that may have only these parameters. */
  RequestParameters(Context request, String... names) {
    this.names = List.of(names);
    // Javalin's own parser drops a value with a malformed escape, and the filter with it.
    for (String pair : Objects.requireNonNullElse(request.queryString(), "").split("&", -1)) {
      if (!pair.isEmpty()) {
        String[] parts = pair.replace('+', ' ').split("=", 2);
        add(
            PercentEncoding.decode(parts[0]),
            parts.length == 1 ? "" : PercentEncoding.decode(parts[1]));
      }
    }
    if (!request.body().isBlank()) {
      addBody(request.body());
    }
  }

  private void addBody(String text) {
    JsonNode body = read("The body", text, Json::parse);
    if (!body.isObject()) {
      throw new IllegalArgumentException("The body must be empty or a JSON object of parameters");
    }
    for (Map.Entry<String, JsonNode> member : body.properties()) {
      if (!member.getValue().isNull()) {
        add(member.getKey(), member.getValue().asText());
      }
    }
  }

  private void add(String name, String value) {
    if (!names.contains(name)) {
      throw new IllegalArgumentException(
          "Unknown parameter '"
              + name
              + "'. This route takes "
              + (names.isEmpty() ? "none" : String.join(", ", names)));
    }
    if (value.isEmpty()) {
      throw new IllegalArgumentException(name + " has no value");
    }
    if (values.put(name, value) != null) {
      throw new IllegalArgumentException(name + " is given twice");
    }
  }

  <T> Optional<T> get(String name, Function<String, T> reader) {
    return Optional.ofNullable(values.get(name)).map(value -> read(name, value, reader));
  }

  private static <T> T read(String name, String value, Function<String, T> reader) {
    try {
      return reader.apply(value);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(name + ": " + e.getMessage(), e);
    }
  }

  static int count(String text) {
    if (!text.matches("\\d{1,9}")) {
      throw new IllegalArgumentException("'" + text + "' is no whole number from 0 to 999999999");
    }
    return Integer.parseInt(text);
  }

  static boolean flag(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "true", "1" -> true;
      case "false", "0" -> false;
      default -> throw new IllegalArgumentException("'" + text + "' is neither true nor false");
    };
  }
}
