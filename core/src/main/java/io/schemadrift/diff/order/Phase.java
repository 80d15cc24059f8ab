package io.schemadrift.diff.order;

import io.schemadrift.diff.Change;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.Table;
import java.util.Optional;

/** The order of changes that do not wait for each other. It also covers uses that no diff shows. */
enum Phase {
  ADD_SCHEMA,
  ADD_EXTENSION,
  DROP_ATTACHMENT,
  DROP_VIEW,
  DROP_FOREIGN_KEY,
  DROP_KEY,
  DROP_TABLE,
  RENAME,
  DEFINE_OBJECT,
  RENAME_COLUMN,
  /** Before the drops, since most engines refuse to drop a table's last column. */
  PLACE_COLUMN,
  DROP_COLUMN,
  ALTER_COLUMN,
  ADD_TABLE,
  ADD_KEY,
  ADD_FOREIGN_KEY,
  DEFINE_VIEW,
  ATTACH,
  DROP_OBJECT,
  DROP_EXTENSION,
  DROP_SCHEMA;

  static Phase of(Change change) {
    return switch (change.type()) {
      case SCHEMA_ADDED -> ADD_SCHEMA;
      case SCHEMA_DROPPED -> DROP_SCHEMA;
      case TABLE_DROPPED -> isView(change.tableBefore()) ? DROP_VIEW : DROP_TABLE;
      case TABLE_CREATED, TABLE_KIND_CHANGED ->
          isView(change.tableAfter()) ? DEFINE_VIEW : ADD_TABLE;
      case VIEW_DEFINITION_CHANGED -> DEFINE_VIEW;
      case TABLE_RENAMED, TABLE_RECREATED, OBJECT_RENAMED, CONSTRAINT_RENAMED, INDEX_RENAMED ->
          RENAME;
      case COLUMN_RENAMED -> RENAME_COLUMN;
      case COLUMN_ADDED, COLUMN_RECREATED, COLUMN_MOVED -> PLACE_COLUMN;
      case COLUMN_REMOVED -> DROP_COLUMN;
      case COLUMN_TYPE_CHANGED,
          COLUMN_NULLABILITY_CHANGED,
          COLUMN_DEFAULT_CHANGED,
          COLUMN_GENERATION_CHANGED ->
          ALTER_COLUMN;
      case CONSTRAINT_REMOVED, INDEX_REMOVED -> isForeignKey(change) ? DROP_FOREIGN_KEY : DROP_KEY;
      case CONSTRAINT_ADDED, INDEX_ADDED -> isForeignKey(change) ? ADD_FOREIGN_KEY : ADD_KEY;
      case OBJECT_CREATED, OBJECT_CHANGED -> ofObject(change, ADD_EXTENSION, DEFINE_OBJECT, ATTACH);
      case OBJECT_DROPPED -> ofObject(change, DROP_EXTENSION, DROP_OBJECT, DROP_ATTACHMENT);
      case COMMENT_CHANGED, TABLE_OPTION_CHANGED, TABLE_PARTITIONING_CHANGED, VIEW_BROKEN -> ATTACH;
    };
  }

  /** Tables use some objects. Others are attached to tables, and nothing uses them. */
  private static Phase ofObject(Change change, Phase extension, Phase used, Phase attached) {
    return switch (change.object().orElseThrow().kind()) {
      case EXTENSION -> extension;
      case SEQUENCE, TYPE, FUNCTION, PROCEDURE -> used;
      case TRIGGER, POLICY, PUBLICATION, GRANT -> attached;
    };
  }

  private static boolean isView(Optional<Table> table) {
    return table.filter(known -> known.kind().isView()).isPresent();
  }

  private static boolean isForeignKey(Change change) {
    return change.constraint().flatMap(Constraint::referencedTable).isPresent();
  }
}
