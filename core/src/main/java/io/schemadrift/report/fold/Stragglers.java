package io.schemadrift.report.fold;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.model.Column;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Finds the schemas whose table is still as it was before a change. Having no such change is not
 * enough, since a schema may have got it earlier.
 */
public final class Stragglers {
  private final Map<String, List<Table>> namesakes;
  private final Map<String, List<Table>> bySchema;
  private final Map<TableName, Table> general = new HashMap<>();

  public Stragglers(Collection<Table> tables) {
    namesakes = tables.stream().collect(Collectors.groupingBy(table -> table.name().table()));
    bySchema = tables.stream().collect(Collectors.groupingBy(table -> table.name().schema()));
  }

  /** The schemas, sorted, that lack the change which these others got. */
  public List<String> of(Change change, Set<String> changed) {
    AnySchema own = new AnySchema(change.schema());
    Optional<Table> before = change.tableBefore().map(own::table);
    return change
        .tableBefore()
        .map(Table::name)
        .or(change::table)
        .map(TableName::table)
        .map(namesakes::get)
        .orElse(List.of())
        .stream()
        .filter(table -> !changed.contains(table.name().schema()))
        .filter(table -> lags(withoutSchema(table), change, before, own))
        .filter(table -> !isStranger(table, change))
        .map(table -> table.name().schema())
        .sorted()
        .toList();
  }

  /**
   * Such as {@code auth.users} beside the tenants' {@code users}. A tenant that is far behind still
   * has mostly the same columns in this table, or mostly the same tables.
   */
  private boolean isStranger(Table other, Change change) {
    List<Table> ours = bySchema.getOrDefault(change.schema(), List.of());
    List<Table> theirs = bySchema.getOrDefault(other.name().schema(), List.of());
    String name = other.name().table();
    return change
            .tableBefore()
            .or(() -> ours.stream().filter(table -> table.name().table().equals(name)).findAny())
            .filter(model -> mostlyAbsent(other.columns(), model.columns(), Column::name))
            .isPresent()
        && mostlyAbsent(theirs, ours, table -> table.name().table());
  }

  private static <T> boolean mostlyAbsent(List<T> some, List<T> from, Function<T, String> name) {
    Set<String> known = from.stream().map(name).collect(Collectors.toSet());
    return 2 * some.stream().map(name).filter(known::contains).count() < some.size();
  }

  private Table withoutSchema(Table table) {
    return general.computeIfAbsent(table.name(), name -> new AnySchema(name.schema()).table(table));
  }

  private static boolean lags(Table other, Change change, Optional<Table> before, AnySchema own) {
    if (!change.columnPath().isEmpty()) {
      return other.knowsColumns() && columnLags(other.columns(), change, own);
    }
    return switch (change.type()) {
      case TABLE_DROPPED -> true;
      // A table that moved in from elsewhere has no counterpart in other schemas.
      case TABLE_RENAMED -> same(before, other, Table::name);
      case TABLE_KIND_CHANGED -> same(before, other, Table::kind);
      case TABLE_PARTITIONING_CHANGED -> same(before, other, Table::partitioning);
      case TABLE_OPTION_CHANGED -> same(before, other, Table::facts);
      case VIEW_DEFINITION_CHANGED ->
          same(before, other, view -> List.of(view.viewDefinition(), view.facts()));
      case COMMENT_CHANGED -> same(before, other, Table::comment);
      case CONSTRAINT_ADDED, CONSTRAINT_REMOVED ->
          change
              .constraint()
              .map(own::constraint)
              .filter(key -> other.knowsConstraints(key.kind()))
              .filter(key -> other.constraints().contains(key) == isRemoval(change))
              .isPresent();
      case INDEX_ADDED, INDEX_REMOVED ->
          change
              .index()
              .map(own::index)
              .filter(key -> other.knowsIndexes())
              .filter(key -> other.indexes().contains(key) == isRemoval(change))
              .isPresent();
      default -> false;
    };
  }

  private static boolean isRemoval(Change change) {
    return change.type() == ChangeType.CONSTRAINT_REMOVED
        || change.type() == ChangeType.INDEX_REMOVED;
  }

  private static boolean columnLags(List<Column> columns, Change change, AnySchema own) {
    List<String> path = new ArrayList<>(change.columnPath());
    Optional<Column> before = change.columnBefore().map(own::column);
    before.ifPresent(column -> path.set(path.size() - 1, column.name()));
    Column found = find(columns, path).orElse(null);
    if (found == null) {
      return change.type() == ChangeType.COLUMN_ADDED;
    }
    return switch (change.type()) {
      case COLUMN_REMOVED, COLUMN_RENAMED -> true;
      case COLUMN_TYPE_CHANGED -> same(before, found, Column::type);
      case COLUMN_NULLABILITY_CHANGED -> same(before, found, Column::nullability);
      case COLUMN_DEFAULT_CHANGED -> same(before, found, Column::defaultValue);
      case COLUMN_GENERATION_CHANGED ->
          same(before, found, column -> List.of(column.generation(), column.facts()));
      case COMMENT_CHANGED -> same(before, found, Column::comment);
      default -> false;
    };
  }

  private static Optional<Column> find(List<Column> columns, List<String> path) {
    return columns.stream()
        .filter(column -> column.name().equals(path.get(0)))
        .findAny()
        .flatMap(
            column ->
                path.size() == 1
                    ? Optional.of(column)
                    : find(column.type().members(), path.subList(1, path.size())));
  }

  private static <T> boolean same(Optional<T> before, T other, Function<T, Object> aspect) {
    return before.map(aspect).filter(aspect.apply(other)::equals).isPresent();
  }
}
