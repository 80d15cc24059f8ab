package io.schemadrift.monitor.store;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schemadrift.diff.Change;
import io.schemadrift.diff.Diff;
import io.schemadrift.json.codec.DiffJson;
import io.schemadrift.json.codec.TableJson;
import io.schemadrift.json.tree.Node;
import io.schemadrift.model.Table;
import io.schemadrift.monitor.spi.StoredEntry;
import io.schemadrift.monitor.state.RecordedChange;
import io.schemadrift.monitor.state.Revision;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The stored form of an entry, and of the tables attached to it. */
public final class EntryDocuments {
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
    return StoredEntry.of(
        entry.sequence(),
        entry.asset(),
        entry.change().type(),
        entry.scan().time(),
        Documents.write(document));
  }

  static RecordedChange read(StoredEntry stored) {
    return Documents.read(
        "entry " + stored.sequence(),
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
                Documents.sequence(document, "tables_at")));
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
