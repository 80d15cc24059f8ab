package io.schemadrift.consumers.judge;

import io.schemadrift.consumers.spi.ColumnRef;
import io.schemadrift.diff.Audience;
import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Impact;
import io.schemadrift.model.Column;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a change did to a table, or to the result of a view or a model.
 *
 * @param column null if it is about the table as a whole
 */
record Mark(Kind kind, TableName table, @Nullable ColumnRef column, Cause cause) {
  enum Kind {
    /** Nothing answers to its name, or something else does. */
    GONE,
    /** A column has a name that none had. */
    CAME,
    /** It may give other values. */
    ALTERED,
    /** Queries of the table fail. */
    BROKEN,
    /** The change's own verdicts tell whom it concerns. */
    OTHER
  }

  static Mark of(Kind kind, ColumnRef column, Cause cause) {
    return new Mark(kind, column.table(), column, cause);
  }

  Change change() {
    return cause.change();
  }

  /** Whether names may resolve otherwise after it. */
  boolean reshapes() {
    return column != null && (kind == Kind.GONE || kind == Kind.CAME);
  }

  /** The marks that a change leaves on the table that it is about, which was called this. */
  static List<Mark> leftBy(Cause cause, TableName table) {
    Change change = cause.change();
    if (change.columnPath().isEmpty()) {
      List<Mark> marks = new ArrayList<>(List.of(new Mark(ofTable(change), table, null, cause)));
      if (change.type() == ChangeType.TABLE_KIND_CHANGED) {
        List<String> was = names(change.tableBefore());
        List<String> is = names(change.tableAfter());
        was.stream()
            .filter(name -> !is.contains(name))
            .forEach(name -> marks.add(of(Kind.GONE, ColumnRef.of(table, List.of(name)), cause)));
        is.stream()
            .filter(name -> !was.contains(name))
            .forEach(name -> marks.add(of(Kind.CAME, ColumnRef.of(table, List.of(name)), cause)));
      }
      return marks;
    }
    ColumnRef is = ColumnRef.of(table, change.columnPath());
    ColumnRef was = ColumnRef.of(table, Alterations.oldPath(change));
    return switch (change.type()) {
      case COLUMN_ADDED -> List.of(of(Kind.CAME, is, cause));
      case COLUMN_REMOVED -> List.of(of(Kind.GONE, was, cause));
      case COLUMN_RENAMED -> List.of(of(Kind.GONE, was, cause), of(Kind.CAME, is, cause));
      case COLUMN_TYPE_CHANGED, COLUMN_NULLABILITY_CHANGED, COLUMN_RECREATED ->
          List.of(of(Kind.ALTERED, was, cause));
      default -> List.of(of(Kind.OTHER, was, cause));
    };
  }

  private static Kind ofTable(Change change) {
    return switch (change.type()) {
      case TABLE_DROPPED, TABLE_RENAMED ->
          change.impactOn(Audience.READERS) == Impact.SAFE ? Kind.OTHER : Kind.GONE;
      case VIEW_BROKEN -> Kind.BROKEN;
      default -> Kind.OTHER;
    };
  }

  private static List<String> names(Optional<Table> table) {
    return table.stream().flatMap(known -> known.columns().stream()).map(Column::name).toList();
  }
}
