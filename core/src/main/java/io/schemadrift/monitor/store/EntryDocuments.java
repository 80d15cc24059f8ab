package io.schemadrift.monitor.store;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schemadrift.diff.Change;
import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Impact;
import io.schemadrift.json.codec.DiffJson;
import io.schemadrift.json.codec.TableJson;
import io.schemadrift.json.document.JsonFormat;
import io.schemadrift.json.tree.Node;
import io.schemadrift.json.tree.Vocabulary;
import io.schemadrift.model.Table;
import io.schemadrift.monitor.spi.StoredEntry;
import io.schemadrift.monitor.state.Reach;
import io.schemadrift.monitor.state.RecordedChange;
import io.schemadrift.monitor.state.Revision;
import io.schemadrift.report.AffectedConsumer;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The stored form of an entry, and of the tables attached to it. */
public final class EntryDocuments {
  private static final int VERSION_WITH_CONSUMERS = 2;
  private static final Vocabulary<Impact> IMPACTS = new Vocabulary<>("impact", Impact.class);

  private EntryDocuments() {}

  static StoredEntry write(RecordedChange entry) {
    ObjectNode document =
        Documents.create()
            .put("scan", entry.scan().id())
            .put("last_of_scan", entry.scan().last())
            .put("database", entry.scan().database())
            .put("object_type", entry.objectType())
            .put("previous_schema_hash", entry.fingerprintBefore())
            .put("current_schema_hash", entry.fingerprintAfter())
            .put("tables_at", entry.revision());
    document.set("diff", asDiff(entry.change()));
    put(document, entry.reach());
    return StoredEntry.of(
        entry.sequence(),
        entry.asset(),
        entry.change().type(),
        entry.scan().time(),
        Documents.write(document));
  }

  /** A release that reads version 1 skips an empty list of consumers, and loses nothing by it. */
  private static void put(ObjectNode document, Reach reach) {
    if (reach.error() != null || !reach.consumers().isEmpty()) {
      document.put(JsonFormat.VERSION_KEY, VERSION_WITH_CONSUMERS);
    }
    if (reach.error() != null) {
      document.put("consumers_error", reach.error());
    }
    if (reach.known()) {
      ArrayNode consumers = document.putArray("consumers");
      for (AffectedConsumer consumer : reach.consumers()) {
        consumers
            .addObject()
            .put("name", consumer.name())
            .put("impact", Vocabulary.wordFor(consumer.impact()))
            .put("via", consumer.via().orElse(null))
            .put("location", consumer.location().orElse(null))
            .put("reason", consumer.reason());
      }
    }
  }

  private static Reach reach(Node document) {
    return document
        .find("consumers")
        .map(consumers -> Reach.of(consumers.list(EntryDocuments::consumer)))
        .or(() -> document.findString("consumers_error").map(Reach::failed))
        .orElse(Reach.UNASKED);
  }

  private static AffectedConsumer consumer(Node json) {
    return AffectedConsumer.of(
        json.get("name").string(),
        IMPACTS.read(json.get("impact")),
        json.findString("via").orElse(null),
        json.findString("location").orElse(null),
        json.get("reason").string());
  }

  static RecordedChange read(StoredEntry stored) {
    return Documents.read(
        "entry " + stored.sequence(),
        VERSION_WITH_CONSUMERS,
        stored.document(),
        document ->
            new RecordedChange(
                stored.sequence(),
                new RecordedChange.Scan(
                    document.get("scan").string(),
                    stored.detectedAt(),
                    document.findString("database").orElse(null),
                    Documents.sequence(document, "last_of_scan")),
                DiffJson.FORMAT.readEmbedded(document.get("diff")).changes().get(0),
                stored.asset().orElse(null),
                document.get("object_type").string(),
                document.findString("previous_schema_hash").orElse(null),
                document.findString("current_schema_hash").orElse(null),
                Documents.sequence(document, "tables_at"),
                reach(document)));
  }

  public static Map<String, Object> details(Change change) {
    return Documents.JSON.convertValue(
        asDiff(change).requiredAt("/changes/0/details"), new TypeReference<>() {});
  }

  private static JsonNode asDiff(Change change) {
    return Documents.tree(DiffJson.FORMAT, Diff.of(List.of(change), List.of()));
  }

  static String write(Revision revision) {
    ObjectNode document = Documents.create();
    if (revision.before() != null) {
      document.set("before", Documents.tree(TableJson.FORMAT, revision.before()));
    }
    if (revision.after() != null) {
      document.set("after", Documents.tree(TableJson.FORMAT, revision.after()));
    }
    return Documents.write(document);
  }

  static Revision readRevision(String text) {
    return Documents.read(
        "an entry's tables",
        text,
        document -> new Revision(table(document, "before"), table(document, "after")));
  }

  private static @Nullable Table table(Node document, String key) {
    return document.find(key).map(TableJson.FORMAT::readEmbedded).orElse(null);
  }
}
