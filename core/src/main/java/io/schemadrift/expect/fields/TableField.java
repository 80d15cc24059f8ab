package io.schemadrift.expect.fields;

import io.schemadrift.model.Column;
import io.schemadrift.model.Table;
import io.schemadrift.model.names.Names;
import io.schemadrift.model.sql.Quotes;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A column or nested field where it stands in a table. Two are equal only if they are one. */
public final class TableField {
  private final Column column;
  private final @Nullable TableField parent;
  private final String path;
  private final int position;

  private TableField(Column column, @Nullable TableField parent, int position) {
    this.column = column;
    this.parent = parent;
    this.position = position;
    path = parent == null ? column.name() : parent.path + "." + column.name();
  }

  /** The table's columns in order, each followed by what is nested in it. */
  public static List<TableField> allOf(Table table) {
    List<TableField> all = new ArrayList<>();
    add(table.columns(), null, all);
    return all;
  }

  private static void add(List<Column> columns, @Nullable TableField parent, List<TableField> all) {
    for (Column column : columns) {
      TableField field = new TableField(column, parent, all.size());
      all.add(field);
      add(column.type().members(), field, all);
    }
  }

  /** Whether one dotted path lies below another, in any letter case. */
  public static boolean isBelow(String path, String ancestor) {
    return Names.fold(path).startsWith(Names.fold(ancestor) + ".");
  }

  /** Whether a dotted path lies below one of these, which are {@linkplain Names#fold folded}. */
  public static boolean isBelowAny(String path, Set<String> ancestors) {
    String folded = Names.fold(path);
    for (int dot = folded.indexOf('.'); dot != -1; dot = folded.indexOf('.', dot + 1)) {
      if (ancestors.contains(folded.substring(0, dot))) {
        return true;
      }
    }
    return false;
  }

  Column column() {
    return column;
  }

  @Nullable TableField parent() {
    return parent;
  }

  /** The names from the column down, joined by dots. */
  public String path() {
    return path;
  }

  /** The path with each name in quotes, which no other field shares. */
  String quotedPath() {
    String name = Quotes.name(column.name());
    return parent == null ? name : parent.quotedPath() + "." + name;
  }

  int position() {
    return position;
  }

  int depth() {
    return parent == null ? 0 : parent.depth() + 1;
  }

  /** False for an array's element and a map's key and value, which nobody chose to add. */
  boolean isNamed() {
    return parent == null || !parent.column.type().fields().isEmpty();
  }
}
