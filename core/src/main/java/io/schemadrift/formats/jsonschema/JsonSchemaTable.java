package io.schemadrift.formats.jsonschema;

import io.schemadrift.formats.mapping.FormatTables;
import io.schemadrift.formats.mapping.FormatTypes;
import io.schemadrift.json.tree.Node;
import io.schemadrift.model.Column;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Fact;
import io.schemadrift.model.Observed;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The table whose rows a JSON Schema describes. */
public final class JsonSchemaTable {
  public static final String NO_ROW = "it describes no object with properties";

  private static final DataType JSON = DataType.parse("json");
  private static final DataType STRING = DataType.parse("string");
  private static final Map<String, DataType> FORMATS =
      Map.of(
          "date", DataType.parse("date"),
          "date-time", FormatTypes.instant("date-time", FormatTypes.MICROSECONDS),
          "time", FormatTypes.time("time", FormatTypes.MICROSECONDS),
          "duration", DataType.builder("duration", DataType.Kind.INTERVAL).build(),
          "uuid", DataType.parse("uuid"));

  private JsonSchemaTable() {}

  public static Table read(TableName name, Node root) {
    JsonSchemaReader schema = new JsonSchemaReader(root);
    Shape row = schema.row().orElseThrow(() -> root.error(NO_ROW));
    return FormatTables.builder(name, "json-schema")
        .columns(root.build(() -> columns(row)))
        .comment(Observed.of(row.description().orElse(null)))
        .fact(
            Fact.SKIPPED_REFERENCES,
            schema.unfollowed().isEmpty()
                ? null
                : "References to other documents are not followed, and stand for any JSON: "
                    + String.join(", ", schema.unfollowed()))
        .build();
  }

  private static List<Column> columns(Shape object) {
    List<Column> columns = new ArrayList<>();
    for (Map.Entry<String, Shape> property : object.members().properties().entrySet()) {
      Shape shape = property.getValue();
      boolean required = object.members().required().contains(property.getKey());
      if (!shape.types().isEmpty()) {
        columns.add(
            Column.builder(property.getKey(), typeOf(shape))
                .nullable(!required || shape.allows(JsonType.NULL))
                .comment(Observed.of(shape.description().orElse(null)))
                .build());
      }
    }
    return columns;
  }

  /** A value that can be of several types is JSON. */
  public static DataType typeOf(Shape shape) {
    Optional<String> format = shape.text().format();
    return switch (shape.type().orElse(JsonType.NULL)) {
      case NULL -> JSON;
      case BOOLEAN -> DataType.parse("boolean");
      case INTEGER -> DataType.parse(format.equals(Optional.of("int32")) ? "int" : "bigint");
      case FRACTION ->
          format.equals(Optional.of("float")) ? FormatTypes.FLOAT : DataType.parse("double");
      case STRING -> format.map(FORMATS::get).orElseGet(() -> text(shape.text()));
      case ARRAY -> FormatTypes.array("array", part("element", shape.items().orElse(Shape.ANY)));
      case OBJECT -> object(shape);
    };
  }

  private static DataType text(Shape.Text text) {
    return text.labels()
        .filter(labels -> !labels.isEmpty())
        .map(labels -> DataType.builder("enum").labels(List.copyOf(labels)).build())
        .or(() -> text.maxLength().map(length -> DataType.parse("varchar(" + length + ")")))
        .orElse(STRING);
  }

  private static DataType object(Shape shape) {
    if (!shape.members().properties().isEmpty()) {
      return FormatTypes.struct(columns(shape));
    }
    Column key = Column.builder("key", STRING).nullable(false).build();
    return shape
        .members()
        .others()
        .filter(values -> values.type().isPresent())
        .map(values -> FormatTypes.map(key, part("value", values)))
        .orElse(JSON);
  }

  private static Column part(String name, Shape shape) {
    return Column.builder(name, typeOf(shape)).nullable(shape.allows(JsonType.NULL)).build();
  }
}
