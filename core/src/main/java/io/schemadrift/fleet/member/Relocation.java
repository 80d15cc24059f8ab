package io.schemadrift.fleet.member;

import io.schemadrift.model.Column;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.model.TablePattern;
import io.schemadrift.model.rewrite.SchemaSwap;

/**
 * Shows a snapshot of one schema as if it lay in another's place. The differ then finds equal texts
 * equal at once, and finds it out when a tenant reads the reference's tables in place of its own.
 */
final class Relocation extends SchemaSwap {

  /** Every table, but no object that no table uses. */
  private static final Scope EACH_TABLE = Scope.include("?*");

  private final Snapshot source;
  private final Snapshot place;
  private final boolean singleTables;

  /** With {@code singleTables}, the one table takes the other's name too. */
  Relocation(Snapshot source, Snapshot place, boolean singleTables) {
    super(source, place);
    this.source = source;
    this.place = place;
    this.singleTables = singleTables;
  }

  Snapshot snapshot() {
    return Snapshot.builder()
        .engine(source.engine().orElse(null))
        .scope(scope())
        .schema(place.schemas().get(0))
        .tables(source.tables().stream().map(this::table).toList())
        .objects(source.objectKinds(), source.objects().stream().map(this::object).toList())
        .build();
  }

  /** What the source's scope hides is unknown in its new place too, and so is not extra there. */
  private Scope scope() {
    String schema = source.schemas().get(0);
    Scope scope = source.scope().containsWholeSchema(schema) ? Scope.all() : EACH_TABLE;
    return scope.exclude(
        place.tables().stream()
            .map(Table::name)
            .filter(
                table ->
                    !singleTables && !source.scope().contains(TableName.of(schema, table.table())))
            .map(table -> TablePattern.exactly(table).toString())
            .toArray(String[]::new));
  }

  /**
   * This runs for each column of each member. Most name no schema and need no copy. All keep their
   * ids, which are usually the member's too, since the differ skips columns that are equal.
   */
  @Override
  public Column column(Column column) {
    DataType type = column.type();
    boolean mayNameASchema =
        !type.members().isEmpty()
            || type.base().isPresent()
            || type.spelling().contains(".")
            || type.collation().value().orElse("").contains(".")
            || column.defaultValue().value().orElse("").contains(".")
            || column.generation().value().isPresent();
    return mayNameASchema
        ? super.column(column).toBuilder().identity(column.identity().orElse(null)).build()
        : column;
  }

  @Override
  protected TableName name(TableName name) {
    return singleTables && name.equals(source.tables().get(0).name())
        ? place.tables().get(0).name()
        : super.name(name);
  }
}
