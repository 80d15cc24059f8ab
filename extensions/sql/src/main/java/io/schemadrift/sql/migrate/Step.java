package io.schemadrift.sql.migrate;

import java.util.List;
import java.util.Map;

/** What a statement does to the names of tables and columns. */
sealed interface Step {
  /** The table that it changes. */
  Name table();

  default List<Name> tables() {
    return List.of(table());
  }

  /** Whether a table or column can have another name afterwards. */
  default boolean renames() {
    return false;
  }

  /** Its columns are empty if the statement does not list them. */
  record Create(Name table, List<String> columns) implements Step {}

  record Drop(Name table) implements Step {}

  record Move(Name table, Name to) implements Step {
    @Override
    public List<Name> tables() {
      return List.of(table, to);
    }

    @Override
    public boolean renames() {
      return true;
    }
  }

  /** A column is a path of keys, since it may be a nested field. */
  record AddColumn(Name table, List<String> column) implements Step {}

  record DropColumn(Name table, List<String> column) implements Step {}

  /** The column is put {@code FIRST}, or {@code AFTER} another. */
  record PlaceColumn(Name table, List<String> column) implements Step {}

  /** The renames of one statement happen at once, so two of them can swap names. */
  record RenameColumns(Name table, Map<List<String>, String> newNames) implements Step {
    @Override
    public boolean renames() {
      return true;
    }
  }

  /**
   * A step in its script.
   *
   * @param optional it stands under a condition, such as {@code IF EXISTS}, and may do nothing
   * @param script the script's place in the order
   */
  record Scripted(Step step, boolean optional, int script) {}
}
