package io.schemadrift.tool.compare;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schemadrift.expect.Violation;
import io.schemadrift.model.TableName;
import io.schemadrift.text.Printable;
import io.schemadrift.tool.text.Json;
import io.schemadrift.tool.text.Words;
import java.util.List;
import java.util.Locale;

/** How a table met its contract, in each format. */
record ContractReport(TableName table, List<Violation> violations) {
  String text() {
    StringBuilder text = new StringBuilder(Printable.line(table.toString()));
    text.append(violations.isEmpty() ? " meets its contract\n" : " breaks its contract:\n");
    violations.forEach(
        violation -> text.append("  - ").append(Printable.line(violation.toString())).append('\n'));
    return text.toString();
  }

  /** The names stand in a code block, where nothing is markup. */
  String markdown() {
    String verdict =
        violations.isEmpty() ? "The contract is met" : Words.count(violations.size(), "violation");
    return "**" + verdict + "**\n\n" + text().indent(4);
  }

  String json() {
    ObjectNode json =
        Json.object()
            .put("format_version", 1)
            .put("schema", table.schema())
            .put("table", table.table());
    ArrayNode list = json.putArray("violations");
    for (Violation violation : violations) {
      list.addObject()
          .put("kind", violation.kind().name().toLowerCase(Locale.ROOT))
          .put("field", violation.field().orElse(null))
          .put("message", violation.message())
          .put("suggestion", violation.suggestion().orElse(null));
    }
    return Json.indented(json);
  }
}
