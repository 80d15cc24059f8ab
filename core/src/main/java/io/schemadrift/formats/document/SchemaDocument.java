package io.schemadrift.formats.document;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schemadrift.formats.gzip.Gzip;
import io.schemadrift.formats.iceberg.IcebergMetadata;
import io.schemadrift.formats.mapping.FieldPath;
import io.schemadrift.formats.mapping.Limits;
import io.schemadrift.formats.spark.DeltaMetadata;
import io.schemadrift.json.tree.BadJson;
import io.schemadrift.json.tree.JsonReader;
import io.schemadrift.json.tree.LimitedInput;
import io.schemadrift.json.tree.Node;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The JSON of a schema. What came before a fault is kept, since it tells a broken schema from a
 * file of another kind.
 */
public final class SchemaDocument {
  private static final String OWN_FIRST_KEY = "format_version";

  private final String name;
  private final Failure failure;
  private Node start = JsonReader.of(Limits.JSON, "null").readAll();
  private @Nullable BadJson fault;

  /** Makes the error that a caller throws, from its message and the JSON path of the fault. */
  public interface Failure {
    RuntimeException of(String message, String path);
  }

  private SchemaDocument(String name, Supplier<JsonReader> opening, Failure failure) {
    this.failure = failure;
    this.name = name;
    try {
      readAll(opening.get());
    } catch (BadJson e) {
      fault = e;
    }
  }

  public static SchemaDocument of(String name, String json, Failure failure) {
    Objects.requireNonNull(json, "json");
    return new SchemaDocument(name, () -> JsonReader.of(Limits.JSON, json), failure);
  }

  /** Reads a file, plain or gzip. */
  public static SchemaDocument of(Path file, Failure failure) {
    try (InputStream bytes = Files.newInputStream(file);
        InputStream content = Gzip.unpacked(new LimitedInput(bytes, Limits.BYTES))) {
      return new SchemaDocument(
          file.toString(), () -> JsonReader.of(Limits.JSON, content), failure);
    } catch (IOException e) {
      throw failure.of("Cannot read " + file + ": " + JsonReader.reason(e), "$");
    }
  }

  private void readAll(JsonReader reader) {
    try {
      reader.read(item -> !IcebergMetadata.isPast(item, refusingOwn(reader.soFar())));
    } finally {
      start = reader.soFar();
    }
    refusingOwn(start);
    // A Delta commit has an action on each line. The one that holds the schema joins the first.
    while (DeltaMetadata.isAction(start) && reader.hasMore()) {
      Node line = reader.read(item -> false).object();
      DeltaMetadata.checkProtocol(line);
      Node action = line.member(DeltaMetadata.ACTION).orElse(null);
      if (action != null
          && ((ObjectNode) start.json()).putIfAbsent(DeltaMetadata.ACTION, action.json()) != null) {
        throw action.error("the commit has two such actions");
      }
    }
    reader.requireEnd();
  }

  private static Node refusingOwn(Node root) {
    if (isOwnFile(root)) {
      throw root.error("it is one of SchemaDrift's own files, which SchemaJson reads");
    }
    return root;
  }

  /** Whether it is a snapshot or a diff. */
  public static boolean isOwnFile(Node root) {
    return root.has(OWN_FIRST_KEY) && root.keys().get(0).equals(OWN_FIRST_KEY);
  }

  /** As much as could be read. */
  public Node start() {
    return start;
  }

  public boolean isBroken() {
    return fault != null;
  }

  /** What {@code reader} makes of the whole. */
  public <T> T read(Function<Node, T> reader) {
    try {
      if (fault != null) {
        throw fault;
      }
      return reader.apply(start);
    } catch (BadJson e) {
      String place =
          FieldPath.of(e.node()).map(field -> field + ", ").orElse("")
              + (e.line().isEmpty() ? "" : e.line() + ", ")
              + "at "
              + e.node().path();
      throw failure.of(
          "Cannot read " + name + ": " + e.getMessage() + " (" + place + ")", e.node().path());
    }
  }
}
