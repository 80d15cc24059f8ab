package io.schemadrift.formats;

import io.schemadrift.formats.avro.AvroFields;
import io.schemadrift.formats.document.SchemaDocument;
import io.schemadrift.formats.iceberg.IcebergMetadata;
import io.schemadrift.formats.jsonschema.JsonSchemaReader;
import io.schemadrift.formats.jsonschema.JsonSchemaTable;
import io.schemadrift.formats.spark.DeltaMetadata;
import io.schemadrift.json.tree.Node;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiFunction;

/**
 * Reads a Spark, Delta, Avro, Iceberg or JSON schema, telling the format from the content. A file
 * may be in UTF-8, UTF-16 or UTF-32, and compressed with gzip.
 *
 * <p>The table's name has an empty schema part. An Iceberg table is named for the folder that its
 * metadata gives, a Delta table for the name in its log or else its folder, and any other for its
 * file, without the extension. Two files of one table may thus give two names, so compare them with
 * {@code Differ.diff(Table, Table)}.
 */
public final class SchemaFiles {
  private SchemaFiles() {}

  /**
   * The table that a file describes.
   *
   * @throws SchemaFormatException if it is unreadable, malformed, past a limit or of another kind
   */
  public static Table read(Path file) {
    SchemaDocument document = SchemaDocument.of(file, SchemaFormatException::new);
    return tableIn(document, file)
        .orElseGet(
            () ->
                document.read(
                    root -> {
                      throw root.error("it is no Spark, Delta, Avro or Iceberg schema");
                    }));
  }

  /**
   * The table that a file describes, or empty for anything else, such as a SchemaDrift snapshot or
   * a path that is no regular file.
   *
   * @throws SchemaFormatException if it is unreadable, or a schema that is malformed or past a
   *     limit
   */
  public static Optional<Table> tryRead(Path file) {
    return Files.isRegularFile(file)
        ? tableIn(SchemaDocument.of(file, SchemaFormatException::new), file)
        : Optional.empty();
  }

  /**
   * The table that a text describes, or empty if it is no schema of these formats.
   *
   * @throws SchemaFormatException if it is a schema that is malformed or past a limit
   */
  public static Optional<Table> tryParse(TableName name, String text) {
    SchemaDocument document =
        SchemaDocument.of("the schema of " + name, text, SchemaFormatException::new);
    return readerOf(document).map(reader -> document.read(root -> reader.apply(name, root)));
  }

  private static Optional<Table> tableIn(SchemaDocument document, Path file) {
    // Only the extension tells "string", or an Avro array, from other JSON.
    boolean avsc = file.toString().toLowerCase(Locale.ROOT).endsWith(".avsc");
    return readerOf(document)
        .or(
            () ->
                avsc && !SchemaDocument.isOwnFile(document.start())
                    ? Optional.of(AvroFields::table)
                    : Optional.empty())
        .map(reader -> document.read(root -> reader.apply(nameOf(file, root), root)));
  }

  private static Optional<BiFunction<TableName, Node, Table>> readerOf(SchemaDocument document) {
    Node root = document.start();
    if (isAvro(root) || (root.isArray() && root.items().stream().anyMatch(SchemaFiles::isAvro))) {
      return Optional.of(AvroFields::table);
    }
    if (IcebergMetadata.isMetadata(root) || (root.says("type", "struct") && hasFieldIds(root))) {
      return Optional.of(IcebergMetadata::read);
    }
    if (JsonSchemaReader.isSchema(root)) {
      return Optional.of(JsonSchemaTable::read);
    }
    // Writers that sort their keys put the type last, where a broken file may never get.
    boolean brokenOff =
        document.isBroken() && (root.has("fields") || root.has(DeltaMetadata.ACTION));
    return root.says("type", "struct") || DeltaMetadata.isIn(root) || brokenOff
        ? Optional.of(DeltaMetadata::table)
        : Optional.empty();
  }

  private static boolean isAvro(Node schema) {
    return schema.says("type", "record")
        || (schema.says("type", "error") && schema.has("fields"))
        || (schema.says("type", "enum") && schema.has("symbols"))
        || (schema.says("type", "fixed") && schema.has("size"));
  }

  private static boolean hasFieldIds(Node struct) {
    return struct.has("schema-id")
        || struct.find("fields").filter(Node::isArray).stream()
            .flatMap(fields -> fields.items().stream())
            .anyMatch(field -> field.has("id") || field.has("required"));
  }

  private static TableName nameOf(Path file, Node root) {
    Optional<String> stated = Optional.empty();
    if (IcebergMetadata.isMetadata(root)) {
      stated = root.findString("location").map(SchemaFiles::lastSegment);
    } else if (DeltaMetadata.isIn(root)) {
      stated = DeltaMetadata.tableName(root).or(() -> folderOfLog(file));
    }
    String stem =
        String.valueOf(file.getFileName())
            .replaceFirst("(?i)(?<=.)(\\.(avsc|json|gz|metadata|schema|txt))+$", "");
    return TableName.of("", stated.filter(name -> !name.isEmpty()).orElse(stem));
  }

  private static String lastSegment(String location) {
    int end = location.length();
    while (end > 0 && location.charAt(end - 1) == '/') {
      end--;
    }
    return location.substring(location.lastIndexOf('/', end - 1) + 1, end);
  }

  private static Optional<String> folderOfLog(Path file) {
    return Optional.ofNullable(file.toAbsolutePath().normalize().getParent())
        .filter(folder -> folder.endsWith("_delta_log"))
        .map(Path::getParent)
        .map(Path::getFileName)
        .map(Path::toString);
  }
}
