package io.schemadrift.json.codec;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.json.tree.Node;
import io.schemadrift.model.Column;
import io.schemadrift.model.Fact;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A change's {@code details} as read. They stand in for columns and tables that it lacks. */
record Details(Node json, ChangeType type, SharedValues shared) {
  static final List<String> KEYS =
      List.of(
          "old_name",
          "old_schema",
          "old_type",
          "new_type",
          "old_nullable",
          "nullable",
          "old_default",
          "new_default",
          "old_generation",
          "new_generation",
          "old_comment",
          "new_comment",
          "old_position",
          "new_position",
          "kind",
          "old_kind",
          "new_kind",
          "old_partitioning",
          "new_partitioning",
          "old_definition",
          "new_definition",
          "error",
          "definition",
          "constraint",
          "index",
          "confidence",
          "evidence",
          "rename_candidates",
          "waiver",
          "aspects",
          "signature",
          "old_signature",
          "old_constraint",
          "old_index",
          "may_be_lost_access");

  private static final String OLD = "old_";
  private static final String NEW = "new_";

  /** The aspects for which null says something: that there is none. */
  private static final Pattern MAY_BE_NONE =
      Pattern.compile(".*_(?:default|generation|comment|partitioning|definition)");

  /** Sets what only the details hold. */
  void applyTo(Change.Builder change) {
    if (!json.findString("definition").orElse("").isEmpty()
        && json.member("constraint").isEmpty()
        && json.member("index").isEmpty()) {
      throw json.error("\"definition\" needs a \"constraint\" or an \"index\"");
    }
    json.find("confidence").map(Node::number).ifPresent(change::confidence);
    boolean oneEvidence = json.find("evidence").filter(Node::isString).isPresent();
    change
        .positions(position(OLD), position(NEW))
        .constraint(
            json.find("constraint").map(one -> ConstraintJson.read(one, shared)).orElse(null))
        .index(json.find("index").map(one -> IndexJson.read(one, shared)).orElse(null))
        .evidence(
            oneEvidence ? List.of(json.get("evidence").string()) : shared.strings(json, "evidence"))
        .constraintBefore(
            json.find("old_constraint").map(one -> ConstraintJson.read(one, shared)).orElse(null))
        .indexBefore(json.find("old_index").map(one -> IndexJson.read(one, shared)).orElse(null))
        .aspects(shared.strings(json, "aspects"))
        .renameCandidates(shared.strings(json, "rename_candidates"))
        .waiver(shared.find(json, "waiver"))
        .mayBeLostAccess(json.isSet("may_be_lost_access"));
  }

  private @Nullable Integer position(String side) {
    return json.find(side + "position").map(Node::integer).orElse(null);
  }

  void rebuildColumns(Change.Builder change, String name) {
    change.columns(column(OLD, name), column(NEW, name));
  }

  void rebuildTables(Change.Builder change, TableName name) {
    change.tables(table(OLD, name), table(NEW, name));
  }

  private @Nullable Column column(String side, String name) {
    // The key without a side is about the column as it is, or as it was if it is gone.
    boolean isOwn =
        json.has("nullable") && side.equals(type == ChangeType.COLUMN_REMOVED ? OLD : NEW);
    if (!isOwn && !describes(side)) {
      return null;
    }
    return Column.builder(
            json.findString(side + "name").orElse(name),
            shared.parse(json.findString(side + "type").orElse("")))
        .nullability(ColumnReader.nullability(json, isOwn ? "nullable" : side + "nullable"))
        .defaultValue(shared.observed(json, side + "default"))
        .generation(GenerationJson.read(json, side + "generation"))
        .comment(shared.observed(json, side + "comment"))
        .build();
  }

  private @Nullable Table table(String side, TableName name) {
    boolean isOwn = json.has("kind") && side.equals(type == ChangeType.TABLE_DROPPED ? OLD : NEW);
    if (!isOwn && !describes(side)) {
      return null;
    }
    Table.Builder table =
        Table.builder(
                TableName.of(
                    json.findString(side + "schema").orElse(name.schema()),
                    json.findString(side + "name").orElse(name.table())))
            .kind(
                json.find(side + "kind")
                    .or(() -> json.find("kind"))
                    .map(TableJson.KINDS::read)
                    .orElse(Table.Kind.TABLE))
            .comment(shared.observed(json, side + "comment"))
            .partitioning(shared.observed(json, side + "partitioning"))
            .viewDefinition(shared.observed(json, side + "definition"));
    json.findString("error")
        .filter(error -> side.equals(NEW))
        .ifPresent(error -> table.fact(Fact.VIEW_ERROR, error));
    return table.build();
  }

  private boolean describes(String side) {
    return json.keys().stream()
        .filter(key -> key.startsWith(side) && !key.endsWith("position"))
        .anyMatch(key -> json.has(key) || MAY_BE_NONE.matcher(key).matches());
  }
}
