package io.schemadrift.json.codec;

import io.schemadrift.json.document.JsonOutput;
import io.schemadrift.json.tree.Node;
import io.schemadrift.json.tree.Vocabulary;
import io.schemadrift.model.ObjectAttribute;
import io.schemadrift.model.ObjectKind;
import io.schemadrift.model.Observed;
import io.schemadrift.model.SchemaObject;
import io.schemadrift.model.TableName;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** A sequence, a routine or another object. */
final class ObjectJson {
  static final Vocabulary<ObjectKind> KINDS = new Vocabulary<>("kind of object", ObjectKind.class);
  private static final Vocabulary<ObjectAttribute> ATTRIBUTES =
      new Vocabulary<>("attribute", ObjectAttribute.class);
  static final List<String> KEYS =
      List.of(
          "kind",
          "schema",
          "table",
          "name",
          "signature",
          "identity",
          "attributes",
          "definition",
          "definition_unknown",
          "comment",
          "used_by");
  private static final List<String> USER_KEYS = List.of("schema", "table");

  private ObjectJson() {}

  static void write(JsonOutput out, SchemaObject object) throws IOException {
    out.since(2).startBlock().key("kind").word(object.kind());
    out.key("schema").string(object.schema());
    out.optional("table", object.table().map(TableName::table)).key("name").string(object.name());
    out.optional("signature", object.signature()).optional("identity", object.identity());
    if (!object.attributes().isEmpty()) {
      out.key("attributes").startLine();
      for (Map.Entry<ObjectAttribute, List<String>> entry : object.attributes().entrySet()) {
        writeValues(out.key(entry.getKey().id()), entry.getKey(), entry.getValue());
      }
      out.endObject();
    }
    out.optional("definition", object.definition().value());
    out.optionalFlag("definition_unknown", !object.definition().isKnown());
    ColumnWriter.observed(out, "comment", object.comment(), false);
    if (!object.usedBy().isEmpty()) {
      out.key("used_by").list(object.usedBy(), ObjectJson::writeUser);
    }
    out.endObject();
  }

  private static void writeValues(JsonOutput out, ObjectAttribute attribute, List<String> values)
      throws IOException {
    if (attribute.shape().isPlural()) {
      out.list(values, JsonOutput::string);
    } else {
      out.string(values.isEmpty() ? null : values.get(0));
    }
  }

  private static void writeUser(JsonOutput out, TableName name) throws IOException {
    out.startLine().key("schema").string(name.schema());
    out.key("table").string(name.table()).endObject();
  }

  static SchemaObject read(Node json, SharedValues shared) {
    ObjectKind kind = KINDS.read(json.object(KEYS).get("kind"));
    String schema = shared.string(json.get("schema"));
    SchemaObject.Builder object =
        SchemaObject.builder(kind, schema, json.get("name").string())
            .signature(shared.find(json, "signature"))
            .identity(json.findString("identity").orElse(null))
            .definition(
                json.isSet("definition_unknown")
                    ? Observed.unknown()
                    : Observed.of(shared.find(json, "definition")))
            .comment(shared.observed(json, "comment"))
            .usedBy(json.findItems("used_by").stream().map(one -> readUser(one, shared)).toList());
    json.find("table").ifPresent(table -> object.table(TableName.of(schema, shared.string(table))));
    json.find("attributes")
        .map(ATTRIBUTES::readKeys)
        .orElse(Map.of())
        .forEach((key, value) -> value.build(() -> object.attribute(key, values(value, shared))));
    return object.build();
  }

  private static List<String> values(Node json, SharedValues shared) {
    if (json.isArray()) {
      return json.list(shared::string);
    }
    return json.isNull() ? List.of() : List.of(shared.string(json));
  }

  private static TableName readUser(Node json, SharedValues shared) {
    return TableName.of(
        shared.string(json.object(USER_KEYS).get("schema")), shared.string(json.get("table")));
  }
}
