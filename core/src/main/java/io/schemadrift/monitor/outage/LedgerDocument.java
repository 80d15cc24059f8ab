package io.schemadrift.monitor.outage;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schemadrift.json.tree.Node;
import io.schemadrift.monitor.outage.Outage.Told;
import io.schemadrift.monitor.store.Documents;
import java.time.Instant;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** A {@link Ledger} as JSON. */
final class LedgerDocument {
  private LedgerDocument() {}

  static String write(Ledger ledger) {
    ObjectNode document = Documents.create();
    ArrayNode outages = document.putArray("outages");
    for (Outage outage : ledger.outages()) {
      ObjectNode json =
          outages
              .addObject()
              .put("id", outage.id())
              .put("since", outage.since().toString())
              .put("failures", outage.failures())
              .put("message", outage.message())
              .put("ended", outage.ended());
      if (outage.partial()) {
        json.put("partial", true);
      }
      if (outage.lastSuccess() != null) {
        json.put("last_success", outage.lastSuccess().toString());
      }
      ObjectNode told = json.putObject("told");
      new TreeMap<>(outage.told())
          .forEach((listener, step) -> told.put(listener, step.name().toLowerCase(Locale.ROOT)));
    }
    return Documents.write(document);
  }

  static Ledger read(String text) {
    return Documents.read(
        "a list of outages",
        text,
        document -> new Ledger(document.get("outages").list(LedgerDocument::outage)));
  }

  private static Outage outage(Node json) {
    Map<String, Told> told = new HashMap<>();
    Node steps = json.get("told");
    for (String listener : steps.keys()) {
      told.put(listener, Told.valueOf(steps.get(listener).string().toUpperCase(Locale.ROOT)));
    }
    return new Outage(
        json.get("id").string(),
        Instant.parse(json.get("since").string()),
        json.get("failures").wholeNumber(1, Long.MAX_VALUE),
        json.get("message").string(),
        json.findString("last_success").map(Instant::parse).orElse(null),
        json.get("ended").flag(),
        json.isSet("partial"),
        told);
  }
}
