package io.schemadrift.diff;

import io.schemadrift.model.names.Names;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The kinds of change. Later releases may add more, so give a switch over them a default. */
public enum ChangeType {
  /** A schema appeared. Its tables are reported too. */
  SCHEMA_ADDED,
  /** A schema is gone. Its tables are reported too. */
  SCHEMA_DROPPED,
  /** A table or view appeared. Its parts are not reported. */
  TABLE_CREATED,
  /** A table or view is gone. Its parts are not reported. */
  TABLE_DROPPED,
  /** A table or view has another name or schema. */
  TABLE_RENAMED,
  /** Another table has taken this one's name. */
  TABLE_RECREATED,
  /** A table became a view, or the like. Nothing else is reported for it. */
  TABLE_KIND_CHANGED,
  /** A table's partition key changed. */
  TABLE_PARTITIONING_CHANGED,
  /** A view's query changed. */
  VIEW_DEFINITION_CHANGED,
  /** A column or nested field appeared. */
  COLUMN_ADDED,
  /** A column or nested field is gone. */
  COLUMN_REMOVED,
  /** A column or nested field has another name. */
  COLUMN_RENAMED,
  /** Another column has taken this one's name, and the old data is gone. */
  COLUMN_RECREATED,
  /** A column has another type. */
  COLUMN_TYPE_CHANGED,
  /** A column became nullable or required. */
  COLUMN_NULLABILITY_CHANGED,
  /** A column's default was set, changed or dropped. */
  COLUMN_DEFAULT_CHANGED,
  /** The way that the engine generates a column's values changed. */
  COLUMN_GENERATION_CHANGED,
  /** A column has another place among the others. */
  COLUMN_MOVED,
  /** A constraint appeared. */
  CONSTRAINT_ADDED,
  /** A constraint is gone. */
  CONSTRAINT_REMOVED,
  /** An index appeared. */
  INDEX_ADDED,
  /** An index is gone. */
  INDEX_REMOVED,
  /** The comment of a table, a column, a constraint or an index changed. */
  COMMENT_CHANGED,
  /** A fact about a table that decides what statements do changed, such as its parents. */
  TABLE_OPTION_CHANGED,
  /** A view answered, and no longer does. */
  VIEW_BROKEN,
  /** A sequence, a routine, a trigger or another object appeared. */
  OBJECT_CREATED,
  /** An object is gone. */
  OBJECT_DROPPED,
  /** An object has another name or schema. */
  OBJECT_RENAMED,
  /** An object has another signature, definition, attribute or comment. */
  OBJECT_CHANGED,
  /** A constraint has another name. It is reported only by a differ that compares names. */
  CONSTRAINT_RENAMED,
  /** An index has another name. It is reported only by a differ that compares names. */
  INDEX_RENAMED;

  private static final Map<String, ChangeType> SYNONYMS =
      Map.of(
          "table_added", TABLE_CREATED,
          "column_dropped", COLUMN_REMOVED,
          "column_type_altered", COLUMN_TYPE_CHANGED);

  /** Whether a change of this type is about an {@linkplain Change#object object}. */
  public boolean isOfObject() {
    return name().startsWith("OBJECT_");
  }

  /** The name in files and reports, such as {@code column_added}. */
  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }

  /**
   * Reads an {@link #id} in any letter case. {@code table_added}, {@code column_dropped} and {@code
   * column_type_altered} are accepted too.
   *
   * @throws IllegalArgumentException with the nearest valid word, if there is no such type
   */
  public static ChangeType parse(String text) {
    String id = text.strip().toLowerCase(Locale.ROOT);
    for (ChangeType type : values()) {
      if (type.id().equals(id) || type == SYNONYMS.get(id)) {
        return type;
      }
    }
    List<String> ids = Arrays.stream(values()).map(ChangeType::id).toList();
    throw new IllegalArgumentException(
        "Unknown change type '" + text + "'. Did you mean " + Names.nearest(id, ids).get(0) + "?");
  }
}
