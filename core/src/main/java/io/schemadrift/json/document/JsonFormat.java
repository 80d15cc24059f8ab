package io.schemadrift.json.document;

import io.schemadrift.json.tree.BadJson;
import io.schemadrift.json.tree.JsonReader;
import io.schemadrift.json.tree.JsonReader.Dialect;
import io.schemadrift.json.tree.Node;
import io.schemadrift.source.SnapshotException;
import io.schemadrift.text.Printable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One kind of versioned JSON document, to and from strings, streams and files. Every failure is a
 * {@link io.schemadrift.source.SnapshotException}. Streams are left open.
 *
 * @param kind its name in errors, such as "snapshot"
 * @param version the highest format version. A document is written in the lowest that holds it.
 * @param keys its top-level keys but for the version. The first marks a document as of this kind.
 * @param reading starts to read a document
 * @param writing writes the top-level members
 */
public record JsonFormat<T>(
    String kind, int version, List<String> keys, Supplier<Reading<T>> reading, Writing<T> writing) {
  public static final String VERSION_KEY = "format_version";

  /** How SchemaDrift's own documents are parsed. */
  public static final Dialect JSON = Dialect.strict(Limits.BYTES, Limits.NESTING);

  /** The key that only one kind of document has, and that kind. */
  private static final Map<String, String> KINDS =
      Map.of(
          "tables",
          "snapshot",
          "changes",
          "diff",
          "table",
          "table",
          "fields",
          "contract",
          "contracts",
          "contract list");

  private static final int LONGEST_PATH = 4096;
  private static final Pattern FILE_NAME = Pattern.compile("(?i)[^{\"\\n]*\\.json");

  /** Reads one document. */
  public interface Reading<T> {
    /** Offers an item of the array under the first key, so that it need not stay in memory. */
    default boolean take(Node item) {
      return false;
    }

    /** Reads all that was not taken. Only now is the document sure to have its version. */
    T finish(Node document);
  }

  /** Writes a value. */
  public interface Writing<T> {
    void write(JsonOutput out, T value) throws IOException;
  }

  public T read(String json) {
    Objects.requireNonNull(json, "json");
    if (json.length() < LONGEST_PATH && FILE_NAME.matcher(json).matches()) {
      throw failure(
          "read the " + kind, "a String is taken for JSON text. To read a file, pass a Path", null);
    }
    return read("read the " + kind, () -> JsonReader.of(JSON, json));
  }

  public T read(InputStream in) {
    return read("read the " + kind, () -> JsonReader.of(JSON, in));
  }

  public T read(Path file) {
    String attempt = "read the " + kind + " file " + file;
    if (Files.isDirectory(file)) {
      throw failure(attempt, "it is a directory", null);
    }
    try (InputStream in = Files.newInputStream(file)) {
      if (Files.size(file) > Limits.BYTES) {
        throw new IOException(Limits.TOO_LARGE);
      }
      return read(attempt, () -> JsonReader.of(JSON, in));
    } catch (IOException e) {
      throw failure(attempt, e);
    }
  }

  /** Reads a document that lies within another. A fault is a {@link BadJson} with its place. */
  public T readEmbedded(Node document) {
    checkVersion(document.object());
    return reading.get().finish(withKnownKeys(document));
  }

  private Node withKnownKeys(Node document) {
    return document.object(Stream.concat(keys.stream(), Stream.of(VERSION_KEY)).toList());
  }

  private T read(String attempt, Supplier<JsonReader> opening) {
    try {
      return parse(opening.get());
    } catch (BadJson e) {
      throw failure(attempt, e.withPlace(), e.getCause());
    }
  }

  private T parse(JsonReader reader) {
    Reading<T> started = reading.get();
    List<BadJson> held = new ArrayList<>();
    Node document;
    try {
      document =
          reader.read(item -> !item.isItemOf(keys.get(0)) || !offer(item, started, reader, held));
    } catch (BadJson e) {
      refuseNewer(reader.soFar());
      throw e;
    }
    checkVersion(document.object());
    if (!held.isEmpty()) {
      throw held.get(0);
    }
    reader.requireEnd();
    return started.finish(withKnownKeys(document));
  }

  /** A fault before the version is held back, since the cause may be that the version is newer. */
  private boolean offer(Node item, Reading<T> started, JsonReader reader, List<BadJson> held) {
    if (reader.soFar().has(VERSION_KEY)) {
      checkVersion(reader.soFar());
      return started.take(item);
    }
    try {
      return !held.isEmpty() || started.take(item);
    } catch (BadJson fault) {
      return held.add(fault);
    }
  }

  /** Throws unless this release reads that version of this kind of document. */
  private void checkVersion(Node document) {
    refuseNewer(document);
    if (document.member(keys.get(0)).isEmpty()) {
      // Other programs' files have a format_version too.
      if (document.find(VERSION_KEY).filter(stated -> stated.asInteger().orElse(0) > 0).isEmpty()) {
        throw document.error(
            "it is not a SchemaDrift %s: it has no \"%s\" and no valid \"%s\""
                .formatted(kind, keys.get(0), VERSION_KEY));
      }
      for (String key : document.keys()) {
        // A contract has a "table" too, but only its name.
        if (KINDS.containsKey(key) && !document.get(key).isString()) {
          throw document.error("it holds a " + KINDS.get(key) + ", not a " + kind);
        }
      }
    }
    document.get(VERSION_KEY).wholeNumber(1, version);
  }

  private void refuseNewer(Node document) {
    Node stated =
        document.find(VERSION_KEY).filter(node -> node.json().isIntegralNumber()).orElse(null);
    if (stated != null && stated.number() > version) {
      throw stated.error(
          "it has format version %s, but this release of SchemaDrift reads up to version %s. Upgrade SchemaDrift"
              .formatted(stated.text(), version));
    }
  }

  private static SnapshotException failure(String attempt, IOException cause) {
    return failure(attempt, JsonReader.reason(cause), cause);
  }

  private static SnapshotException failure(
      String attempt, String problem, @Nullable Throwable cause) {
    String message = Printable.line("Cannot " + attempt + ": " + problem);
    return cause == null ? new SnapshotException(message) : new SnapshotException(message, cause);
  }

  public String write(T value) {
    StringWriter text = new StringWriter();
    try {
      generate(value, text);
    } catch (IOException e) {
      throw failure("write the " + kind, e);
    }
    return text.toString();
  }

  /** The text of a document that is only for other programs, so that it has no reader here. */
  public static <T> String writeOnly(String kind, int version, T value, Writing<T> writing) {
    StringWriter text = new StringWriter();
    try {
      generate(value, version, writing, text);
    } catch (IOException e) {
      throw failure("write the " + kind, e);
    }
    return text.toString();
  }

  public void write(T value, OutputStream out) {
    try {
      encode(value, out);
    } catch (IOException e) {
      throw failure("write the " + kind, e);
    }
  }

  public void write(T value, Path file) {
    try {
      AtomicFile.write(file, out -> encode(value, out));
    } catch (IOException e) {
      throw failure("write the " + kind + " file " + file, e);
    }
  }

  private void encode(T value, OutputStream out) throws IOException {
    generate(value, new OutputStreamWriter(new LimitedOutput(out), StandardCharsets.UTF_8));
  }

  private void generate(T value, Writer writer) throws IOException {
    Objects.requireNonNull(value, kind);
    generate(value, lowestVersionFor(value), writing, writer);
  }

  private static <T> void generate(T value, int version, Writing<T> writing, Writer writer)
      throws IOException {
    JsonOutput out = new JsonOutput(writer, Integer.MAX_VALUE);
    out.startBlock().key(VERSION_KEY).number(version);
    writing.write(out, value);
    out.endObject().finish();
  }

  /** The version comes first in the text, so a rehearsal has to find it. */
  private int lowestVersionFor(T value) throws IOException {
    JsonOutput rehearsal = new JsonOutput(Writer.nullWriter(), version);
    writing.write(rehearsal.startBlock(), value);
    return rehearsal.versionNeeded();
  }
}
