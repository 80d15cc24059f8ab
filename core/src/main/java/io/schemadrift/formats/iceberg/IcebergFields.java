package io.schemadrift.formats.iceberg;

import io.schemadrift.formats.mapping.FormatTypes;
import io.schemadrift.formats.mapping.Limits;
import io.schemadrift.formats.mapping.SqlText;
import io.schemadrift.json.tree.Node;
import io.schemadrift.model.Column;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Observed;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the fields of one Iceberg schema, and remembers where each id is. */
public final class IcebergFields {
  private static final Pattern NAME = Pattern.compile("\\w*");
  private static final Pattern DECIMAL =
      Pattern.compile("decimal\\(\\s*+(\\d{1,9})\\s*+,\\s*+(\\d{1,9})\\s*+\\)");
  private static final Pattern FIXED = Pattern.compile("fixed\\[\\s*+(\\d{1,9})\\s*+]");
  private static final Pattern SPATIAL =
      Pattern.compile("\\w++\\s*+(?:\\(([^,]*)(?:,\\s*+(\\w*+)\\s*+)?\\))?");

  private final Map<Integer, List<String>> paths = new HashMap<>();

  public List<Column> ofSchema(Node schema) {
    if (!schema.get("type").string().equals("struct")) {
      throw schema.get("type").unexpected("\"struct\"");
    }
    return fields(schema, List.of());
  }

  /** The names that lead to the field with this id. */
  public List<String> pathOf(Node id) {
    List<String> path = paths.get(id.integer());
    if (path == null) {
      throw id.error("no field of the schema has the id " + id.integer());
    }
    return path;
  }

  private List<Column> fields(Node struct, List<String> parent) {
    return struct
        .get("fields")
        .distinctItems("fields", field -> field(field, parent), Column::name);
  }

  private Column field(Node field, List<String> parent) {
    Column.Builder column =
        column(parent, field.get("name").string(), field.get("id"), field.get("type"))
            .nullable(!field.get("required").flag())
            .notGenerated()
            .comment(Observed.of(field.findString("doc").orElse(null)));
    // The initial default only fills rows that are older than the field, and never changes.
    DataType type = column.build().type();
    return column
        .defaultValue(
            Observed.of(
                field
                    .find("write-default")
                    .map(value -> SqlText.withinLimit(value, literal(value, type)))
                    .orElse(null)))
        .build();
  }

  private Column.Builder column(List<String> parent, String name, Node id, Node type) {
    List<String> path = new ArrayList<>(parent);
    path.add(name);
    Limits.checkDepth(type, path.size());
    if (paths.put(id.integer(), path) != null) {
      throw id.error("two fields have the id " + id.integer());
    }
    return Column.builder(name, type(type, path)).identity(Integer.toString(id.integer()));
  }

  private DataType type(Node json, List<String> path) {
    if (json.isString()) {
      return scalar(json);
    }
    if (!json.isObject()) {
      throw json.unexpected("a type");
    }
    return switch (json.get("type").string()) {
      case "struct" -> FormatTypes.struct(fields(json, path));
      case "list" -> FormatTypes.array("list", member(json, "element", path));
      case "map" -> FormatTypes.map(member(json, "key", path), member(json, "value", path));
      default -> throw json.get("type").unexpected("struct, list or map");
    };
  }

  private Column member(Node holder, String name, List<String> path) {
    return column(path, name, holder.get(name + "-id"), holder.get(name))
        .nullable(!name.equals("key") && !holder.get(name + "-required").flag())
        .build();
  }

  private static DataType scalar(Node json) {
    String spelling = Limits.typeName(json);
    String lower = spelling.toLowerCase(Locale.ROOT);
    return switch (lower) {
      case "boolean", "int", "long", "double", "date", "string", "uuid", "binary", "variant" ->
          DataType.parse(lower);
      case "float" -> FormatTypes.FLOAT;
      case "time" -> FormatTypes.time(lower, FormatTypes.MICROSECONDS);
      case "timestamp" -> FormatTypes.localTimestamp(lower, FormatTypes.MICROSECONDS);
      case "timestamptz" -> FormatTypes.instant(lower, FormatTypes.MICROSECONDS);
      case "timestamp_ns" -> FormatTypes.localTimestamp(lower, FormatTypes.NANOSECONDS);
      case "timestamptz_ns" -> FormatTypes.instant(lower, FormatTypes.NANOSECONDS);
      case "struct", "list", "map" -> throw json.unexpected("an object for a nested type");
      default -> withParameters(json, spelling, lower);
    };
  }

  private static DataType withParameters(Node json, String spelling, String lower) {
    Matcher name = NAME.matcher(lower);
    return switch (name.lookingAt() ? name.group() : "") {
      case "decimal" -> {
        Matcher decimal = parts(json, DECIMAL, lower, "decimal(precision,scale)");
        yield FormatTypes.decimal(
            Integer.parseInt(decimal.group(1)), Integer.parseInt(decimal.group(2)));
      }
      case "fixed" ->
          FormatTypes.fixed(Integer.parseInt(parts(json, FIXED, lower, "fixed[length]").group(1)));
      // Releases of Iceberg differ on whether they write the defaults out.
      case "geometry" -> {
        String crs = spelling.substring(name.end()).strip().replaceAll("^\\(|\\)$", "");
        yield FormatTypes.other("geometry(" + or(crs, "OGC:CRS84") + ")");
      }
      case "geography" -> {
        Matcher geography = parts(json, SPATIAL, spelling, "geography(crs,algorithm)");
        String crs = or(Objects.requireNonNullElse(geography.group(1), ""), "OGC:CRS84");
        String edges = or(Objects.requireNonNullElse(geography.group(2), ""), "spherical");
        yield FormatTypes.other("geography(" + crs + "," + edges + ")");
      }
      default -> FormatTypes.other(spelling);
    };
  }

  private static String or(String parameter, String fallback) {
    return parameter.isBlank() ? fallback : parameter.strip();
  }

  private static Matcher parts(Node json, Pattern form, String spelling, String expected) {
    Matcher parts = form.matcher(spelling);
    if (!parts.matches()) {
      throw json.unexpected(expected);
    }
    return parts;
  }

  private static String literal(Node value, DataType type) {
    if (!value.isString()) {
      return SqlText.literal(value);
    }
    return switch (type.kind()) {
      case DECIMAL -> SqlText.number(value.text());
      case BINARY -> SqlText.bytes(value.text().toUpperCase(Locale.ROOT));
      case TIMESTAMP -> SqlText.timestamp(value.text());
      default -> SqlText.literal(value);
    };
  }
}
