package io.schemadrift.jdbc.follow;

import io.schemadrift.jdbc.types.EdgeValues.ColumnType;
import java.util.List;

/** A column of the source, which stays the same object through renames and after it is dropped. */
final class SourceColumn {
  String name;

  /** The name that the target has for it, or null until the target has it. */
  String followedName;

  /** Types that each hold all values of the one before. */
  List<ColumnType> ladder;

  int rung;
  boolean notNull;
  String defaultValue;

  SourceColumn(String name, List<ColumnType> ladder, int rung) {
    this.name = name;
    this.ladder = ladder;
    this.rung = rung;
  }

  ColumnType type() {
    return ladder.get(rung);
  }

  String definition(Engine engine) {
    // MySQL's timestamps are listed as nullable.
    String type = notNull ? type().sql().replace(" NULL", "") + " NOT NULL" : type().sql();
    return engine.name(name)
        + " "
        + type
        + (defaultValue == null ? "" : " DEFAULT " + defaultValue);
  }

  @Override
  public String toString() {
    return name;
  }
}
