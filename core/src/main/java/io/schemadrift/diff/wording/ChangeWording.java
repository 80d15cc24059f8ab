package io.schemadrift.diff.wording;

import io.schemadrift.diff.Change;
import io.schemadrift.model.Column;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Fact;
import io.schemadrift.model.Nullability;
import io.schemadrift.model.Observed;
import io.schemadrift.model.Table;
import java.util.Optional;
import java.util.function.Function;

/** Says in a phrase what a change is. A change read from a file may lack any of its values. */
public final class ChangeWording {
  private static final int LONGEST_QUOTE = 120;

  private final Change change;

  private ChangeWording(Change change) {
    this.change = change;
  }

  public static String describe(Change change) {
    return new ChangeWording(change).phrase();
  }

  private String phrase() {
    String table =
        change
            .tableAfter()
            .or(change::tableBefore)
            .map(t -> t.kind().displayName())
            .orElse("table");
    String column = "column " + change.columnName().orElse("");
    return switch (change.type()) {
      case SCHEMA_ADDED -> "schema added";
      case SCHEMA_DROPPED -> "schema dropped";
      case TABLE_CREATED -> table + " created";
      case TABLE_DROPPED -> table + " dropped";
      case TABLE_RENAMED ->
          table + " renamed" + suffix(" from ", change.tableBefore().map(Table::name));
      case TABLE_RECREATED -> table + " dropped and created again";
      case TABLE_KIND_CHANGED -> "kind changed" + ofTable(t -> t.kind().displayName());
      case TABLE_PARTITIONING_CHANGED -> "partitioning changed" + ofTable(Table::partitioning);
      case VIEW_DEFINITION_CHANGED -> redefinedPart() + " of the " + table + " changed" + facts();
      case TABLE_OPTION_CHANGED -> "option of the " + table + " changed" + facts();
      case VIEW_BROKEN ->
          table
              + " no longer answers"
              + suffix(": ", change.tableAfter().map(view -> view.facts().get(Fact.VIEW_ERROR)));
      case COLUMN_ADDED ->
          column + " added" + suffix(": ", change.columnAfter().map(ChangeWording::definition));
      case COLUMN_REMOVED -> column + " removed";
      case COLUMN_RENAMED -> "column " + oldPath() + "renamed to " + change.columnName().orElse("");
      case COLUMN_RECREATED -> column + " dropped and added again";
      case COLUMN_TYPE_CHANGED ->
          column + " changed type" + labels().orElseGet(() -> ofColumn(this::typeOf));
      case COLUMN_NULLABILITY_CHANGED -> column + nullability();
      case COLUMN_DEFAULT_CHANGED -> column + " changed default" + ofColumn(FactWording::defaultOf);
      case COLUMN_GENERATION_CHANGED ->
          column + " changed generation" + ofColumn(FactWording::generationOf);
      case COLUMN_MOVED -> column + " moved" + positions();
      case CONSTRAINT_ADDED -> constraint() + " added";
      case CONSTRAINT_REMOVED -> constraint() + " removed";
      case INDEX_ADDED -> index() + " added";
      case INDEX_REMOVED -> index() + " removed";
      case OBJECT_CREATED, OBJECT_DROPPED, OBJECT_RENAMED, OBJECT_CHANGED ->
          ObjectWording.describe(change);
      case CONSTRAINT_RENAMED, INDEX_RENAMED -> KeyWording.renamed(change);
      case COMMENT_CHANGED ->
          change.constraint().isPresent() || change.index().isPresent()
              ? KeyWording.commented(change)
              : change.columnPath().isEmpty()
                  ? "comment changed" + ofTable(t -> quoted(t.comment()))
                  : column + " changed comment" + ofColumn(c -> quoted(c.comment()));
    };
  }

  private String redefinedPart() {
    return facts().isEmpty() ? "query" : "definition";
  }

  private String facts() {
    return suffix(
        ": ",
        change
            .tableBefore()
            .flatMap(
                before -> change.tableAfter().map(after -> FactWording.differences(before, after)))
            .filter(facts -> !facts.isEmpty())
            .map(facts -> String.join(", ", facts)));
  }

  private static String definition(Column column) {
    String typeAndClauses = column.toString().substring(column.name().length()).strip();
    return typeAndClauses.isEmpty() ? column.type().toString() : typeAndClauses;
  }

  private Optional<String> labels() {
    return change
        .columnBefore()
        .flatMap(
            before ->
                change
                    .columnAfter()
                    .flatMap(after -> LabelWording.between(before.type(), after.type())))
        .map(phrase -> ": " + phrase);
  }

  /** Two engines can mean different sizes by one word, so then the size is shown too. */
  private String typeOf(Column column) {
    DataType type = column.type();
    String before = change.columnBefore().map(c -> c.type().toString()).orElse("");
    if (!before.equalsIgnoreCase(change.columnAfter().map(c -> c.type().toString()).orElse(""))) {
      return type.toString();
    }
    StringBuilder text = new StringBuilder(type.toString());
    type.length().ifPresent(length -> text.append(" of length ").append(length));
    type.precision().ifPresent(precision -> text.append(" of precision ").append(precision));
    return text.append(type.hasTimeZone() ? " with a time zone" : "").toString();
  }

  private String oldPath() {
    StringBuilder parent = new StringBuilder();
    change
        .columnPath()
        .subList(0, change.columnPath().size() - 1)
        .forEach(name -> parent.append(name).append('.'));
    return change.columnBefore().map(column -> parent + column.name() + " ").orElse("");
  }

  private String nullability() {
    if (change
        .columnAfter()
        .filter(column -> column.facts().containsKey(Fact.NEW_NULLS_REFUSED))
        .isPresent()) {
      return " became required for new rows only";
    }
    return switch (change.columnAfter().map(Column::nullability).orElse(Nullability.UNKNOWN)) {
      case NULLABLE -> " became nullable";
      case REQUIRED -> " became required";
      case UNKNOWN -> " changed nullability";
    };
  }

  private String positions() {
    if (change.positionBefore().isPresent()
        && change.positionBefore().equals(change.positionAfter())) {
      return " between other columns, and kept position " + change.positionAfter().getAsInt();
    }
    return change.positionBefore().isPresent() && change.positionAfter().isPresent()
        ? " from position "
            + change.positionBefore().getAsInt()
            + " to "
            + change.positionAfter().getAsInt()
        : "";
  }

  private String ofTable(Function<Table, Object> aspect) {
    return fromTo(change.tableBefore().map(aspect), change.tableAfter().map(aspect));
  }

  private String ofColumn(Function<Column, Object> aspect) {
    return fromTo(change.columnBefore().map(aspect), change.columnAfter().map(aspect));
  }

  private static String fromTo(Optional<Object> before, Optional<Object> after) {
    return suffix(" from ", before) + suffix(" to ", after);
  }

  private static String suffix(String lead, Optional<?> value) {
    return value.map(present -> lead + present).orElse("");
  }

  private String constraint() {
    return change
        .constraint()
        .map(key -> FactWording.withClauses(key, key.facts()))
        .orElse("constraint");
  }

  private String index() {
    return change.index().map(key -> FactWording.withClauses(key, key.facts())).orElse("index");
  }

  static String quoted(Observed<String> comment) {
    return comment.value().map(text -> '"' + shortened(text) + '"').orElse(comment.toString());
  }

  private static String shortened(String text) {
    return text.codePointCount(0, text.length()) <= LONGEST_QUOTE
        ? text
        : text.substring(0, text.offsetByCodePoints(0, LONGEST_QUOTE)) + "...";
  }
}
