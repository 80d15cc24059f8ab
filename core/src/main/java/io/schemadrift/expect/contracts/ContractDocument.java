package io.schemadrift.expect.contracts;

import io.schemadrift.expect.ExpectedSchema;
import io.schemadrift.expect.fields.FieldJson;
import io.schemadrift.json.document.JsonFormat;
import io.schemadrift.json.document.JsonOutput;
import io.schemadrift.json.tree.Node;
import java.io.IOException;
import java.util.List;

/** The JSON of SchemaDrift's own contract files, which hold one contract or a list of them. */
public final class ContractDocument {
  static final List<String> KEYS =
      List.of(
          "fields",
          "table",
          "description",
          "allow_other_fields",
          "require_order",
          "may_be_derived",
          "primary_key",
          "unique_keys");

  public static final JsonFormat<ExpectedSchema> ONE =
      new JsonFormat<>("contract", 2, KEYS, () -> ContractDocument::read, ContractDocument::write);

  public static final JsonFormat<List<ExpectedSchema>> MANY =
      new JsonFormat<>(
          "contract list",
          2,
          List.of("contracts", "description"),
          () -> ContractDocument::readAll,
          ContractDocument::writeAll);

  private ContractDocument() {}

  private static void writeAll(JsonOutput out, List<ExpectedSchema> contracts) throws IOException {
    out.since(2)
        .key("contracts")
        .lines(
            contracts,
            (item, contract) -> {
              write(item.startBlock(), contract);
              item.endObject();
            });
  }

  private static void write(JsonOutput out, ExpectedSchema contract) throws IOException {
    if (contract.table().isPresent()) {
      out.since(2).key("table").string(contract.table().get());
    }
    out.key("allow_other_fields").flag(contract.allowsOtherFields());
    out.optionalFlag("require_order", contract.requiresOrder());
    if (contract.mayBeDerived()) {
      out.since(2).key("may_be_derived").flag(true);
    }
    out.optionalStrings("primary_key", contract.primaryKey());
    if (!contract.uniqueKeys().isEmpty()) {
      out.since(2)
          .key("unique_keys")
          .list(contract.uniqueKeys(), (item, key) -> item.list(key, JsonOutput::string));
    }
    out.key("fields").lines(contract.fields(), FieldJson::write);
  }

  private static List<ExpectedSchema> readAll(Node document) {
    document.member("description").ifPresent(Node::string);
    return document
        .get("contracts")
        .list(
            item -> {
              item.object(KEYS).get("table").string();
              return read(item);
            });
  }

  private static ExpectedSchema read(Node document) {
    ExpectedSchema.Builder contract =
        ExpectedSchema.builder()
            .allowOtherFields(document.member("allow_other_fields").map(Node::flag).orElse(true))
            .mayBeDerived(document.member("may_be_derived").map(Node::flag).orElse(false))
            .requireOrder(document.member("require_order").map(Node::flag).orElse(false));
    document.member("description").ifPresent(Node::string);
    document.member("table").ifPresent(name -> name.build(() -> contract.table(name.string())));
    for (Node field : document.get("fields").items()) {
      field.build(() -> contract.field(FieldJson.read(field)));
    }
    document
        .member("primary_key")
        .ifPresent(key -> key.build(() -> contract.primaryKey(columns(key))));
    for (Node key : document.member("unique_keys").map(Node::items).orElse(List.of())) {
      key.build(() -> contract.uniqueKey(columns(key)));
    }
    return contract.build();
  }

  private static String[] columns(Node key) {
    return key.list(Node::string).toArray(String[]::new);
  }
}
