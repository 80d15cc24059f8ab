package io.schemadrift.tool.feed;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.model.Column;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Fact;
import io.schemadrift.model.Nullability;
import io.schemadrift.model.Table;
import io.schemadrift.tool.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** Puts a table's columns into lines, with the nested fields on the way to the one that changed. */
final class ColumnLines {
  private final Change change;
  private final boolean before;
  private final boolean allOwn;

  /** Of the change's column on this side. Empty if this side has none. */
  private final List<String> ownPath;

  /** The column whose fields are listed, with those that hold it. */
  private final List<String> parentPath;

  private final List<Line> lines = new ArrayList<>();

  ColumnLines(Change change, boolean before, boolean allOwn) {
    this.change = change;
    this.before = before;
    this.allOwn = allOwn;
    boolean absent =
        change.type() == (before ? ChangeType.COLUMN_ADDED : ChangeType.COLUMN_REMOVED);
    List<String> path = before && !absent ? change.oldColumnPath() : change.columnPath();
    ownPath = absent ? List.of() : path;
    parentPath = path.subList(0, Math.max(0, path.size() - 1));
  }

  List<Line> of(Table table) {
    add(table.columns(), List.of());
    if (lines.stream().noneMatch(Line::own) && !ownPath.isEmpty()) {
      // The path leads through something that the table does not spell out, such as a domain.
      (before ? change.columnBefore() : change.columnAfter()).ifPresent(this::addOwn);
    }
    return lines;
  }

  private void add(List<Column> columns, List<String> parent) {
    for (Column column : columns) {
      List<String> path = Stream.concat(parent.stream(), Stream.of(column.name())).toList();
      boolean opened =
          path.size() <= parentPath.size() && path.equals(parentPath.subList(0, path.size()));
      if (path.equals(ownPath)) {
        addOwn(column);
      } else {
        String type = opened ? Words.of(column.type().kind()) : column.type().toString();
        lines.add(
            new Line(
                Line.Section.COLUMNS,
                String.join(".", path),
                type + clausesOf(column),
                allOwn,
                List.of(Optional.of(path), column.identity())));
      }
      if (opened) {
        add(column.type().members(), path);
      }
    }
  }

  private void addOwn(Column column) {
    // A column that moved stands in two rows, where it was and where it is.
    Optional<?> key =
        change.type() == ChangeType.COLUMN_MOVED ? Optional.empty() : Optional.of(change.type());
    lines.add(
        new Line(
            Line.Section.COLUMNS,
            String.join(".", ownPath),
            column.type() + noteOn(column.type()) + clausesOf(column),
            true,
            List.of(key, Optional.empty())));
  }

  /** What tells the two sides apart where their definitions do not. */
  private String noteOn(DataType type) {
    OptionalInt position = before ? change.positionBefore() : change.positionAfter();
    return switch (change.type()) {
      case COLUMN_RECREATED -> before ? " (dropped)" : " (added again)";
      case COLUMN_MOVED -> position.isPresent() ? " (position " + position.getAsInt() + ")" : "";
      case COLUMN_TYPE_CHANGED ->
          readsAlike() ? " (" + String.join(", ", readingOf(type)) + ")" : "";
      default -> "";
    };
  }

  private boolean readsAlike() {
    return change
        .columnBefore()
        .map(column -> column.type().toString())
        .equals(change.columnAfter().map(column -> column.type().toString()));
  }

  private static List<String> readingOf(DataType type) {
    List<String> parts = new ArrayList<>(List.of(Words.of(type.kind())));
    type.length().ifPresent(length -> parts.add("length " + length));
    type.precision().ifPresent(precision -> parts.add("precision " + precision));
    type.scale().ifPresent(scale -> parts.add("scale " + scale));
    if (type.hasTimeZone()) {
      parts.add("with a time zone");
    }
    type.identity().ifPresent(identity -> parts.add("id " + identity));
    type.facts()
        .forEach((fact, value) -> parts.add(Words.of(fact).replace('-', ' ') + " " + value));
    type.members()
        .forEach(
            member ->
                parts.add(
                    member.name()
                        + " "
                        + member.type()
                        + clausesOf(member)
                        + " "
                        + readingOf(member.type())));
    type.base().ifPresent(base -> parts.addAll(readingOf(base)));
    return parts;
  }

  private static String clausesOf(Column column) {
    StringBuilder text =
        new StringBuilder(column.nullability() == Nullability.REQUIRED ? " not null" : "");
    column.defaultValue().value().ifPresent(value -> text.append(" default ").append(value));
    column.generation().value().ifPresent(how -> text.append(" generated ").append(how));
    column
        .facts()
        .forEach(
            (fact, value) -> {
              if (fact.role() == Fact.Role.DEFINITION) {
                text.append(", ")
                    .append(fact.displayName())
                    .append(Fact.YES.equals(value) ? "" : " " + value);
              }
            });
    column.comment().value().ifPresent(comment -> text.append(" -- ").append(comment));
    return text.toString();
  }
}
