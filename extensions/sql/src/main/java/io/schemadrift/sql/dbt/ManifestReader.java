package io.schemadrift.sql.dbt;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.schemadrift.model.TableName;
import io.schemadrift.sql.dbt.DbtNode.Kind;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Streams through a manifest, with one node at a time in memory as a tree. */
final class ManifestReader {
  // Python writes NaN and Infinity as bare words.
  static final JsonMapper JSON =
      JsonMapper.builder().enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS).build();

  private static final Pattern ARTIFACT = Pattern.compile("/dbt/([a-z_-]+)/(v\\d+)\\.json$");
  private static final Set<String> VERSIONS = Set.of("v10", "v11", "v12");

  private final JsonParser json;
  private final List<DbtNode> nodes = new ArrayList<>();

  /** The parents of each metric and semantic model, through which an exposure can read a model. */
  private final Map<String, List<String>> semanticParents = new HashMap<>();

  ManifestReader(JsonParser json) {
    this.json = json;
  }

  DbtManifest read() throws IOException {
    if (json.nextToken() != JsonToken.START_OBJECT) {
      throw notAManifest("it holds no JSON object");
    }
    String adapter = null;
    boolean hasNodes = false;
    while (json.nextToken() == JsonToken.FIELD_NAME) {
      String section = json.currentName();
      hasNodes |= section.equals("nodes");
      json.nextToken();
      switch (section) {
        case "metadata" -> adapter = readMetadata(JSON.readTree(json));
        case "nodes", "sources", "exposures", "metrics", "semantic_models" -> readNodes(section);
        default -> json.skipChildren();
      }
    }
    if (adapter == null || !hasNodes) {
      throw notAManifest("it has no " + (adapter == null ? "metadata" : "nodes"));
    }
    if (json.nextToken() != null) {
      throw notAManifest("more JSON follows its end");
    }
    return new DbtManifest(adapter, nodes.stream().map(this::withoutMetrics).toList());
  }

  private DbtNode withoutMetrics(DbtNode node) {
    Set<String> seen = new LinkedHashSet<>();
    Deque<String> waiting = new ArrayDeque<>(node.dependsOn());
    while (!waiting.isEmpty()) {
      String id = waiting.remove();
      if (seen.add(id)) {
        waiting.addAll(semanticParents.getOrDefault(id, List.of()));
      }
    }
    return node.dependingOn(seen.stream().filter(id -> !semanticParents.containsKey(id)).toList());
  }

  /** Checks the version, and returns the adapter. */
  private static String readMetadata(JsonNode metadata) {
    Matcher artifact = ARTIFACT.matcher(metadata.path("dbt_schema_version").asText());
    if (!artifact.find()) {
      throw notAManifest("metadata.dbt_schema_version names no dbt artifact");
    }
    if (!artifact.group(1).equals("manifest")) {
      throw notAManifest("it is dbt's " + artifact.group(1) + " file");
    }
    if (!VERSIONS.contains(artifact.group(2))) {
      throw new IllegalArgumentException(
          "unsupported version " + artifact.group(2) + "; v10 (dbt 1.6) to v12 are supported");
    }
    return metadata.path("adapter_type").asText("");
  }

  private void readNodes(String section) throws IOException {
    if (json.currentToken() != JsonToken.START_OBJECT) {
      throw notAManifest(section + " is not an object");
    }
    while (json.nextToken() == JsonToken.FIELD_NAME) {
      String id = json.currentName();
      json.nextToken();
      JsonNode node = JSON.readTree(json);
      Kind kind = kind(id, node);
      if (section.equals("metrics") || section.equals("semantic_models")) {
        semanticParents.put(id, parents(node));
      } else if (kind != null && node.at("/config/enabled").asBoolean(true)) {
        nodes.add(node(id, kind, node));
      }
    }
  }

  private static @Nullable Kind kind(String id, JsonNode node) {
    return switch (required(id, node, "resource_type")) {
      case "source" -> Kind.SOURCE;
      case "seed" -> Kind.SEED;
      case "model" ->
          node.at("/config/materialized").asText().equals("ephemeral")
              ? Kind.EPHEMERAL
              : Kind.MODEL;
      case "snapshot" -> Kind.SNAPSHOT;
      case "exposure" -> Kind.EXPOSURE;
      default -> null;
    };
  }

  private static DbtNode node(String id, Kind kind, JsonNode node) {
    boolean sql =
        switch (kind) {
          case MODEL, EPHEMERAL, SNAPSHOT -> node.path("language").asText("sql").equals("sql");
          case SOURCE, SEED, EXPOSURE -> false;
        };
    return new DbtNode(
        id,
        kind,
        required(id, node, "name"),
        relation(id, kind, node),
        node.path("original_file_path").textValue(),
        sql ? node.path("compiled_code").textValue() : null,
        sql ? node.path("raw_code").asText("") : null,
        parents(node),
        kind == Kind.SNAPSHOT ? snapshotColumns(node.path("config")) : List.of());
  }

  private static List<String> parents(JsonNode node) {
    List<String> ids = new ArrayList<>();
    node.at("/depends_on/nodes").forEach(parent -> ids.add(parent.asText()));
    return ids;
  }

  /** Both settings came with dbt 1.9. */
  private static List<String> snapshotColumns(JsonNode config) {
    List<String> columns =
        new ArrayList<>(List.of("dbt_scd_id", "dbt_updated_at", "dbt_valid_from", "dbt_valid_to"));
    if (config.path("hard_deletes").asText().equals("new_record")) {
      columns.add("dbt_is_deleted");
    }
    columns.replaceAll(name -> config.path("snapshot_meta_column_names").path(name).asText(name));
    return columns;
  }

  private static @Nullable TableName relation(String id, Kind kind, JsonNode node) {
    if (kind == Kind.EPHEMERAL || kind == Kind.EXPOSURE) {
      return null;
    }
    String table = required(id, node, kind == Kind.SOURCE ? "identifier" : "alias");
    return TableName.of(required(id, node, "schema"), table);
  }

  private static String required(String id, JsonNode node, String field) {
    String value = node.path(field).textValue();
    if (value == null) {
      throw new IllegalArgumentException(id + " has no " + field);
    }
    return value;
  }

  private static IllegalArgumentException notAManifest(String why) {
    return new IllegalArgumentException("not a manifest: " + why);
  }
}
