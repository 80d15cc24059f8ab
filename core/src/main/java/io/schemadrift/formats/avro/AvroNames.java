package io.schemadrift.formats.avro;

import io.schemadrift.formats.mapping.Limits;
import io.schemadrift.json.tree.Node;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** Finds the named types of one Avro schema, and what each use of a name refers to. */
public final class AvroNames {
  private static final Set<String> PRIMITIVES =
      Set.of("null", "boolean", "int", "long", "float", "double", "bytes", "string");

  private final Map<String, Node> byFullName = new HashMap<>();
  private final Map<Node, String> fullNames = new HashMap<>();

  /** Each use of a name, with its namespace. It may stand before the definition. */
  private final Map<Node, String> uses = new HashMap<>();

  private final Map<Node, Node> resolved = new HashMap<>();
  private long characters;

  public AvroNames(Node root) {
    collect(root, "");
  }

  static boolean isRecord(Node schema) {
    return schema.says("type", "record") || schema.says("type", "error");
  }

  /** The word that says what a schema is, such as {@code int} or {@code record}. */
  static String kindOf(Node schema) {
    return schema.isArray() ? "union" : (schema.isString() ? schema : schema.get("type")).string();
  }

  static String simpleName(String name) {
    return name.substring(name.lastIndexOf('.') + 1);
  }

  /** The full name of a record, enum or fixed, and the kind of anything else. */
  String nameOf(Node definition) {
    String fullName = fullNames.get(definition);
    return fullName != null ? fullName : kindOf(definition);
  }

  /** The definition behind a name, or else the schema itself. */
  Node resolve(Node schema) {
    String namespace = uses.get(schema);
    return namespace == null
        ? schema
        : resolved.computeIfAbsent(schema, use -> find(use, namespace));
  }

  private Node find(Node use, String namespace) {
    String name = kindOf(use);
    Node definition =
        byFullName.getOrDefault(qualified(use, name, namespace), byFullName.get(name));
    if (definition == null) {
      throw use.error(Node.quote(name) + " is neither a type of Avro's nor defined in this schema");
    }
    return definition;
  }

  private void collect(Node schema, String namespace) {
    if (schema.isArray()) {
      schema.items().forEach(branch -> collect(branch, namespace));
      return;
    }
    if (!schema.isString() && !schema.isObject()) {
      throw schema.unexpected("a type");
    }
    String kind = kindOf(schema);
    switch (schema.isObject() ? kind : "") {
      case "record", "error" -> {
        String inner = define(schema, namespace);
        schema.get("fields").items().forEach(field -> collect(field.get("type"), inner));
      }
      case "enum", "fixed" -> define(schema, namespace);
      case "array" -> collect(schema.get("items"), namespace);
      case "map" -> collect(schema.get("values"), namespace);
      default -> {
        if (!PRIMITIVES.contains(kind)) {
          uses.put(schema, namespace);
        }
      }
    }
  }

  /** Returns the namespace that holds within the definition. */
  private String define(Node schema, String enclosing) {
    Node name = schema.get("name");
    String fullName =
        qualified(name, Limits.typeName(name), schema.findString("namespace").orElse(enclosing));
    if (byFullName.put(fullName, schema) != null) {
      throw name.error("the type " + Node.quote(fullName) + " is defined twice");
    }
    fullNames.put(schema, fullName);
    return fullName.substring(0, Math.max(0, fullName.lastIndexOf('.')));
  }

  private String qualified(Node place, String name, String namespace) {
    String fullName = name.contains(".") || namespace.isEmpty() ? name : namespace + "." + name;
    characters += fullName.length();
    if (characters > Limits.EXPANDED_TEXT) {
      throw place.error(Limits.TOO_MUCH_TEXT);
    }
    return fullName.startsWith(".") ? fullName.substring(1) : fullName;
  }
}
