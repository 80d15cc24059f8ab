package io.schemadrift.tool.feed;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.schemadrift.diff.Audience;
import io.schemadrift.diff.Change;
import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Impact;
import io.schemadrift.json.SchemaJson;
import io.schemadrift.model.SchemaObject;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.monitor.ChangeBatch;
import io.schemadrift.monitor.FeedEntry;
import io.schemadrift.monitor.RefreshResult;
import io.schemadrift.monitor.Summary;
import io.schemadrift.report.AffectedConsumer;
import io.schemadrift.report.DiffReport;
import io.schemadrift.tool.text.Json;
import io.schemadrift.tool.text.Words;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The JSON that the HTTP API, the {@code schema} commands and the webhook share. */
public final class FeedJson {
  private FeedJson() {}

  /** The envelope of every answer. */
  public static ObjectNode data(JsonNode data) {
    return Json.object().set("data", data);
  }

  /** The summary, in its envelope. */
  public static ObjectNode summary(Totals totals) {
    ObjectNode summary =
        Json.object()
            .put("total_assets", totals.of(Summary::totalAssets))
            .put("assets_with_changes", totals.of(Summary::assetsWithChanges))
            .put("changes_last_24h", totals.of(Summary::changesLast24Hours))
            .put("changes_last_7d", totals.of(Summary::changesLast7Days));
    ObjectNode byType = summary.putObject("by_change_type");
    totals.byChangeType().forEach((type, count) -> byType.put(type.id(), count));
    return lacking(totals.unavailable(), data(summary));
  }

  /** The summary of a part of the feed, with its entries by impact and by day, in its envelope. */
  public static ObjectNode counts(Answers<Summary.Counts> counts, ZoneId zone) {
    Collection<Summary.Counts> all = counts.values().values();
    ObjectNode answer =
        summary(
            new Totals(
                all.stream().map(Summary.Counts::summary).toList(), counts.failures().keySet()));
    ObjectNode byImpact = answer.withObject("/data/by_impact");
    Map<LocalDate, ObjectNode> days = new TreeMap<>();
    for (Summary.Counts one : all) {
      add(one.byImpact(), byImpact);
      one.byDay(zone)
          .forEach(
              (day, impacts) ->
                  add(
                      impacts,
                      days.computeIfAbsent(day, key -> Json.object().put("date", key.toString()))));
    }
    answer.withArray("/data/by_day").addAll(days.values());
    return answer;
  }

  private static void add(Map<Impact, Long> counts, ObjectNode sums) {
    for (Impact impact : Impact.values()) {
      sums.put(
          Words.of(impact), sums.path(Words.of(impact)).asLong() + counts.getOrDefault(impact, 0L));
    }
  }

  private static ObjectNode lacking(Set<String> monitors, ObjectNode answer) {
    return monitors.isEmpty() ? answer : answer.set("unavailable_monitors", Json.tree(monitors));
  }

  /** A page of the feed, in its envelope. */
  public static ObjectNode page(Page page) {
    ObjectNode answer = Json.object();
    addEntries(answer.putArray("data"), page.entries());
    ObjectNode pagination =
        answer
            .putObject("pagination")
            .put("total", page.total())
            .put("limit", page.limit())
            .put("offset", page.offset())
            .put("has_more", page.hasMore());
    if (page.hasMore()) {
      pagination.put("next_cursor", page.next().toString());
    }
    return lacking(page.unavailable(), answer);
  }

  /** One entry with its table and its object before and after, in its envelope. */
  public static ObjectNode entryWithTables(FeedEntry entry) {
    ObjectNode json = entry(entry);
    Table before = entry.tableBefore().orElse(null);
    Table after = entry.tableAfter().orElse(null);
    json.set("table_before", before == null ? null : table(before));
    json.set("table_after", after == null ? null : table(after));
    JsonNode change = Json.parse(SchemaJson.write(diffOf(List.of(entry)))).at("/changes/0");
    json.set("object_before", change.get("object_before"));
    json.set("object_after", change.get("object_after"));
    json.set("comparison", SideBySide.of(entry.change(), before, after));
    return data(json);
  }

  private static JsonNode table(Table table) {
    return Json.parse(SchemaJson.write(table)).get("table");
  }

  /** Some entries of one scan, as a notification for one audience or both. */
  public static ObjectNode event(
      ChangeBatch batch, List<FeedEntry> entries, @Nullable Audience audience) {
    ObjectNode event =
        Json.object()
            .put("format_version", 1)
            .put("event", "schema_change")
            .put("id", batch.id())
            .put("monitor", batch.monitor())
            .put("detected_at", batch.detectedAt().toString())
            .put("summary", headline(entries, audience));
    addEntries(event.putArray("changes"), entries);
    return event;
  }

  /** Counts the changes, and the consumers that they break, as even a safe change can. */
  public static String headline(List<FeedEntry> entries, @Nullable Audience audience) {
    long broken =
        entries.stream()
            .flatMap(entry -> entry.consumers().stream())
            .filter(consumer -> consumer.impact() == Impact.BREAKING)
            .map(AffectedConsumer::name)
            .distinct()
            .count();
    return DiffReport.of(diffOf(entries)).audience(audience).summary()
        + (broken == 0 ? "" : "; breaks " + broken + (broken == 1 ? " consumer" : " consumers"));
  }

  /** The entries' changes, for a report. */
  public static Diff diffOf(List<FeedEntry> entries) {
    return Diff.of(entries.stream().map(FeedEntry::change).toList(), List.of());
  }

  /** What one refresh found, or one of each monitor. */
  public static ObjectNode result(List<RefreshResult> results) {
    ObjectNode json =
        Json.object()
            .put("changes_detected", results.stream().anyMatch(RefreshResult::changesDetected))
            .put("baseline", results.stream().anyMatch(RefreshResult::isBaseline))
            .put("compared_nothing", results.stream().anyMatch(RefreshResult::comparedNothing));
    addEntries(
        json.putArray("changes"),
        results.stream().flatMap(result -> result.entries().stream()).toList());
    Diff rest =
        Diff.of(
            results.stream().flatMap(result -> result.outstanding().changes().stream()).toList(),
            results.stream().flatMap(result -> result.warnings().stream()).toList());
    JsonNode written = Json.parse(SchemaJson.write(rest));
    json.set("outstanding", written.get("changes"));
    json.set("warnings", written.get("warnings"));
    return json;
  }

  private static void addEntries(ArrayNode array, List<FeedEntry> entries) {
    entries.forEach(entry -> array.add(entry(entry)));
  }

  private static ArrayNode consumers(FeedEntry entry) {
    ArrayNode array = Json.object().arrayNode();
    for (AffectedConsumer consumer : entry.consumers()) {
      array
          .addObject()
          .put("name", consumer.name())
          .put("impact", Words.of(consumer.impact()))
          .put("via", consumer.via().orElse(null))
          .put("location", consumer.location().orElse(null))
          .put("reason", consumer.reason());
    }
    return array;
  }

  private static ObjectNode entry(FeedEntry entry) {
    Change change = entry.change();
    ObjectNode json =
        Json.object()
            .put("id", entry.id())
            .put("asset_id", entry.assetId().map(UUID::toString).orElse(null))
            .put("qualified_name", entry.qualifiedName())
            .put("monitor", entry.monitor())
            .put("database", entry.database().orElse(null))
            .put("schema", entry.schema())
            .put("table", change.table().map(TableName::table).orElse(null))
            .put("object_type", entry.objectType())
            .put("object_kind", change.object().map(object -> object.kind().id()).orElse(null))
            .put("object_name", change.object().map(SchemaObject::name).orElse(null))
            .put("change_type", entry.changeType().id())
            .put("column_name", entry.columnName().orElse(null));
    json.set("column_path", Json.tree(change.columnPath()));
    json.put("description", change.description());
    json.set("details", Json.tree(entry.details()));
    ObjectNode impact = json.putObject("impact");
    ObjectNode reasons = json.putObject("reasons");
    for (Audience audience : Audience.values()) {
      impact.put(Words.of(audience), Words.of(change.impactOn(audience)));
      reasons.put(Words.of(audience), change.reasonFor(audience));
    }
    json.set("consumers", entry.consumersKnown() ? consumers(entry) : null);
    return json.put("consumers_error", entry.consumersError().orElse(null))
        .put("detected_at", entry.detectedAt().toString())
        .put("previous_schema_hash", entry.fingerprintBefore().orElse(null))
        .put("current_schema_hash", entry.fingerprintAfter().orElse(null));
  }
}
