package io.schemadrift.contracts.dbt;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import io.schemadrift.contracts.draft.Draft;
import io.schemadrift.contracts.tree.JsonTree;
import io.schemadrift.contracts.tree.Value;
import io.schemadrift.expect.Contracts;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Streams through a manifest, and keeps of each node only what is about its table. */
final class Manifest {
  private static final Set<String> KEYS =
      Set.of(
          """
          alias attached_node column_name column_types columns config constraints contract data_type
          depends_on enabled enforced error_if external_location identifier kwargs materialized meta
          name namespace nodes quote resource_type schema severity source_meta test_metadata type where"""
              .split("\\s", -1));

  /** The mappings whose keys are the user's names. */
  private static final Set<String> BY_COLUMN = Set.of("columns", "column_types");

  private static final Set<String> SKIPPED =
      Set.of("exposures", "metrics", "semantic_models", "unit_tests");

  private final JsonParser json;
  private final JsonTree tree;
  private final String adapter;
  private final Draft draft = new Draft();
  private final Map<String, Relation> relations = new HashMap<>();

  /** A test may come before the node that it is on, so these wait for the end. */
  private final List<Map.Entry<String, DataTest>> tests = new ArrayList<>();

  Manifest(JsonParser json, JsonTree tree, String adapter) {
    this.json = json;
    this.tree = tree;
    this.adapter = adapter;
  }

  Contracts read() throws IOException {
    json.nextToken();
    for (String section = json.nextFieldName(); section != null; section = json.nextFieldName()) {
      boolean isObject = json.nextToken() == JsonToken.START_OBJECT;
      if (section.equals("nodes") || section.equals("sources")) {
        if (!isObject) {
          throw tree.place().error('"' + section + "\" should be a mapping");
        }
        nodes();
      } else if (isObject && SKIPPED.contains(section)) {
        while (json.nextFieldName() != null) {
          draft.skip(section);
          json.nextToken();
          json.skipChildren();
        }
      } else {
        json.skipChildren();
      }
    }
    tree.requireEnd();
    for (Map.Entry<String, DataTest> test : tests) {
      Relation tested = relations.get(test.getKey());
      if (tested != null) {
        tested.test(test.getValue());
      }
    }
    return draft.build();
  }

  private void nodes() throws IOException {
    for (String id = json.nextFieldName(); id != null; id = json.nextFieldName()) {
      json.nextToken();
      Value node = tree.read(this::isWanted);
      if (node.get("resource_type").isAbsent()) {
        throw node.error(id + " has no resource_type");
      }
      switch (node.get("resource_type").word()) {
        case "source" -> relation(id, node, true);
        case "model", "seed", "snapshot" -> relation(id, node, false);
        case "test" -> test(node);
        default -> {}
      }
    }
  }

  private boolean isWanted(String key) {
    JsonStreamContext outer = json.getParsingContext().getParent();
    return KEYS.contains(key)
        || (outer.hasCurrentName() && BY_COLUMN.contains(outer.getCurrentName()));
  }

  private void relation(String id, Value node, boolean isSource) {
    Value name = node.get(isSource ? "identifier" : "alias").or(node.get("name"));
    if (name.isAbsent()) {
      throw node.error(id + " has no name");
    }
    Config config = new Config(Jinja.NONE, List.of(node.get("config"), node));
    String schema = node.get("schema").text().orElse("");
    Relation.start(draft, schema, name.requiredText(), config, isSource, adapter)
        .ifPresent(
            relation -> {
              Value columns = node.get("columns");
              relation.columns(columns.keys().stream().map(columns::get).toList());
              relation.constraints(node.get("constraints"));
              relations.put(id, relation);
            });
  }

  private void test(Value node) {
    Value metadata = node.get("test_metadata");
    String namespace = metadata.get("namespace").text().map(name -> name + ".").orElse("");
    DataTest test =
        new DataTest(
            namespace + metadata.get("name").word(),
            node.get("column_name").or(metadata.get("kwargs").get("column_name")),
            new Config(Jinja.NONE, List.of(node.get("config"))));
    // A source's test is attached to no node, nor is any test before dbt 1.5.
    List<Value> parents = node.get("depends_on").get("nodes").items();
    Value tested =
        node.get("attached_node")
            .or(parents.isEmpty() ? node.holding(null) : parents.get(parents.size() - 1));
    if (test.isNotNull() && tested.isText()) {
      tests.add(Map.entry(tested.requiredText(), test));
    } else {
      draft.skip("tests other than not_null");
    }
  }
}
