package io.schemadrift.json.codec;

import io.schemadrift.json.document.JsonOutput;
import io.schemadrift.json.tree.Node;
import io.schemadrift.model.TableName;
import io.schemadrift.model.Warning;
import java.io.IOException;
import java.util.List;

/** A warning of a snapshot or a diff, on one line. */
final class WarningJson {
  static final List<String> KEYS = List.of("code", "schema", "table", "message");

  private WarningJson() {}

  static void write(JsonOutput out, Warning warning) throws IOException {
    out.startLine().key("code").string(warning.code());
    out.optional("schema", warning.table().map(TableName::schema));
    out.optional("table", warning.table().map(TableName::table));
    out.key("message").string(warning.message()).endObject();
  }

  static Warning read(Node json) {
    String code = json.object(KEYS).get("code").string();
    String message = json.get("message").string();
    if (!json.has("schema") && !json.has("table")) {
      return Warning.of(code, message);
    }
    return Warning.of(
        code,
        TableName.of(json.findString("schema").orElse(""), json.get("table").string()),
        message);
  }
}
