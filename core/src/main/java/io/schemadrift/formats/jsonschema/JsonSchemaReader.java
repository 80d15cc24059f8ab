package io.schemadrift.formats.jsonschema;

import io.schemadrift.formats.jsonschema.Shape.Members;
import io.schemadrift.formats.jsonschema.Shape.Text;
import io.schemadrift.formats.mapping.Limits;
import io.schemadrift.json.tree.Node;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Turns the keywords of one JSON Schema into the shape of its rows. */
public final class JsonSchemaReader {
  private static final int LONGEST_CHAIN = 200;
  private static final Pattern BEFORE_2019 = Pattern.compile("draft-0\\d");
  private static final Pattern BEFORE_DRAFT_6 = Pattern.compile("draft-0[0-4]");

  /** Keywords that only the rows can keep. */
  private static final Pattern ABOUT_ROWS =
      Pattern.compile(
          "pattern(Properties)?|propertyNames|multipleOf|(exclusiveM|m)(in|ax)imum|minLength"
              + "|(min|max)(Items|Properties)|uniqueItems|contains|prefixItems|not|if"
              + "|dependencies|dependent(Required|Schemas)|\\$(dynamic|recursive)Ref");

  private final References references;
  private final boolean referenceStandsAlone;
  private final Set<Node> enclosing = new HashSet<>();
  private final Set<String> skipped = new LinkedHashSet<>();
  private final Set<String> unfollowed = new LinkedHashSet<>();
  private final Shape whole;
  private int expanded;

  public JsonSchemaReader(Node root) {
    String dialect = root.object().findString("$schema").orElse("");
    references = new References(root, BEFORE_DRAFT_6.matcher(dialect).find() ? "id" : "$id");
    referenceStandsAlone = BEFORE_2019.matcher(dialect).find();
    whole = shape(root, 0);
  }

  /** Whether a document is a JSON Schema. Many do not say so. */
  public static boolean isSchema(Node root) {
    if (root.find("$schema").filter(uri -> uri.text().contains("json-schema.org")).isPresent()) {
      return true;
    }
    return root.find("properties").filter(Node::isObject).isPresent()
        ? root.says("type", "object")
            || root.find("type").or(() -> root.find("required")).filter(Node::isArray).isPresent()
            || root.keys().stream().anyMatch(key -> key.startsWith("$") || key.equals("title"))
            || root.keys().size() == 1
        : (root.has("$defs") || root.has("definitions")) && (root.has("$ref") || root.has("allOf"));
  }

  /** The object that is one row: the whole, or an item of it. Empty if it names no property. */
  public Optional<Shape> row() {
    return (whole.allows(JsonType.OBJECT) ? Optional.of(whole) : whole.items())
        .filter(row -> !row.members().properties().isEmpty());
  }

  /** The keywords and references that were passed over. */
  public List<String> skipped() {
    List<String> all = new ArrayList<>(skipped);
    unfollowed.forEach(reference -> all.add("the reference to " + reference));
    return all;
  }

  /** The references to other documents. */
  public List<String> unfollowed() {
    return List.copyOf(unfollowed);
  }

  /** Where a schema holds itself, any value will do. */
  private Shape shape(Node schema, int depth) {
    if (schema.json().isBoolean()) {
      return schema.flag() ? Shape.ANY : Shape.NOTHING;
    }
    Limits.checkDepth(schema, depth);
    if (++expanded > Limits.EXPANDED_FIELDS) {
      throw schema.error(Limits.TOO_MANY_FIELDS);
    }
    if (enclosing.size() > LONGEST_CHAIN) {
      throw schema.error("its schemas nest deeper than the limit of " + LONGEST_CHAIN);
    }
    if (!enclosing.add(schema.object())) {
      return Shape.ANY;
    }
    Shape shape = combined(schema, depth);
    enclosing.remove(schema);
    // OpenAPI 3.0 has no null type, and says this instead.
    return schema.json().path("nullable").booleanValue()
        ? shape.or(Shape.of(Set.of(JsonType.NULL), Text.ANY))
        : shape;
  }

  private Shape combined(Node schema, int depth) {
    Shape shape = Shape.ANY;
    if (schema.has("$ref")) {
      Optional<Node> target = references.targetOf(schema);
      if (target.isPresent()) {
        shape = shape(target.get(), depth);
      } else {
        unfollowed.add(Node.shortened(schema.get("$ref").string()));
      }
      if (referenceStandsAlone) {
        return shape;
      }
    }
    for (Node part : schema.findItems("allOf")) {
      shape = shape.and(shape(part, depth));
    }
    shape = own(schema, depth).and(shape);
    for (String keyword : List.of("anyOf", "oneOf")) {
      if (schema.has(keyword)) {
        List<Shape> choices = schema.get(keyword).list(choice -> shape(choice, depth));
        shape = shape.and(choices.stream().reduce(Shape.NOTHING, Shape::or));
      }
    }
    Optional<List<Node>> values =
        schema.member("const").map(List::of).or(() -> schema.find("enum").map(Node::items));
    return values.map(JsonSchemaReader::listed).map(shape::and).orElse(shape);
  }

  private Shape own(Node schema, int depth) {
    schema.keys().stream().filter(ABOUT_ROWS.asMatchPredicate()).forEach(skipped::add);
    Set<JsonType> types = EnumSet.noneOf(JsonType.class);
    schema.find("type").stream()
        .flatMap(type -> (type.isArray() ? type.items() : List.of(type)).stream())
        .forEach(type -> types.addAll(JsonType.named(type)));
    Optional<Integer> maxLength =
        schema
            .find("maxLength")
            .map(JsonSchemaReader::length)
            .filter(length -> length <= Integer.MAX_VALUE)
            .map(Long::intValue);
    return new Shape(
        schema.has("type") ? types : Shape.ANY.types(),
        new Text(Optional.empty(), schema.findString("format"), maxLength),
        members(schema, depth + 1),
        schema
            .find("items")
            .filter(items -> !items.isArray() && !schema.has("prefixItems"))
            .map(items -> shape(items, depth + 1)),
        schema.findString("description"));
  }

  /** JSON Schema counts 20.0 as an integer. */
  private static long length(Node number) {
    if (!number.json().canConvertToExactIntegral() || number.number() < 0) {
      throw number.unexpected("a whole number that is not negative");
    }
    return (long) number.number();
  }

  private Members members(Node schema, int depth) {
    Map<String, Shape> properties = new LinkedHashMap<>();
    Set<String> required = new LinkedHashSet<>();
    Node declared = schema.find("properties").map(Node::object).orElse(null);
    for (String name : declared == null ? List.<String>of() : declared.keys()) {
      Node property = schema.get("properties").get(name);
      properties.put(name, shape(property, depth));
      // Draft 3 said it in the property, and people still do.
      if (property.json().path("required").booleanValue()) {
        required.add(name);
      }
    }
    schema
        .find("required")
        .filter(names -> !names.json().isBoolean())
        .ifPresent(names -> required.addAll(names.list(Node::string)));
    required.forEach(name -> properties.putIfAbsent(name, Shape.ANY));
    return new Members(
        properties,
        required,
        schema
            .find("additionalProperties")
            .or(() -> schema.find("unevaluatedProperties"))
            .filter(others -> !schema.has("patternProperties") && !others.isArray())
            .map(others -> shape(others, depth)));
  }

  private static Shape listed(List<Node> values) {
    Set<JsonType> types = EnumSet.noneOf(JsonType.class);
    Set<String> labels = new LinkedHashSet<>();
    for (Node value : values) {
      types.add(JsonType.of(value));
      if (value.isString()) {
        labels.add(value.string());
      }
    }
    return Shape.of(types, new Text(Optional.of(labels), Optional.empty(), Optional.empty()));
  }
}
