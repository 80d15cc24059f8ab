package io.schemadrift.json.codec;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.json.document.JsonOutput;
import io.schemadrift.model.Column;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.Fact;
import io.schemadrift.model.Index;
import io.schemadrift.model.Nullability;
import io.schemadrift.model.Observed;
import io.schemadrift.model.SchemaObject;
import io.schemadrift.model.Table;
import java.io.IOException;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Writes a change's {@code details}: the facts that a program wants, flat and as they apply. */
final class DetailsWriter {
  private final JsonOutput out;
  private final Change change;
  private final ChangeType type;

  private DetailsWriter(JsonOutput out, Change change) {
    this.out = out;
    this.change = change;
    type = change.type();
  }

  static void write(JsonOutput out, Change change) throws IOException {
    DetailsWriter details = new DetailsWriter(out.startLine(), change);
    if (change.type().isOfObject()) {
      details.object();
    } else if (change.constraintBefore().isPresent() || change.indexBefore().isPresent()) {
      details.key();
    } else if (change.columnPath().isEmpty()) {
      details.table();
    } else {
      details.column();
    }
    details.rest();
    out.endObject();
  }

  private void object() throws IOException {
    Optional<SchemaObject> before = change.objectBefore();
    if (type == ChangeType.OBJECT_RENAMED) {
      out.optional("old_name", before.map(SchemaObject::name));
      out.optional(
          "old_schema", before.map(SchemaObject::schema).filter(s -> !s.equals(change.schema())));
    }
    if (change.aspects().contains("signature")) {
      out.optional("old_signature", before.flatMap(SchemaObject::signature));
    }
    out.optional("signature", change.object().flatMap(SchemaObject::signature));
    out.optionalStrings("aspects", change.aspects());
  }

  private void key() throws IOException {
    if (type == ChangeType.COMMENT_CHANGED) {
      out.key("old_comment").string(comment(change.constraintBefore(), change.indexBefore()));
      out.key("new_comment").string(comment(change.constraint(), change.index()));
    } else {
      out.optional(
          "old_name",
          change
              .constraintBefore()
              .flatMap(Constraint::name)
              .or(() -> change.indexBefore().flatMap(Index::name)));
    }
    out.since(2).optional("old_constraint", change.constraintBefore(), ConstraintJson::write);
    out.optional("old_index", change.indexBefore(), IndexJson::write);
  }

  private static @Nullable String comment(Optional<Constraint> constraint, Optional<Index> index) {
    return constraint
        .map(Constraint::facts)
        .or(() -> index.map(Index::facts))
        .map(facts -> facts.get(Fact.KEY_COMMENT))
        .orElse(null);
  }

  private void table() throws IOException {
    Optional<Table> before = change.tableBefore();
    Optional<Table> after = change.tableAfter();
    if (type == ChangeType.TABLE_KIND_CHANGED) {
      out.optional("old_kind", before.map(Table::kind), JsonOutput::word);
      out.optional("new_kind", after.map(Table::kind), JsonOutput::word);
    } else {
      Optional<Table.Kind> kind = after.or(() -> before).map(Table::kind);
      out.optional("kind", kind.filter(k -> k != Table.Kind.TABLE), JsonOutput::word);
    }
    switch (type) {
      case TABLE_RENAMED -> {
        out.optional("old_name", before.map(table -> table.name().table()));
        out.optional(
            "old_schema",
            before.map(table -> table.name().schema()).filter(s -> !s.equals(change.schema())));
      }
      case TABLE_PARTITIONING_CHANGED -> both("partitioning", before, after, Table::partitioning);
      case VIEW_DEFINITION_CHANGED -> both("definition", before, after, Table::viewDefinition);
      case VIEW_BROKEN ->
          out.optional("error", after.map(view -> view.facts().get(Fact.VIEW_ERROR)));
      case COMMENT_CHANGED -> both("comment", before, after, Table::comment);
      default -> {}
    }
  }

  private void column() throws IOException {
    Optional<Column> before = change.columnBefore();
    Optional<Column> after = change.columnAfter();
    if (type == ChangeType.COLUMN_RENAMED) {
      out.optional("old_name", before.map(Column::name));
    }
    types(before, after);
    if (type == ChangeType.COLUMN_NULLABILITY_CHANGED) {
      nullable("old_nullable", before);
    }
    nullable("nullable", type == ChangeType.COLUMN_REMOVED ? before : after);
    switch (type) {
      case COLUMN_ADDED -> {
        out.optional("new_default", after.flatMap(column -> column.defaultValue().value()));
        generation("new_generation", after.filter(column -> !column.generation().isNone()));
      }
      case COLUMN_DEFAULT_CHANGED -> both("default", before, after, Column::defaultValue);
      case COLUMN_GENERATION_CHANGED -> {
        generation("old_generation", before);
        generation("new_generation", after);
      }
      case COMMENT_CHANGED -> both("comment", before, after, Column::comment);
      default -> {}
    }
  }

  private void types(Optional<Column> before, Optional<Column> after) throws IOException {
    Function<Column, String> text = column -> column.type().spelling();
    if (type != ChangeType.COLUMN_TYPE_CHANGED) {
      out.optional("old_type", before.map(text).filter(spelling -> !spelling.isEmpty()));
      out.optional("new_type", after.map(text).filter(spelling -> !spelling.isEmpty()));
      return;
    }
    if (before.map(text).equals(after.map(text))) {
      // What changed is what the spelling leaves out, such as an enum's labels.
      text = column -> column.type().toString();
    }
    out.optional("old_type", before.map(text)).optional("new_type", after.map(text));
  }

  private void nullable(String key, Optional<Column> column) throws IOException {
    out.optionalNullability(key, column.map(Column::nullability).orElse(Nullability.UNKNOWN));
  }

  private void generation(String key, Optional<Column> column) throws IOException {
    out.optional(
        key, column.map(Column::generation).filter(Observed::isKnown), GenerationJson::write);
  }

  private <T> void both(
      String name, Optional<T> before, Optional<T> after, Function<T, Observed<String>> aspect)
      throws IOException {
    ColumnWriter.observed(out, "old_" + name, before.map(aspect).orElse(Observed.unknown()), false);
    ColumnWriter.observed(out, "new_" + name, after.map(aspect).orElse(Observed.unknown()), false);
  }

  private void rest() throws IOException {
    position("old_position", change.positionBefore());
    position("new_position", change.positionAfter());
    out.optional(
        "definition",
        change
            .constraint()
            .map(Constraint::toString)
            .or(() -> change.index().map(Index::toString)));
    out.optional("constraint", change.constraint(), ConstraintJson::write);
    out.optional("index", change.index(), IndexJson::write);
    if (change.confidence().isPresent()) {
      out.key("confidence").fraction(change.confidence().getAsDouble());
    }
    out.optionalStrings("evidence", change.evidence());
    out.optionalStrings("rename_candidates", change.renameCandidates());
    out.optional("waiver", change.waiver());
    out.optionalFlag("may_be_lost_access", change.mayBeLostAccess());
  }

  private void position(String key, OptionalInt position) throws IOException {
    if (position.isPresent()) {
      out.key(key).number(position.getAsInt());
    }
  }
}
