package io.schemadrift.follow.tables;

import io.schemadrift.follow.spi.Dependent;
import io.schemadrift.model.Column;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.Generation;
import io.schemadrift.model.ObjectKind;
import io.schemadrift.model.SchemaObject;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.model.sql.Mentions;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Names what depends on a column, or on any part of a table. SQL text and other tables still have
 * the names from before the plan's renames.
 */
public record Dependents(
    Snapshot snapshot, TableName storedName, Table table, @Nullable Column column) {

  public Stream<String> of(Dependent kind) {
    return switch (kind) {
      case VIEW ->
          snapshot.tables().stream()
              .filter(view -> view.viewDefinition().value().filter(this::isReadBy).isPresent())
              .map(view -> "the view " + view.name());
      case INDEX ->
          table.indexes().stream()
              .filter(index -> isIn(index.toString()))
              .map(index -> "the index " + index.name().orElse(index.toString()));
      case KEY -> constraints(Constraint.Kind.PRIMARY_KEY, Constraint.Kind.UNIQUE);
      case FOREIGN_KEY -> constraints(Constraint.Kind.FOREIGN_KEY);
      case CHECK -> constraints(Constraint.Kind.CHECK);
      case REFERENCE ->
          snapshot.tables().stream()
              .filter(other -> other.constraints().stream().anyMatch(this::refersHere))
              .map(other -> "a foreign key of " + other.name());
      case COMPUTED_COLUMN ->
          table.columns().stream()
              .filter(this::isComputedFromIt)
              .map(computed -> "the computed column " + computed.name());
      case TRIGGER ->
          snapshot.objects().stream()
              .filter(this::watchesIt)
              .map(object -> "the " + object.kind().id() + " " + object.name());
      case PARTITIONING ->
          table.partitioning().value().filter(this::isIn).map(key -> "the partition key").stream();
    };
  }

  private Stream<String> constraints(Constraint.Kind... kinds) {
    return table.constraints().stream()
        .filter(key -> List.of(kinds).contains(key.kind()))
        .filter(key -> key.expression().map(this::isIn).orElseGet(() -> isAmong(key.columns())))
        .map(key -> "the table's " + key);
  }

  private boolean isReadBy(String query) {
    return new Mentions(query).names(storedName.table()) && isIn(query);
  }

  private boolean refersHere(Constraint key) {
    return key.referencedTable().filter(storedName::equals).isPresent()
        && isAmong(key.referencedColumns());
  }

  private boolean isComputedFromIt(Column other) {
    return other
        .generation()
        .value()
        .filter(Generation::isComputed)
        .filter(generation -> generation.expression().map(this::isIn).orElse(true))
        .isPresent();
  }

  private boolean watchesIt(SchemaObject object) {
    return (object.kind() == ObjectKind.TRIGGER || object.kind() == ObjectKind.POLICY)
        && object.table().filter(storedName::equals).isPresent()
        && isIn(object.definition().value().orElse("") + " " + object.attributes().values());
  }

  private boolean isIn(String sql) {
    return column == null || names(column).anyMatch(new Mentions(sql)::names);
  }

  private boolean isAmong(List<String> names) {
    return column == null || names(column).anyMatch(names::contains);
  }

  private static Stream<String> names(Column column) {
    return Stream.concat(Stream.of(column.name()), column.formerNames().stream());
  }
}
