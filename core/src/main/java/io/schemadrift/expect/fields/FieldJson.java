package io.schemadrift.expect.fields;

import io.schemadrift.expect.ExpectedField;
import io.schemadrift.expect.ExpectedField.Presence;
import io.schemadrift.expect.FieldType;
import io.schemadrift.json.document.JsonOutput;
import io.schemadrift.json.tree.BadJson;
import io.schemadrift.json.tree.Node;
import io.schemadrift.json.tree.Vocabulary;
import io.schemadrift.model.DataType;
import io.schemadrift.model.names.Names;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** One field of a contract file: a bare name, or an object. */
public final class FieldJson {
  public static final List<String> KEYS =
      List.of(
          "name",
          "presence",
          "type",
          "exact_type",
          "custom_type",
          "labels",
          "max_length",
          "nullable",
          "description");
  private static final Vocabulary<Presence> PRESENCES =
      new Vocabulary<>("presence", Presence.class);
  private static final Vocabulary<FieldType> FAMILIES = new Vocabulary<>("type", FieldType.class);

  /** Only for suggestions: the parser knows many more. */
  private static final List<String> COMMON_SQL_TYPES =
      List.of(
          ("array bigint binary bit blob boolean bytea char clob date datetime decimal double enum"
                  + " float int integer interval json jsonb map numeric real smallint string struct"
                  + " text time timestamp timestamptz tinyint uuid varbinary varchar xml")
              .split(" ", -1));

  private FieldJson() {}

  public static void write(JsonOutput out, ExpectedField field) throws IOException {
    out.startLine().key("name").string(field.name());
    if (field.presence() != Presence.REQUIRED) {
      out.key("presence").word(field.presence());
    }
    if (field.types().size() > 1) {
      out.since(2).key("type").list(field.types(), JsonOutput::word);
    } else {
      out.optional("type", field.type(), JsonOutput::word);
    }
    Optional<DataType> exact = field.exactType();
    out.optional(
        exact.flatMap(FieldJson::unknownPart).isPresent() ? "custom_type" : "exact_type",
        exact.map(DataType::spelling));
    if (!field.labels().isEmpty()) {
      out.since(2).optionalStrings("labels", field.labels());
    }
    if (field.maxLength().isPresent()) {
      out.since(2).key("max_length").number(field.maxLength().getAsInt());
    }
    out.optionalNullability("nullable", field.nullability()).endObject();
  }

  public static ExpectedField read(Node json) {
    if (json.isString()) {
      return ExpectedField.required(json.string());
    }
    String name = json.object(KEYS).get("name").string();
    json.member("description").ifPresent(Node::string);
    if (json.has("exact_type") && json.has("custom_type")) {
      throw json.error("it has both \"exact_type\" and \"custom_type\": choose one");
    }
    ExpectedField field =
        switch (json.member("presence").map(PRESENCES::read).orElse(Presence.REQUIRED)) {
          case REQUIRED -> ExpectedField.required(name);
          case OPTIONAL -> ExpectedField.optional(name);
          case FORBIDDEN -> ExpectedField.forbidden(name);
        };
    field = json.member("type").isPresent() ? typed(field, json.get("type")) : field;
    field =
        json.member("exact_type").map(FieldJson::knownType).map(field::ofExactType).orElse(field);
    field = json.member("custom_type").map(Node::string).map(field::ofExactType).orElse(field);
    field =
        json.member("labels").map(l -> l.list(Node::string)).map(field::withLabels).orElse(field);
    field =
        json.member("max_length")
            .map(n -> (int) n.wholeNumber(0, Integer.MAX_VALUE))
            .map(field::withMaxLength)
            .orElse(field);
    return json.member("nullable").map(Node::flag).map(field::nullable).orElse(field);
  }

  private static ExpectedField typed(ExpectedField field, Node type) {
    List<FieldType> families =
        type.isArray() ? type.list(FieldJson::family) : List.of(family(type));
    if (families.isEmpty()) {
      throw type.error("the list of types is empty");
    }
    return field.ofAnyType(families.get(0), families.toArray(FieldType[]::new));
  }

  private static FieldType family(Node word) {
    FieldType meant = FieldType.of(DataType.parse(word.string()));
    try {
      return FAMILIES.read(word);
    } catch (BadJson unknown) {
      throw meant == FieldType.OTHER
          ? unknown
          : word.error(
              "unknown type \"%s\". Did you mean \"%s\"? For one SQL type, use the key \"exact_type\""
                  .formatted(word.string(), Vocabulary.wordFor(meant)));
    }
  }

  private static String knownType(Node json) {
    String spelling = json.string();
    Optional<DataType> unknown = unknownPart(DataType.parse(spelling));
    if (unknown.isEmpty()) {
      return spelling;
    }
    String word = unknown.get().canonicalName().replaceFirst("(?s)\\W.*", "");
    String nearest = Names.nearest(word, COMMON_SQL_TYPES).get(0);
    throw json.error(
        nearest.equals(word)
            ? "cannot read the type \"%s\". Check what follows \"%s\"".formatted(spelling, word)
            : "unknown type \"%s\". Did you mean \"%s\"? For a type of your own or of an extension, use the key \"custom_type\""
                .formatted(unknown.get().spelling(), nearest));
  }

  private static Optional<DataType> unknownPart(DataType type) {
    return type.kind() == DataType.Kind.OTHER
        ? Optional.of(type)
        : type.members().stream().flatMap(part -> unknownPart(part.type()).stream()).findFirst();
  }
}
