package io.schemadrift.consumers.judge;

import io.schemadrift.diff.Change;
import io.schemadrift.model.Column;
import io.schemadrift.model.TableName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a change does to one table, view or model, under the names that its consumers know.
 *
 * @param path the column or field, or nothing for the table as a whole
 * @param position where an added or moved column stands, counting from 1, or 0 for the end
 */
record Effect(
    Kind kind,
    TableName table,
    List<String> path,
    @Nullable Column before,
    @Nullable Column after,
    int position,
    Change change,
    Trail via) {

  enum Kind {
    /** The table no longer answers to its name. */
    GONE,
    /** The view or model fails. */
    BROKEN,
    /** The table may give other rows. */
    ROWS,
    /** A constraint, an index or an option decides otherwise which writes are taken. */
    RULE,
    /** The change affects no statement that is understood. */
    OTHER,
    REMOVED,
    ADDED,
    RENAMED,
    MOVED,
    /** The column has another type, nullability or content. */
    VALUES,
    /** The column has another default, or is generated in another way. */
    FILLING
  }

  static Effect ofTable(Kind kind, TableName table, Change change, Trail via) {
    return new Effect(kind, table, List.of(), null, null, 0, change, via);
  }

  boolean takesAName() {
    return kind == Kind.REMOVED || kind == Kind.RENAMED;
  }

  boolean bringsAName() {
    return kind == Kind.ADDED || kind == Kind.RENAMED;
  }

  /** The table and the column, for a sentence. */
  String subject() {
    return path.isEmpty() ? table.toString() : table + "." + String.join(".", path);
  }
}
