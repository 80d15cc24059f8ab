package io.schemadrift.tool.compare;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schemadrift.expect.ContractResult;
import io.schemadrift.expect.ContractResult.CheckedTable;
import io.schemadrift.expect.Violation;
import io.schemadrift.tool.text.Json;
import io.schemadrift.tool.text.Words;
import java.util.Locale;

/**
 * How tables met their contracts, in each format.
 *
 * @param namesTables whether the contracts do. Then JSON lists the tables, however few there are.
 */
record ContractReport(ContractResult result, boolean namesTables) {
  String text() {
    return result.message() + "\n";
  }

  /** The names stand in a code block, where nothing is markup. */
  String markdown() {
    int violations = result.tables().stream().mapToInt(table -> table.violations().size()).sum();
    String met = result.tables().size() == 1 ? "The contract is met" : "The contracts are met";
    return "**"
        + (violations == 0 ? met : Words.count(violations, "violation"))
        + "**\n\n"
        + text().indent(4);
  }

  String json() {
    ObjectNode json = Json.object().put("format_version", 1);
    if (result.tables().size() == 1) {
      write(json, result.tables().get(0));
    }
    if (namesTables) {
      ArrayNode tables = json.putArray("tables");
      result.tables().forEach(table -> write(tables.addObject(), table));
    }
    return Json.indented(json);
  }

  private static void write(ObjectNode json, CheckedTable table) {
    json.put("schema", table.tableName().schema()).put("table", table.tableName().table());
    ArrayNode list = json.putArray("violations");
    for (Violation violation : table.violations()) {
      list.addObject()
          .put("kind", violation.kind().name().toLowerCase(Locale.ROOT))
          .put("field", violation.field().orElse(null))
          .put("message", violation.message())
          .put("suggestion", violation.suggestion().orElse(null));
    }
  }
}
