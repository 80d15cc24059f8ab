package io.schemadrift.diff;

import io.schemadrift.model.TableName;
import io.schemadrift.model.TablePattern;
import io.schemadrift.model.names.Glob;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Picks changes out of a diff, for a waiver or an impact override.
 *
 * <pre>{@code
 * ChangeSelector.of(ChangeType.COLUMN_REMOVED).inTables("public.orders").onColumns("legacy_*")
 * }</pre>
 */
public final class ChangeSelector implements Predicate<Change> {
  private final Set<ChangeType> types;
  private final @Nullable TablePattern tables;
  private final @Nullable Glob columns;

  private ChangeSelector(
      Set<ChangeType> types, @Nullable TablePattern tables, @Nullable Glob columns) {
    this.types = types;
    this.tables = tables;
    this.columns = columns;
  }

  /** Every change. */
  public static ChangeSelector any() {
    return new ChangeSelector(Set.of(), null, null);
  }

  /** The changes of these types. */
  public static ChangeSelector of(ChangeType type, ChangeType... more) {
    return new ChangeSelector(EnumSet.of(type, more), null, null);
  }

  /**
   * Only changes in the tables that match a {@link TablePattern}. A table's rename matches by
   * either name, and a schema's change matches {@code schema.*}. An object that no table owns
   * matches by its own name.
   */
  public ChangeSelector inTables(String pattern) {
    return new ChangeSelector(types, TablePattern.parse(pattern), columns);
  }

  /**
   * Only changes of the columns whose dotted path matches a glob, and of the fields nested in them.
   * A column's rename matches by either name.
   */
  public ChangeSelector onColumns(String glob) {
    return new ChangeSelector(types, tables, Glob.of(glob));
  }

  /** Whether the change is selected. */
  @Override
  public boolean test(Change change) {
    return (types.isEmpty() || types.contains(change.type()))
        && (coversTable(change.table().orElse(TableName.of(change.schema(), "")))
            || change
                .object()
                .filter(
                    one ->
                        one.table().isEmpty()
                            && coversTable(TableName.of(change.schema(), one.name())))
                .isPresent()
            || change.tableBefore().filter(table -> coversTable(table.name())).isPresent())
        && (columns == null || paths(change).stream().anyMatch(columns::matches));
  }

  boolean coversTable(TableName name) {
    return tables == null || tables.matches(name);
  }

  private static List<String> paths(Change change) {
    List<String> paths = new ArrayList<>();
    String parent = "";
    String prefix = "";
    for (String name : change.columnPath()) {
      parent = prefix;
      paths.add(prefix + name);
      prefix = prefix + name + ".";
    }
    if (change.columnBefore().isPresent()) {
      paths.add(parent + change.columnBefore().get().name());
    }
    return paths;
  }

  @Override
  public String toString() {
    return (types.isEmpty()
            ? "any change"
            : types.stream().map(ChangeType::id).collect(Collectors.joining(" or ")))
        + (tables == null ? "" : " in " + tables)
        + (columns == null ? "" : " on " + columns.text());
  }
}
