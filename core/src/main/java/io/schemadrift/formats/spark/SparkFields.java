package io.schemadrift.formats.spark;

import io.schemadrift.formats.mapping.FormatTypes;
import io.schemadrift.formats.mapping.Limits;
import io.schemadrift.json.tree.Node;
import io.schemadrift.model.Column;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Generation;
import io.schemadrift.model.Observed;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads one field of a {@code StructType}, with what Spark and Delta keep in its metadata. */
public final class SparkFields {
  private final Node field;

  private SparkFields(Node field) {
    this.field = field;
  }

  public static List<Column> ofSchema(Node schema) {
    if (!schema.get("type").string().equals("struct")) {
      throw schema.get("type").unexpected("\"struct\"");
    }
    return fields(schema, null, 1);
  }

  /**
   * Reads a struct's fields.
   *
   * @param declared the struct as its DDL gave it. Spark turns char and varchar into string, and
   *     keeps the DDL in the metadata of the outermost field.
   */
  private static List<Column> fields(Node struct, @Nullable DataType declared, int depth) {
    Node fields = struct.get("fields");
    int[] next = {0};
    return fields.distinctItems(
        "fields",
        field -> new SparkFields(field).column(part(declared, next[0]++), depth),
        Column::name);
  }

  private static @Nullable DataType part(@Nullable DataType declared, int index) {
    return declared != null && index < declared.members().size()
        ? declared.members().get(index).type()
        : null;
  }

  private Column column(@Nullable DataType declaredAbove, int depth) {
    String name = field.get("name").string();
    if (field.has("required") && !field.has("nullable")) {
      throw field.error("\"required\" is Iceberg's word. Read this schema with IcebergSchemas");
    }
    DataType declared =
        setting("__CHAR_VARCHAR_TYPE_STRING").map(DataType::parse).orElse(declaredAbove);
    Column.Builder column =
        Column.builder(name, type(field.get("type"), name, declared, depth))
            .nullable(field.find("nullable").map(Node::flag).orElse(true))
            .identity(
                metadata("delta.columnMapping.id")
                    .or(() -> metadata("parquet.field.id"))
                    .map(id -> id.isString() ? id.text() : Integer.toString(id.integer()))
                    .orElse(null));
    if (!cameOverJdbc()) {
      column.noDefault().notGenerated().noComment();
    }
    setting("CURRENT_DEFAULT").ifPresent(column::defaultValue);
    setting("comment").ifPresent(column::comment);
    generation().ifPresent(column::generation);
    return column.build();
  }

  /** Spark's JDBC reader gives each field a scale, and never asks for a default or a comment. */
  private boolean cameOverJdbc() {
    return metadata("scale").isPresent();
  }

  private Optional<Generation> generation() {
    for (String prefix : List.of("delta.identity.", "identity.")) {
      if (metadata(prefix + "start").isPresent()) {
        boolean writable = metadata(prefix + "allowExplicitInsert").map(Node::flag).orElse(false);
        return Optional.of(
            Generation.of(
                writable ? Generation.Kind.IDENTITY_BY_DEFAULT : Generation.Kind.IDENTITY_ALWAYS));
      }
    }
    return setting("delta.generationExpression")
        .or(() -> setting("GENERATION_EXPRESSION"))
        .map(expression -> Generation.of(Generation.Kind.STORED, expression));
  }

  private Optional<Node> metadata(String key) {
    return field.find("metadata").flatMap(metadata -> metadata.object().find(key));
  }

  private Optional<String> setting(String key) {
    return metadata(key).map(Node::string);
  }

  /** The path leads from the field through elements, keys and values, and names a collation. */
  private DataType type(Node json, String path, @Nullable DataType declared, int depth) {
    Limits.checkDepth(json, depth);
    if (json.isString()) {
      return scalar(json, path, declared);
    }
    if (!json.isObject()) {
      throw json.unexpected("a type");
    }
    return switch (json.get("type").string()) {
      case "struct" -> FormatTypes.struct(fields(json, declared, depth + 1));
      case "array" ->
          FormatTypes.array(
              "array",
              member(json, "element", path, part(declared, 0), depth)
                  .nullable(json.get("containsNull").flag())
                  .build());
      case "map" ->
          FormatTypes.map(
              member(json, "key", path, part(declared, 0), depth).nullable(false).build(),
              member(json, "value", path, part(declared, 1), depth)
                  .nullable(json.get("valueContainsNull").flag())
                  .build());
      // A user-defined type is a class in one language. What is stored is its SQL type.
      case "udt" -> type(json.get("sqlType"), path, declared, depth);
      default -> throw json.get("type").unexpected("struct, array, map or udt");
    };
  }

  private Column.Builder member(
      Node holder, String name, String path, @Nullable DataType declared, int depth) {
    return Column.builder(
        name, type(holder.get(name + "Type"), path + "." + name, declared, depth + 1));
  }

  private DataType scalar(Node json, String path, @Nullable DataType declared) {
    DataType type = SparkScalars.read(json);
    if (type.kind() != DataType.Kind.TEXT) {
      return type;
    }
    DataType text =
        declared != null && declared.kind() == DataType.Kind.TEXT && declared.length().isPresent()
            ? SparkScalars.boundedText(declared.isFixedLength(), declared.length().getAsLong())
            : type;
    // The name follows its provider, as in icu.UNICODE_CI.
    String collation =
        metadata("__COLLATIONS")
            .flatMap(collations -> collations.object().findString(path))
            .map(name -> name.substring(name.indexOf('.') + 1))
            .or(() -> type.collation().value())
            .or(() -> Optional.ofNullable(declared).flatMap(ddl -> ddl.collation().value()))
            .filter(name -> !name.equalsIgnoreCase("UTF8_BINARY"))
            .orElse(null);
    return text.toBuilder().collation(Observed.of(collation)).build();
  }
}
