package io.schemadrift.json.tree;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.core.util.JsonParserDelegate;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Reads one text into trees. The outermost level is taken apart here and not by Jackson, so that a
 * long array there need not fit in memory, and so that what came before a fault is known.
 */
public final class JsonReader {
  public static final int LONGEST_STRING = 16_000_000;

  private static final JsonNode NOTHING = MissingNode.getInstance();

  /** What a kind of file may hold. */
  public record Dialect(ObjectReader trees, long bytes, int values) {
    /** JSON as its specification has it. */
    public static Dialect strict(long bytes, int depth) {
      return new Dialect(mapper(depth).build().reader(), bytes, Integer.MAX_VALUE);
    }

    /** Also comments and NaN, as Avro's own parser takes them. Numbers keep all their digits. */
    public static Dialect lenient(long bytes, int depth, int values) {
      JsonMapper.Builder mapper =
          mapper(depth)
              .enable(
                  JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
              .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
              .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES);
      return new Dialect(mapper.build().reader(), bytes, values);
    }

    private static JsonMapper.Builder mapper(int depth) {
      return JsonMapper.builder(
          JsonFactory.builder()
              .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
              .disable(StreamReadFeature.AUTO_CLOSE_SOURCE)
              .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
              .streamReadConstraints(
                  StreamReadConstraints.builder()
                      .maxStringLength(LONGEST_STRING)
                      .maxNestingDepth(depth)
                      .build())
              .build());
    }
  }

  private interface Step<T> {
    T run() throws IOException;
  }

  private final Dialect dialect;
  private final Node place;
  private final JsonParser parser;
  private Node soFar;
  private long values;

  private JsonReader(Dialect dialect, Node place, Step<JsonParser> opening) {
    this.dialect = dialect;
    this.place = place;
    soFar = place;
    try {
      parser = dialect.values() == Integer.MAX_VALUE ? opening.run() : new Counting(opening.run());
    } catch (IOException e) {
      throw place.error(reason(e));
    }
  }

  /** Reads UTF-8, UTF-16 or UTF-32, and leaves the stream open. */
  public static JsonReader of(Dialect dialect, InputStream in) {
    return new JsonReader(
        dialect, top(), () -> dialect.trees().createParser(new LimitedInput(in, dialect.bytes())));
  }

  public static JsonReader of(Dialect dialect, String text) {
    return of(dialect, text, top());
  }

  /** For the document that a string holds, whose paths continue that string's. */
  public static JsonReader within(Dialect dialect, Node string) {
    return of(dialect, string.string(), string.holding(NOTHING));
  }

  private static JsonReader of(Dialect dialect, String text, Node place) {
    if (text.length() > dialect.bytes()) {
      throw place.error(LimitedInput.tooLarge(dialect.bytes()));
    }
    return new JsonReader(
        dialect,
        place,
        () -> dialect.trees().createParser(text.startsWith("\uFEFF") ? text.substring(1) : text));
  }

  private static Node top() {
    return new Node(null, "", NOTHING);
  }

  /** The one value that the text holds. */
  public Node readAll() {
    Node value = read(item -> true);
    requireEnd();
    return value;
  }

  /** The next value. Each item of an array at its top is let go unless {@code keeps} wants it. */
  public Node read(Predicate<Node> keeps) {
    return guarded(
        () -> {
          if (!parser.hasCurrentToken() && parser.nextToken() == null) {
            throw place.error("it is empty");
          }
          values = 0;
          soFar = place.holding(start());
          if (soFar.json() instanceof ObjectNode object) {
            for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
              parser.nextToken();
              object.set(key, start());
              if (object.get(key).isObject()) {
                object.set(key, tree());
              }
              addItems(soFar.get(key), keeps);
            }
          }
          addItems(soFar, keeps);
          parser.clearCurrentToken();
          return soFar;
        });
  }

  /** A whole scalar, or a container that is still empty. */
  private JsonNode start() throws IOException {
    if (parser.isExpectedStartObjectToken()) {
      return dialect.trees().createObjectNode();
    }
    return parser.isExpectedStartArrayToken() ? dialect.trees().createArrayNode() : tree();
  }

  private JsonNode tree() throws IOException {
    return dialect.trees().readTree(parser);
  }

  private void addItems(Node holder, Predicate<Node> keeps) throws IOException {
    if (holder.json() instanceof ArrayNode array) {
      for (long before = values; parser.nextToken() != JsonToken.END_ARRAY; before = values) {
        int index = array.add(tree()).size() - 1;
        if (!keeps.test(holder.item(index))) {
          array.set(index, NOTHING);
          values = before;
        }
      }
    }
  }

  /** The last value, as far as it could be read. */
  public Node soFar() {
    return soFar;
  }

  /** Whether another value follows. */
  public boolean hasMore() {
    return guarded(() -> parser.hasCurrentToken() || parser.nextToken() != null);
  }

  public void requireEnd() {
    if (hasMore()) {
      throw new BadJson(
          place,
          line(parser.currentTokenLocation()),
          "there is more after the end of the document");
    }
  }

  private <T> T guarded(Step<T> step) {
    try {
      return step.run();
    } catch (JsonProcessingException e) {
      JsonLocation location = Objects.requireNonNullElse(e.getLocation(), parser.currentLocation());
      throw new BadJson(nodeAt(parser.getParsingContext()), line(location), syntaxProblem(e));
    } catch (IOException | NumberFormatException e) {
      BadJson unreadable = nodeAt(parser.getParsingContext()).error(reason(e));
      unreadable.initCause(e);
      throw unreadable;
    }
  }

  private String syntaxProblem(JsonProcessingException e) {
    if (parser.getParsingContext().inRoot()) {
      // Jackson would quote the text, and a file given by mistake may hold a password.
      return soFar.json().isMissingNode()
          ? "it is not JSON"
          : "there is more after the end of the document";
    }
    return e instanceof JsonEOFException
        ? "it ends too early, so it is truncated"
        : "invalid JSON. " + e.getOriginalMessage();
  }

  private String line(JsonLocation location) {
    return place.parent().isPresent()
        ? ""
        : "line " + location.getLineNr() + ", column " + location.getColumnNr();
  }

  private Node nodeAt(@Nullable JsonStreamContext context) {
    if (context == null || context.inRoot()) {
      return place;
    }
    Node holder = nodeAt(context.getParent());
    if (context.inArray()) {
      return context.hasCurrentIndex()
          ? new Node(holder, context.getCurrentIndex(), NOTHING)
          : holder;
    }
    return context.hasCurrentName() ? new Node(holder, context.getCurrentName(), NOTHING) : holder;
  }

  /**
   * Why a file could not be read or written. The JDK's message for some is only the file's name.
   */
  public static String reason(Exception e) {
    if (e instanceof NoSuchFileException) {
      return "there is no such file";
    }
    if (e instanceof AccessDeniedException) {
      return "permission denied";
    }
    String reason = e instanceof FileSystemException system ? system.getReason() : e.getMessage();
    return reason == null ? e.getClass().getSimpleName() : reason;
  }

  /** Bounds the memory that the trees take. Jackson can count only from 2.18 on. */
  private final class Counting extends JsonParserDelegate {
    Counting(JsonParser parser) {
      super(parser);
    }

    @Override
    public @Nullable JsonToken nextToken() throws IOException {
      JsonToken token = super.nextToken();
      if (token != null
          && (token.isScalarValue() || token.isStructStart())
          && ++values > dialect.values()) {
        throw new IOException(
            String.format(
                Locale.ROOT, "it has more than the limit of %,d JSON values", dialect.values()));
      }
      return token;
    }
  }
}
