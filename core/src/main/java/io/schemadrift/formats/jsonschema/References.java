package io.schemadrift.formats.jsonschema;

import io.schemadrift.json.tree.Node;
import java.net.URI;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Finds what a {@code $ref} means within its own document. Nothing is ever fetched. */
final class References {
  /** Keywords that hold data, in which an id is none. */
  private static final Set<String> DATA = Set.of("enum", "const", "default", "examples");

  private static final Set<String> BY_NAME = Set.of("properties", "$defs", "definitions");

  private final String idKeyword;
  private final Map<String, Node> byAddress = new HashMap<>();
  private final Map<Node, URI> bases = new HashMap<>();

  References(Node root, String idKeyword) {
    this.idKeyword = idKeyword;
    URI own = URI.create("document:/");
    byAddress.put(own.toString(), root);
    index(root, own, false);
  }

  private void index(Node node, URI outer, boolean holdsNames) {
    if (node.isArray()) {
      node.items().forEach(item -> index(item, outer, false));
    } else if (node.isObject()) {
      URI base = holdsNames ? outer : register(node, outer);
      for (String key : node.keys()) {
        if (holdsNames || !DATA.contains(key)) {
          index(node.get(key), base, !holdsNames && BY_NAME.contains(key));
        }
      }
    }
  }

  /** Notes the names that a schema gives itself, and returns the base of its references. */
  private URI register(Node schema, URI outer) {
    String id = string(schema, idKeyword).orElse("");
    URI base = address(outer, id).orElse(outer);
    byAddress.putIfAbsent(base.toString(), schema);
    string(schema, "$anchor")
        .or(() -> Optional.of(fragment(id)).filter(name -> !name.isEmpty()))
        .ifPresent(anchor -> byAddress.putIfAbsent(base + "#" + anchor, schema));
    if (schema.has("$ref")) {
      bases.put(schema, base);
    }
    return base;
  }

  private static Optional<String> string(Node schema, String keyword) {
    return schema.find(keyword).filter(Node::isString).map(Node::string);
  }

  /** The schema that this one refers to. Empty if it is in another document. */
  Optional<Node> targetOf(Node schema) {
    Node reference = schema.get("$ref");
    String fragment = reference.build(() -> decoded(fragment(reference.string())));
    return Optional.ofNullable(bases.get(schema))
        .flatMap(base -> address(base, reference.string()))
        .map(URI::toString)
        .filter(byAddress::containsKey)
        .map(
            document ->
                find(document, fragment)
                    .orElseThrow(
                        () ->
                            reference.error(
                                "the document has no " + Node.quote(reference.string()))));
  }

  private Optional<Node> find(String document, String fragment) {
    if (!fragment.isEmpty() && !fragment.startsWith("/")) {
      return Optional.ofNullable(byAddress.get(document + "#" + fragment));
    }
    Optional<Node> at = Optional.ofNullable(byAddress.get(document));
    String[] steps = fragment.split("/", -1);
    for (int i = 1; i < steps.length; i++) {
      String step = steps[i].replace("~1", "/").replace("~0", "~");
      at =
          at.flatMap(
              node ->
                  node.isArray() && step.matches("\\d{1,9}")
                      ? node.items().stream().skip(Integer.parseInt(step)).findFirst()
                      : node.find(step));
    }
    return at;
  }

  private static Optional<URI> address(URI base, String reference) {
    String document = reference.split("#", -1)[0];
    try {
      return Optional.of(document.isEmpty() ? base : base.resolve(document));
    } catch (IllegalArgumentException notAnAddress) {
      return Optional.empty();
    }
  }

  private static String fragment(String reference) {
    return reference.contains("#") ? reference.substring(reference.indexOf('#') + 1) : "";
  }

  private static String decoded(String fragment) {
    return URLDecoder.decode(fragment.replace("+", "%2B"), StandardCharsets.UTF_8);
  }
}
