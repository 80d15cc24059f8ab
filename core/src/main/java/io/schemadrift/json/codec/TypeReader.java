package io.schemadrift.json.codec;

import io.schemadrift.json.tree.Node;
import io.schemadrift.json.tree.Vocabulary;
import io.schemadrift.model.Column;
import io.schemadrift.model.DataType;
import io.schemadrift.model.DataType.Kind;
import io.schemadrift.model.Observed;
import java.util.List;

/** Reads one type: a spelling, a spelling with a collation, a domain, or a whole reading. */
record TypeReader(Node json, SharedValues shared) {
  private static final Vocabulary<Kind> KINDS = new Vocabulary<>("kind of type", Kind.class);
  static final List<String> KEYS =
      List.of(
          "spelling",
          "kind",
          "base",
          "checks",
          "collation",
          "length",
          "precision",
          "scale",
          "fixed_length",
          "unsigned",
          "time_zone",
          "labels",
          "identity",
          "facts",
          "element",
          "key",
          "value",
          "read_per_field",
          "fields");
  private static final List<String> KEYS_OF_A_DOMAIN = List.of("spelling", "base", "checks");
  private static final List<String> KEYS_WITHOUT_A_KIND = List.of("spelling", "collation");

  static DataType read(Node json, SharedValues shared) {
    return json.isString()
        ? shared.parse(json.string())
        : shared.share(json.build(new TypeReader(json.object(KEYS), shared)::type));
  }

  private DataType type() {
    String spelling = shared.string(json.get("spelling"));
    Observed<String> collation = shared.observed(json, "collation");
    if (json.has("base")) {
      allowOnly(KEYS_OF_A_DOMAIN, "does not go with \"base\"");
      return DataType.domain(
          spelling, read(json.get("base"), shared), shared.strings(json, "checks"));
    }
    if (json.has("checks")) {
      throw json.error("\"checks\" needs a \"base\"");
    }
    if (!json.has("kind")) {
      allowOnly(KEYS_WITHOUT_A_KIND, "needs a \"kind\"");
      return collation.isKnown() ? shared.parse(spelling, collation) : shared.parse(spelling);
    }
    Kind kind = KINDS.read(json.get("kind"));
    DataType type =
        withParts(sized(shared.blank(spelling, kind).collation(collation)), kind).build();
    if (type.kind() != kind) {
      throw json.error("its labels or members do not go with its \"kind\"");
    }
    return type;
  }

  private DataType.Builder sized(DataType.Builder type) {
    json.find("length").ifPresent(length -> type.length(length.wholeNumber(0, Long.MAX_VALUE)));
    json.find("precision").map(Node::integer).ifPresent(type::precision);
    json.find("scale").map(Node::integer).ifPresent(type::scale);
    FactsJson.read(json, FactsJson.OF_TYPES, shared, type::fact);
    return type.fixedLength(json.isSet("fixed_length"))
        .unsigned(json.isSet("unsigned"))
        .timeZone(json.isSet("time_zone"))
        .identity(shared.find(json, "identity"));
  }

  /** Labels and members each set the kind, so those that match it go last. */
  private DataType.Builder withParts(DataType.Builder type, Kind kind) {
    List<String> labels = shared.strings(json, "labels");
    if (!labels.isEmpty()) {
      type.labels(labels);
    }
    boolean entries = json.has("key") || json.has("value");
    List<Column> fields =
        json.has("fields")
            ? ColumnReader.readAll(json, "read_per_field", "fields", shared)
            : List.of();
    if ((json.has("element") ? 1 : 0) + (entries ? 1 : 0) + (fields.isEmpty() ? 0 : 1) > 1) {
      throw json.error("a type has only one of \"element\", \"key\" and \"fields\"");
    }
    if (json.has("element")) {
      type.element(member("element"));
    } else if (entries) {
      type.entries(member("key"), member("value"));
    } else if (!fields.isEmpty() || kind == Kind.STRUCT) {
      type.fields(fields);
    }
    return kind == Kind.ENUM ? type.labels(labels) : type;
  }

  private Column member(String key) {
    return ColumnReader.readMember(json.get(key), shared);
  }

  private void allowOnly(List<String> allowed, String problem) {
    for (String key : json.keys()) {
      if (!allowed.contains(key)) {
        throw json.error(Node.quote(key) + " " + problem);
      }
    }
  }
}
