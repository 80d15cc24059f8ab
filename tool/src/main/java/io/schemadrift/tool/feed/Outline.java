package io.schemadrift.tool.feed;

import static io.schemadrift.diff.ChangeType.COMMENT_CHANGED;
import static io.schemadrift.diff.ChangeType.CONSTRAINT_ADDED;
import static io.schemadrift.diff.ChangeType.CONSTRAINT_REMOVED;
import static io.schemadrift.diff.ChangeType.INDEX_ADDED;
import static io.schemadrift.diff.ChangeType.INDEX_REMOVED;
import static io.schemadrift.diff.ChangeType.SCHEMA_DROPPED;
import static io.schemadrift.diff.ChangeType.TABLE_CREATED;
import static io.schemadrift.diff.ChangeType.TABLE_DROPPED;
import static io.schemadrift.diff.ChangeType.TABLE_KIND_CHANGED;
import static io.schemadrift.diff.ChangeType.TABLE_OPTION_CHANGED;
import static io.schemadrift.diff.ChangeType.TABLE_PARTITIONING_CHANGED;
import static io.schemadrift.diff.ChangeType.TABLE_RECREATED;
import static io.schemadrift.diff.ChangeType.TABLE_RENAMED;
import static io.schemadrift.diff.ChangeType.VIEW_BROKEN;
import static io.schemadrift.diff.ChangeType.VIEW_DEFINITION_CHANGED;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.Fact;
import io.schemadrift.model.Index;
import io.schemadrift.model.SchemaObject;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.tool.feed.Line.Section;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Puts one side of a change into lines: its table, its object or its schema. */
final class Outline {
  private static final Set<ChangeType> OF_THE_WHOLE =
      Set.of(TABLE_CREATED, TABLE_DROPPED, TABLE_KIND_CHANGED);

  private final Change change;
  private final boolean before;
  private final List<Line> lines = new ArrayList<>();

  Outline(Change change, boolean before) {
    this.change = change;
    this.before = before;
  }

  /** The lines, given this side's table if it has one. */
  List<Line> of(@Nullable Table table) {
    if (change.type().isOfObject()) {
      (before ? change.objectBefore() : change.objectAfter()).ifPresent(this::addObject);
    } else if (table != null) {
      addProperties(table);
      lines.addAll(new ColumnLines(change, before, OF_THE_WHOLE.contains(change.type())).of(table));
      table.constraints().forEach(this::addConstraint);
      table.indexes().forEach(this::addIndex);
      table
          .viewDefinition()
          .value()
          .ifPresent(query -> addDefinition(query, isAbout(VIEW_DEFINITION_CHANGED)));
    } else if (change.table().isEmpty() && before == (change.type() == SCHEMA_DROPPED)) {
      addProperty("schema", change.schema(), true);
    }
    return lines;
  }

  private boolean isAbout(ChangeType... types) {
    return OF_THE_WHOLE.contains(change.type()) || List.of(types).contains(change.type());
  }

  private void addProperty(String name, String text, boolean own) {
    lines.add(Line.named(Section.PROPERTIES, name, text, own));
  }

  private void addDefinition(String text, boolean own) {
    lines.add(Line.named(Section.DEFINITION, "", text, own));
  }

  private void addObject(SchemaObject object) {
    addProperty(
        object.kind().id(),
        object.schema().isEmpty() || object.table().isPresent()
            ? object.name()
            : object.schema() + "." + object.name(),
        true);
    object
        .signature()
        .ifPresent(signature -> addProperty("signature", "(" + signature + ")", true));
    object.table().map(TableName::toString).ifPresent(table -> addProperty("table", table, true));
    object
        .attributes()
        .forEach(
            (attribute, values) -> {
              if (!values.isEmpty()) {
                addProperty(attribute.id().replace('_', ' '), String.join(", ", values), true);
              }
            });
    object.comment().value().ifPresent(comment -> addProperty("comment", comment, true));
    object.definition().value().ifPresent(text -> addDefinition(text, true));
  }

  private void addProperties(Table table) {
    String fate =
        change.type() == TABLE_RECREATED ? (before ? " (dropped)" : " (created again)") : "";
    lines.add(
        new Line(
            Section.PROPERTIES,
            table.kind().displayName(),
            table.name() + fate,
            isAbout(TABLE_RENAMED, TABLE_RECREATED),
            List.of(Optional.of(Table.class))));
    boolean ofTable =
        change.columnPath().isEmpty() && change.constraint().isEmpty() && change.index().isEmpty();
    table
        .comment()
        .value()
        .ifPresent(text -> addProperty("comment", text, ofTable && isAbout(COMMENT_CHANGED)));
    table
        .partitioning()
        .value()
        .ifPresent(key -> addProperty("partitioning", key, isAbout(TABLE_PARTITIONING_CHANGED)));
    table
        .facts()
        .forEach(
            (fact, value) ->
                changeOf(fact)
                    .ifPresent(type -> addProperty(fact.displayName(), value, isAbout(type))));
  }

  /** The type of change that tells of a table's fact. Empty for one that is only context. */
  private static Optional<ChangeType> changeOf(Fact fact) {
    if (fact == Fact.VIEW_ERROR) {
      return Optional.of(VIEW_BROKEN);
    }
    if (fact == Fact.TAKES_WRITES || fact.role() == Fact.Role.DEFINITION) {
      return Optional.of(VIEW_DEFINITION_CHANGED);
    }
    return fact.role() == Fact.Role.TABLE_OPTION
        ? Optional.of(TABLE_OPTION_CHANGED)
        : Optional.empty();
  }

  private void addConstraint(Constraint key) {
    Optional<Constraint> own =
        before ? change.constraintBefore().or(change::constraint) : change.constraint();
    boolean onThisSide = change.type() != (before ? CONSTRAINT_ADDED : CONSTRAINT_REMOVED);
    addKey(
        Section.CONSTRAINTS,
        key.name(),
        textOf(key, key.facts()),
        List.of(key.kind(), key.columns()),
        onThisSide && own.equals(Optional.of(key)));
  }

  private void addIndex(Index key) {
    Optional<Index> own = before ? change.indexBefore().or(change::index) : change.index();
    boolean onThisSide = change.type() != (before ? INDEX_ADDED : INDEX_REMOVED);
    addKey(
        Section.INDEXES,
        key.name(),
        textOf(key, key.facts()),
        key.keys(),
        onThisSide && own.equals(Optional.of(key)));
  }

  /** An altered key is a removal and an addition, and each of them shows both beside each other. */
  private void addKey(
      Section section, Optional<String> name, String text, List<?> shape, boolean own) {
    lines.add(
        new Line(
            section,
            name.orElse(""),
            text,
            own || isAbout(),
            List.of(
                Optional.of(List.of(name, text)), Optional.of(text), name, Optional.of(shape))));
  }

  private static String textOf(Object key, Map<Fact, String> facts) {
    return key
        + (facts.containsKey(Fact.KEY_CLAUSES) ? " " + facts.get(Fact.KEY_CLAUSES) : "")
        + (facts.containsKey(Fact.KEY_COMMENT) ? " -- " + facts.get(Fact.KEY_COMMENT) : "");
  }
}
