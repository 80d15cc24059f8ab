package io.schemadrift.json.codec;

import io.schemadrift.json.document.JsonFormat;
import io.schemadrift.json.document.JsonOutput;
import io.schemadrift.json.tree.Node;
import io.schemadrift.json.tree.Vocabulary;
import io.schemadrift.model.ColumnOrder;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.Fact;
import io.schemadrift.model.Observed;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table, in a snapshot, in a change, or as a document of its own. */
public final class TableJson {
  public static final JsonFormat<Table> FORMAT =
      new JsonFormat<>(
          "table",
          SnapshotJson.VERSION,
          List.of("table"),
          () -> document -> read(document.get("table"), new SharedValues()),
          (out, table) -> write(out.key("table"), table, new ColumnWriter(), null));
  static final Vocabulary<Table.Kind> KINDS = new Vocabulary<>("kind of table", Table.Kind.class);

  private static final Vocabulary<Aspect> ASPECTS =
      new Vocabulary<>("aspect of a table", Aspect.class);
  private static final Vocabulary<ColumnOrder> ORDERS =
      new Vocabulary<>("column order", ColumnOrder.class);
  private static final Vocabulary<Table.Trait> TRAITS =
      new Vocabulary<>("trait", Table.Trait.class);

  static final List<String> KEYS =
      List.of(
          "schema",
          "name",
          "kind",
          "engine",
          "origin",
          "identity",
          "uuid",
          "traits",
          "read",
          "comment",
          "view_definition",
          "partitioning",
          "facts_read",
          "facts",
          "column_order",
          "read_per_column",
          "columns",
          "unknown_constraints",
          "constraints",
          "indexes");

  /** What a table can lack or not know. For those that it lists as read, silence means none. */
  enum Aspect {
    COMMENT,
    VIEW_DEFINITION,
    PARTITIONING;

    Observed<String> of(Table table) {
      return switch (this) {
        case COMMENT -> table.comment();
        case VIEW_DEFINITION -> table.viewDefinition();
        case PARTITIONING -> table.partitioning();
      };
    }
  }

  private TableJson() {}

  /** Writes a table, without what its snapshot, if it is in one, says already. */
  static void write(JsonOutput out, Table table, ColumnWriter columns, @Nullable Snapshot snapshot)
      throws IOException {
    out.startBlock().key("schema").string(table.name().schema());
    out.key("name").string(table.name().table()).key("kind").word(table.kind());
    if (snapshot == null || !table.engine().equals(snapshot.engine())) {
      out.optional("engine", table.engine());
    }
    if (snapshot == null || !table.origin().equals(snapshot.origin())) {
      out.optional("origin", table.origin());
    }
    out.optional("identity", table.identity()).optional("uuid", table.uuid());
    out.since(table.has(Table.Trait.GOLDEN) ? 2 : 1);
    out.optionalWords("traits", Arrays.stream(Table.Trait.values()).filter(table::has).toList());
    out.optionalWords(
        "read", Arrays.stream(Aspect.values()).filter(a -> a.of(table).isKnown()).toList());
    out.optional("comment", table.comment().value());
    out.optional("view_definition", table.viewDefinition().value());
    out.optional("partitioning", table.partitioning().value());
    List<Fact> known = Arrays.stream(Fact.values()).filter(table::knows).toList();
    if (!known.isEmpty()) {
      out.since(2).optionalWords("facts_read", known);
    }
    FactsJson.write(out, table.facts());
    if (table.columnOrder() != (table.kind().isView() ? ColumnOrder.FREE : ColumnOrder.APPENDED)) {
      out.key("column_order").word(table.columnOrder());
    }
    if (table.knowsColumns()) {
      columns.writeAll(out, "read_per_column", "columns", table.columns());
    }
    List<Constraint.Kind> unknown =
        Arrays.stream(Constraint.Kind.values()).filter(k -> !table.knowsConstraints(k)).toList();
    if (unknown.size() < Constraint.Kind.values().length) {
      out.optionalWords("unknown_constraints", unknown);
      out.key("constraints").lines(table.constraints(), ConstraintJson::write);
    }
    if (table.knowsIndexes()) {
      out.key("indexes").lines(table.indexes(), IndexJson::write);
    }
    out.endObject();
  }

  static Table read(Node json, SharedValues shared) {
    List<Aspect> read = ASPECTS.readAll(json.object(KEYS), "read");
    Table.Builder table =
        Table.builder(
                TableName.of(shared.string(json.get("schema")), shared.string(json.get("name"))))
            .mayHideColumns()
            .engine(shared.find(json, "engine"))
            .origin(shared.find(json, "origin"))
            .identity(json.findString("identity").orElse(null))
            .uuid(json.findString("uuid").orElse(null))
            .comment(
                ColumnReader.orNone(
                    shared.observed(json, "comment"), read.contains(Aspect.COMMENT)))
            .viewDefinition(
                ColumnReader.orNone(
                    shared.observed(json, "view_definition"),
                    read.contains(Aspect.VIEW_DEFINITION)))
            .partitioning(
                ColumnReader.orNone(
                    shared.observed(json, "partitioning"), read.contains(Aspect.PARTITIONING)));
    json.find("kind").map(KINDS::read).ifPresent(table::kind);
    json.find("column_order").map(ORDERS::read).ifPresent(table::columnOrder);
    TRAITS.readAll(json, "traits").forEach(trait -> table.trait(trait, true));
    FactsJson.OF_TABLES.readAll(json, "facts_read").forEach(table::knows);
    FactsJson.read(json, FactsJson.OF_TABLES, shared, table::fact);
    if (json.has("columns")) {
      table.columns(ColumnReader.readAll(json, "read_per_column", "columns", shared));
    }
    json.find("constraints")
        .ifPresent(all -> table.constraints(all.list(one -> ConstraintJson.read(one, shared))));
    json.find("indexes")
        .ifPresent(all -> table.indexes(all.list(one -> IndexJson.read(one, shared))));
    ConstraintJson.KINDS.readAll(json, "unknown_constraints").forEach(table::unknownConstraints);
    return json.build(table::build);
  }
}
