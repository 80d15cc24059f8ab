package io.schemadrift.consumers.spi;

import io.schemadrift.model.TableName;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A column of a table, or a field that is nested in one. */
public final class ColumnRef implements Serializable {
  private static final long serialVersionUID = 1;

  private final TableName table;
  private final List<String> path;
  private final int hash;

  private ColumnRef(TableName table, List<String> path) {
    this.table = table;
    this.path = List.copyOf(path);
    hash = 31 * table.hashCode() + path.hashCode();
    if (path.isEmpty()) {
      throw new IllegalArgumentException("A column of " + table + " needs a name");
    }
  }

  /** The column or field with this path, spelled as a change's column path is. */
  public static ColumnRef of(TableName table, List<String> path) {
    return new ColumnRef(table, path);
  }

  /** Its table. */
  public TableName table() {
    return table;
  }

  /** The column, then each nested field. */
  public List<String> path() {
    return path;
  }

  /** The last step of its path. */
  public String name() {
    return path.get(path.size() - 1);
  }

  /** What is nested one level down, under this name. */
  public ColumnRef member(String name) {
    return new ColumnRef(table, Stream.concat(path.stream(), Stream.of(name)).toList());
  }

  /** Whether the other is this one, or is nested in it. */
  public boolean holds(ColumnRef other) {
    if (other.path.size() <= path.size()) {
      return equals(other);
    }
    return other.path.subList(0, path.size()).equals(path) && other.table.equals(table);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ColumnRef that
        && hash == that.hash
        && path.equals(that.path)
        && table.equals(that.table);
  }

  @Override
  public int hashCode() {
    return hash;
  }

  @Override
  public String toString() {
    return table + "." + String.join(".", path);
  }
}
