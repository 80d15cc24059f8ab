package io.schemadrift.expect;

import io.schemadrift.expect.fields.FieldJson;
import io.schemadrift.json.document.JsonFormat;
import io.schemadrift.json.document.JsonOutput;
import io.schemadrift.json.tree.Node;
import io.schemadrift.source.SnapshotException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;

/**
 * The versioned JSON form of a contract, which people edit by hand. Every method throws {@link
 * SnapshotException}, with the cause and the place, if it cannot read or write the whole document.
 * Files are written in UTF-8, and read in UTF-8, UTF-16 or UTF-32.
 */
public final class ContractJson {
  static final JsonFormat<ExpectedSchema> FORMAT =
      new JsonFormat<>(
          "contract",
          1,
          List.of("fields", "description", "allow_other_fields", "require_order", "primary_key"),
          () -> ContractJson::readMembers,
          ContractJson::writeMembers);

  private ContractJson() {}

  /** Reads a contract from JSON text. */
  public static ExpectedSchema read(String json) {
    return FORMAT.read(json);
  }

  /** Reads a contract file. */
  public static ExpectedSchema read(Path file) {
    return FORMAT.read(file);
  }

  /** Reads a contract from all the rest of a stream, which is left open. */
  public static ExpectedSchema read(InputStream in) {
    return FORMAT.read(in);
  }

  /** The contract as JSON text. */
  public static String write(ExpectedSchema contract) {
    return FORMAT.write(contract);
  }

  /** Writes a contract file atomically. After a failure, an existing file is as it was. */
  public static void write(ExpectedSchema contract, Path file) {
    FORMAT.write(contract, file);
  }

  private static void writeMembers(JsonOutput out, ExpectedSchema contract) throws IOException {
    out.key("allow_other_fields").flag(contract.allowsOtherFields());
    out.optionalFlag("require_order", contract.requiresOrder());
    out.optionalStrings("primary_key", contract.primaryKey());
    out.key("fields").lines(contract.fields(), FieldJson::write);
  }

  private static ExpectedSchema readMembers(Node document) {
    ExpectedSchema.Builder contract =
        ExpectedSchema.builder()
            .allowOtherFields(document.member("allow_other_fields").map(Node::flag).orElse(true))
            .requireOrder(document.member("require_order").map(Node::flag).orElse(false));
    document.member("description").ifPresent(Node::string);
    for (Node field : document.get("fields").items()) {
      field.build(() -> contract.field(FieldJson.read(field)));
    }
    document
        .member("primary_key")
        .ifPresent(
            key ->
                key.build(
                    () -> contract.primaryKey(key.list(Node::string).toArray(String[]::new))));
    return contract.build();
  }
}
