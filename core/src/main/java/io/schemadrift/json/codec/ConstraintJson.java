package io.schemadrift.json.codec;

import io.schemadrift.json.document.JsonOutput;
import io.schemadrift.json.tree.Node;
import io.schemadrift.json.tree.Vocabulary;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.TableName;
import java.io.IOException;
import java.util.List;

/** A constraint, on one line. */
final class ConstraintJson {
  static final Vocabulary<Constraint.Kind> KINDS =
      new Vocabulary<>("kind of constraint", Constraint.Kind.class);

  private static final Vocabulary<Constraint.Action> ACTIONS =
      new Vocabulary<>("action", Constraint.Action.class);
  static final List<String> KEYS =
      List.of(
          "kind",
          "name",
          "columns",
          "references",
          "on_delete",
          "on_update",
          "expression",
          "options",
          "facts");
  static final List<String> REFERENCE_KEYS = List.of("schema", "table", "columns");

  private ConstraintJson() {}

  static void write(JsonOutput out, Constraint constraint) throws IOException {
    out.startLine().key("kind").word(constraint.kind());
    out.optional("name", constraint.name()).optionalStrings("columns", constraint.columns());
    TableName referenced = constraint.referencedTable().orElse(null);
    if (referenced != null) {
      out.key("references").startLine();
      out.key("schema").string(referenced.schema()).key("table").string(referenced.table());
      out.optionalStrings("columns", constraint.referencedColumns()).endObject();
    }
    out.optional("on_delete", constraint.onDelete(), JsonOutput::word);
    out.optional("on_update", constraint.onUpdate(), JsonOutput::word);
    out.optional("expression", constraint.expression());
    FactsJson.write(out.optionalStrings("options", constraint.options()), constraint.facts());
    out.endObject();
  }

  static Constraint read(Node json, SharedValues shared) {
    Constraint.Builder constraint =
        Constraint.builder(KINDS.read(json.object(KEYS).get("kind")))
            .name(json.findString("name").orElse(null))
            .columns(shared.strings(json, "columns"));
    if (json.has("references")) {
      Node target = json.get("references").object(REFERENCE_KEYS);
      constraint.references(
          TableName.of(shared.string(target.get("schema")), shared.string(target.get("table"))),
          shared.strings(target, "columns"));
    }
    json.find("on_delete").map(ACTIONS::read).ifPresent(constraint::onDelete);
    json.find("on_update").map(ACTIONS::read).ifPresent(constraint::onUpdate);
    json.find("expression").map(shared::string).ifPresent(constraint::expression);
    shared.strings(json, "options").forEach(constraint::option);
    FactsJson.read(json, FactsJson.OF_TABLES, shared, constraint::fact);
    return json.build(constraint::build);
  }
}
