package io.schemadrift.expect.contracts;

import io.schemadrift.diff.Audience;
import io.schemadrift.expect.ContractChange;
import io.schemadrift.expect.ContractDiff;
import io.schemadrift.expect.ContractResult.CheckedTable;
import io.schemadrift.expect.Violation;
import io.schemadrift.json.document.JsonFormat;
import io.schemadrift.json.document.JsonOutput;
import java.io.IOException;
import java.util.List;
import java.util.Locale;

/** The JSON documents of a check against contracts, and of two versions of contracts. */
public final class VerdictDocuments {
  private VerdictDocuments() {}

  /**
   * A single table's keys stand at the top, where programs written for one contract look.
   *
   * @param named whether the contracts name their tables. Then those are listed, however few.
   */
  public static String of(List<CheckedTable> checked, boolean named) {
    return JsonFormat.writeOnly(
        "violations",
        1,
        checked,
        (out, tables) -> {
          if (tables.size() == 1) {
            table(out, tables.get(0));
          }
          if (named || tables.size() > 1) {
            out.key("tables")
                .lines(tables, (item, one) -> table(item.startBlock(), one).endObject());
          }
        });
  }

  public static String of(ContractDiff diff) {
    return JsonFormat.writeOnly(
        "changes of contracts",
        2,
        diff.changes(),
        (out, changes) -> out.key("changes").lines(changes, VerdictDocuments::change));
  }

  private static JsonOutput table(JsonOutput out, CheckedTable table) throws IOException {
    out.key("schema").string(table.name().schema()).key("table").string(table.name().table());
    return out.key("violations").lines(table.violations(), VerdictDocuments::violation);
  }

  private static void violation(JsonOutput out, Violation violation) throws IOException {
    out.startBlock().key("kind").word(violation.kind());
    out.key("field").string(violation.field().orElse(null));
    out.key("message").string(violation.message());
    out.key("suggestion").string(violation.suggestion().orElse(null)).endObject();
  }

  private static void change(JsonOutput out, ContractChange change) throws IOException {
    out.startBlock().key("table").string(change.table().orElse(null));
    out.key("field").string(change.field().orElse(null));
    out.key("description").string(change.description());
    out.key("impact").startLine();
    for (Audience audience : Audience.values()) {
      out.key(keyOf(audience)).word(change.impactOn(audience));
    }
    out.endObject().key("reasons").startLine();
    for (Audience audience : Audience.values()) {
      out.key(keyOf(audience)).string(change.reasonFor(audience).orElse(null));
    }
    out.endObject().endObject();
  }

  private static String keyOf(Audience audience) {
    return audience.name().toLowerCase(Locale.ROOT);
  }
}
