package io.schemadrift.expect.contracts;

import io.schemadrift.expect.Contracts;
import io.schemadrift.expect.ExpectedField;
import io.schemadrift.expect.ExpectedSchema;
import io.schemadrift.expect.FieldType;
import io.schemadrift.expect.spi.ContractFormat;
import io.schemadrift.formats.document.SchemaDocument;
import io.schemadrift.formats.jsonschema.JsonSchemaReader;
import io.schemadrift.formats.jsonschema.JsonSchemaTable;
import io.schemadrift.formats.jsonschema.JsonType;
import io.schemadrift.formats.jsonschema.Shape;
import io.schemadrift.json.tree.Node;
import io.schemadrift.model.DataType;
import io.schemadrift.model.sql.Quotes;
import io.schemadrift.source.SnapshotException;
import io.schemadrift.text.Printable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * A JSON Schema as the contract of the table whose rows it describes.
 *
 * @param inFolder whether the file was only come upon. Then it may hold just definitions.
 */
record JsonSchemaFormat(boolean inFolder) implements ContractFormat {
  @Override
  public Optional<Contracts> read(Path file) {
    SchemaDocument document =
        SchemaDocument.of(file, (message, path) -> new SnapshotException(Printable.line(message)));
    return JsonSchemaReader.isSchema(document.start())
        ? Optional.of(document.read(this::contracts))
        : Optional.empty();
  }

  private Contracts contracts(Node root) {
    JsonSchemaReader schema = new JsonSchemaReader(root);
    if (schema.row().isEmpty() && !inFolder) {
      throw root.error(JsonSchemaTable.NO_ROW);
    }
    return root.build(
        () ->
            Contracts.of(
                schema.row().stream().map(JsonSchemaFormat::contract).toList(), schema.skipped()));
  }

  private static ExpectedSchema contract(Shape row) {
    Map<String, ExpectedField> fields = new LinkedHashMap<>();
    addProperties(List.of(), row, row, fields);
    ExpectedSchema.Builder contract =
        ExpectedSchema.builder().allowOtherFields(!row.members().isClosed());
    fields.values().forEach(contract::field);
    return contract.build();
  }

  private static void addProperties(
      List<String> path, Shape object, Shape row, Map<String, ExpectedField> fields) {
    object
        .members()
        .properties()
        .forEach(
            (name, shape) ->
                add(
                    below(path, name),
                    shape,
                    object.members().required().contains(name),
                    row,
                    fields));
  }

  private static void add(
      List<String> path,
      Shape shape,
      boolean required,
      Shape row,
      Map<String, ExpectedField> fields) {
    String name = String.join(".", path);
    if (path.size() > 1
        && (fields.containsKey(name) || row.members().properties().containsKey(name))) {
      name = path.stream().map(Quotes::name).collect(Collectors.joining("."));
    }
    if (shape.types().isEmpty()) {
      fields.put(name, ExpectedField.forbidden(name));
      return;
    }
    ExpectedField field = required ? ExpectedField.required(name) : ExpectedField.optional(name);
    // Few engines can say NOT NULL of a nested field.
    if (required && path.size() == 1 && !shape.allows(JsonType.NULL)) {
      field = field.nullable(false);
    }
    fields.put(name, shape.type().isPresent() ? typed(field, shape) : field);
    if (shape.type().equals(Optional.of(JsonType.OBJECT))) {
      addProperties(path, shape, row, fields);
    } else if (shape.type().equals(Optional.of(JsonType.ARRAY))) {
      shape
          .items()
          .filter(items -> items.type().isPresent())
          .ifPresent(items -> add(below(path, "element"), items, false, row, fields));
    }
  }

  private static ExpectedField typed(ExpectedField field, Shape shape) {
    DataType type = JsonSchemaTable.typeOf(shape);
    FieldType family = FieldType.of(type);
    return switch (family) {
      case FRACTIONAL -> field.ofAnyType(family, FieldType.INTEGRAL);
      case UUID -> field.ofAnyType(family, FieldType.STRING);
      case ARRAY -> field.ofAnyType(family, FieldType.JSON);
      case STRUCT, MAP, JSON -> field.ofAnyType(FieldType.STRUCT, FieldType.MAP, FieldType.JSON);
      case STRING -> {
        ExpectedField text = field.ofType(family);
        text = type.labels().isEmpty() ? text : text.withLabels(type.labels());
        yield shape.text().maxLength().map(text::withMaxLength).orElse(text);
      }
      default -> field.ofType(family);
    };
  }

  private static List<String> below(List<String> path, String name) {
    List<String> longer = new ArrayList<>(path);
    longer.add(name);
    return longer;
  }

  @Override
  public String description() {
    return "JSON Schema";
  }
}
