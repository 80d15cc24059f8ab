package io.schemadrift.contracts.tree;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.schemadrift.source.SnapshotException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Makes values of the JSON that a parser stands at, so that a large file is read in pieces. */
public final class JsonTree {
  /** Python writes NaN and Infinity as bare words. */
  public static final JsonFactory JSON =
      JsonFactory.builder().enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS).build();

  private final Path file;
  private final JsonParser parser;

  public JsonTree(Path file, JsonParser parser) {
    this.file = file;
    this.parser = parser;
  }

  static Value parse(Path file, String text) {
    try (JsonParser parser = JSON.createParser(text)) {
      JsonTree tree = new JsonTree(file, parser);
      try {
        parser.nextToken();
        Value document = tree.read(key -> true);
        tree.requireEnd();
        return document;
      } catch (JsonProcessingException e) {
        throw tree.malformed(e);
      }
    } catch (IOException e) {
      throw Place.of(file).unreadable(e);
    }
  }

  /** The value that starts at the current token, with only the wanted keys at any depth. */
  public Value read(Predicate<String> wanted) throws IOException {
    return value(wanted, new Budget(), 1);
  }

  private Value value(Predicate<String> wanted, Budget budget, int depth) throws IOException {
    Place place = place();
    budget.spend(1, depth, place);
    if (parser.isExpectedStartArrayToken()) {
      List<Value> items = new ArrayList<>();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        items.add(value(wanted, budget, depth + 1));
      }
      return Value.list(place, items);
    }
    if (!parser.isExpectedStartObjectToken()) {
      return Value.scalar(place, parser.getValueAsString());
    }
    Map<String, Value> members = new LinkedHashMap<>();
    for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
      boolean keeps = wanted.test(key);
      parser.nextToken();
      if (keeps) {
        members.put(key, value(wanted, budget, depth + 1));
      } else {
        parser.skipChildren();
      }
    }
    return Value.mapping(place, members);
  }

  public void requireEnd() throws IOException {
    if (parser.nextToken() != null) {
      throw place().error("there is more after the end of the document");
    }
  }

  public Place place() {
    return new Place(file, parser.currentTokenLocation().getLineNr());
  }

  /** Jackson quotes a word that it cannot read, which may be a password that lacks its quotes. */
  public SnapshotException malformed(JsonProcessingException e) {
    String problem =
        e instanceof JsonEOFException
            ? "it ends too early, so it is truncated"
            : "invalid JSON. " + e.getOriginalMessage().replaceFirst("token '.*?':", "word:");
    return new Place(file, parser.currentLocation().getLineNr()).error(problem);
  }
}
