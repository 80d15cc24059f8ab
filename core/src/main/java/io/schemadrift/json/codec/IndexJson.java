package io.schemadrift.json.codec;

import io.schemadrift.json.document.JsonOutput;
import io.schemadrift.json.tree.Node;
import io.schemadrift.model.Index;
import java.io.IOException;
import java.util.List;

/** An index, on one line. A key that is an ascending column is just its name. */
final class IndexJson {
  static final List<String> KEYS =
      List.of("name", "unique", "keys", "include", "predicate", "method", "options", "facts");
  static final List<String> KEYS_OF_A_KEY =
      List.of("column", "expression", "descending", "options");

  private IndexJson() {}

  static void write(JsonOutput out, Index index) throws IOException {
    out.startLine().optional("name", index.name()).optionalFlag("unique", index.isUnique());
    out.key("keys").list(index.keys(), IndexJson::writeKey);
    out.optionalStrings("include", index.includedColumns());
    out.optional("predicate", index.predicate()).optional("method", index.method());
    FactsJson.write(out.optionalStrings("options", index.options()), index.facts());
    out.endObject();
  }

  private static void writeKey(JsonOutput out, Index.Key key) throws IOException {
    if (key.equals(Index.Key.column(key.text()))) {
      out.string(key.text());
      return;
    }
    out.startLine().key(key.isExpression() ? "expression" : "column").string(key.text());
    out.optionalFlag("descending", key.isDescending());
    out.optional("options", key.options()).endObject();
  }

  static Index read(Node json, SharedValues shared) {
    Index.Builder index =
        Index.builder()
            .name(json.object(KEYS).findString("name").orElse(null))
            .unique(json.isSet("unique"))
            .includedColumns(shared.strings(json, "include"))
            .predicate(shared.find(json, "predicate"))
            .method(shared.find(json, "method"));
    json.findItems("keys").forEach(key -> index.key(shared.share(readKey(key, shared))));
    shared.strings(json, "options").forEach(index::option);
    FactsJson.read(json, FactsJson.OF_TABLES, shared, index::fact);
    return json.build(index::build);
  }

  private static Index.Key readKey(Node json, SharedValues shared) {
    if (json.isString()) {
      return Index.Key.column(shared.string(json));
    }
    if (json.object(KEYS_OF_A_KEY).has("column") == json.has("expression")) {
      throw json.error("a key has either a \"column\" or an \"expression\"");
    }
    Index.Key key =
        json.has("column")
            ? Index.Key.column(shared.string(json.get("column")))
            : Index.Key.expression(shared.string(json.get("expression")));
    return key.descending(json.isSet("descending")).options(shared.find(json, "options"));
  }
}
