package io.schemadrift.json.codec;

import io.schemadrift.diff.Audience;
import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Impact;
import io.schemadrift.json.tree.Node;
import io.schemadrift.json.tree.Vocabulary;
import io.schemadrift.model.Column;
import io.schemadrift.model.SchemaObject;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Reads one change of a diff. */
final class ChangeReader {
  private static final Vocabulary<Impact> IMPACTS = new Vocabulary<>("impact", Impact.class);
  private static final List<String> AUDIENCES = List.of("readers", "writers");
  static final List<String> KEYS =
      List.of(
          "change_type",
          "schema",
          "table",
          "column_path",
          "column_name",
          "old_schema",
          "old_table",
          "old_column_path",
          "details",
          "impact",
          "reasons",
          "column_before",
          "column_after",
          "table_before",
          "table_after",
          "object_kind",
          "object_name",
          "object_before",
          "object_after");

  private ChangeReader() {}

  static Change read(Node json, SharedValues shared) {
    return json.object(KEYS).build(() -> change(json, shared));
  }

  private static Change change(Node json, SharedValues shared) {
    Node word = json.get("change_type");
    ChangeType type = word.build(() -> ChangeType.parse(word.string()));
    String schema = shared.string(json.get("schema"));
    TableName name =
        json.find("table").map(table -> TableName.of(schema, shared.string(table))).orElse(null);
    Change.Builder change =
        name == null ? Change.builder(type, schema) : Change.builder(type, name);
    List<String> stated = shared.strings(json, "column_path");
    // The name is for display and cannot be split, so without a path it is one column's.
    List<String> path =
        stated.isEmpty() ? json.findString("column_name").stream().toList() : stated;
    Function<String, Optional<Column>> column =
        key -> json.find(key).map(one -> ColumnReader.read(one, shared));
    Function<String, Optional<Table>> table =
        key -> json.find(key).map(one -> TableJson.read(one, shared));
    change
        .columnPath(path)
        .columns(
            column.apply("column_before").orElse(null), column.apply("column_after").orElse(null))
        .tables(table.apply("table_before").orElse(null), table.apply("table_after").orElse(null));
    json.findString("old_table")
        .map(old -> TableName.of(json.findString("old_schema").orElse(schema), old))
        .ifPresent(change::oldTable);
    if (json.has("old_column_path")) {
      change.oldColumnPath(shared.strings(json, "old_column_path"));
    }
    Function<String, Optional<SchemaObject>> object =
        key -> json.find(key).map(one -> ObjectJson.read(one, shared));
    change.objects(
        object.apply("object_before").orElse(null), object.apply("object_after").orElse(null));
    if (json.has("details")) {
      Details details = new Details(json.get("details").object(Details.KEYS), type, shared);
      if (!path.isEmpty() && !json.has("column_before") && !json.has("column_after")) {
        details.rebuildColumns(change, path.get(path.size() - 1));
      } else if (path.isEmpty()
          && name != null
          && !type.isOfObject()
          && !json.get("details").has("definition")
          && !json.has("table_before")
          && !json.has("table_after")) {
        details.rebuildTables(change, name);
      }
      details.applyTo(change);
    }
    for (Audience audience : Audience.values()) {
      String who = Vocabulary.wordFor(audience);
      String reason =
          json.find("reasons")
              .map(both -> shared.string(both.object(AUDIENCES).get(who)))
              .orElse("");
      change.impact(audience, IMPACTS.read(json.get("impact").object(AUDIENCES).get(who)), reason);
    }
    return change.build();
  }
}
