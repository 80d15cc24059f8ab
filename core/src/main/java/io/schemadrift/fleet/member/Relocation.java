package io.schemadrift.fleet.member;

import io.schemadrift.model.Column;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Fact;
import io.schemadrift.model.Generation;
import io.schemadrift.model.Index;
import io.schemadrift.model.ObjectAttribute;
import io.schemadrift.model.Observed;
import io.schemadrift.model.SchemaObject;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.model.TablePattern;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Shows a snapshot of one schema as if it lay in another's place. The differ then finds equal texts
 * equal at once, and finds it out when a tenant reads the reference's tables in place of its own.
 */
final class Relocation {
  private static final Set<String> SQL_LANGUAGES = Set.of("sql", "plpgsql");

  /** Every table, but no object that no table uses. */
  private static final Scope EACH_TABLE = Scope.include("?*");

  private final Snapshot source;
  private final Snapshot place;
  private final boolean singleTables;
  private final SchemaSwap swap;

  /** With {@code singleTables}, the one table takes the other's name too. */
  Relocation(Snapshot source, Snapshot place, boolean singleTables) {
    this.source = source;
    this.place = place;
    this.singleTables = singleTables;
    swap = new SchemaSwap(source, place);
  }

  Snapshot snapshot() {
    return Snapshot.builder()
        .engine(source.engine().orElse(null))
        .scope(scope())
        .schema(place.schemas().get(0))
        .tables(each(source.tables(), this::table))
        .objects(source.objectKinds(), each(source.objects(), this::object))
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

  private TableName name(TableName name) {
    return singleTables && name.equals(source.tables().get(0).name())
        ? place.tables().get(0).name()
        : TableName.of(swap.schema(name.schema()), name.table());
  }

  private Table table(Table table) {
    Table.Builder moved =
        table.toBuilder()
            .name(name(table.name()))
            .viewDefinition(sql(table.viewDefinition()))
            .partitioning(sql(table.partitioning()));
    if (table.knowsColumns()) {
      moved.columns(each(table.columns(), this::column));
    }
    if (table.knowsIndexes()) {
      moved.indexes(each(table.indexes(), this::index));
    }
    if (!table.constraints().isEmpty()) {
      moved.constraints(each(table.constraints(), this::constraint));
      Arrays.stream(Constraint.Kind.values())
          .filter(kind -> !table.knowsConstraints(kind))
          .forEach(moved::unknownConstraints);
    }
    Optional.ofNullable(table.facts().get(Fact.PARENTS))
        .ifPresent(parents -> moved.fact(Fact.PARENTS, swap.sql(parents)));
    return moved.build();
  }

  private Column column(Column column) {
    Column.Builder moved =
        column.toBuilder().type(type(column.type())).defaultValue(sql(column.defaultValue()));
    column
        .generation()
        .value()
        .flatMap(how -> how.expression().map(sql -> Generation.of(how.kind(), swap.sql(sql))))
        .ifPresent(moved::generation);
    return moved.build();
  }

  private DataType type(DataType type) {
    String spelling = swap.type(type.spelling());
    if (type.base().isPresent()) {
      return DataType.domain(spelling, type(type.base().get()), each(type.checks(), swap::sql));
    }
    Observed<String> collation = map(type.collation(), swap::type);
    if (spelling.equals(type.spelling())
        && collation.equals(type.collation())
        && type.members().isEmpty()) {
      return type;
    }
    DataType.Builder moved =
        spelling.equals(type.spelling()) ? type.toBuilder() : respelled(type, spelling);
    return moved.collation(collation).replaceMembers(this::column).build();
  }

  private static DataType.Builder respelled(DataType type, String spelling) {
    DataType.Builder copy =
        DataType.builder(spelling, type.kind())
            .fixedLength(type.isFixedLength())
            .unsigned(type.isUnsigned())
            .timeZone(type.hasTimeZone());
    type.length().ifPresent(copy::length);
    type.precision().ifPresent(copy::precision);
    type.scale().ifPresent(copy::scale);
    type.facts().forEach(copy::fact);
    if (!type.labels().isEmpty()) {
      copy.labels(type.labels());
    }
    if (type.members().isEmpty()) {
      return copy;
    }
    return switch (type.kind()) {
      case ARRAY -> copy.element(type.members().get(0));
      case MAP -> copy.entries(type.members().get(0), type.members().get(1));
      default -> copy.fields(type.members());
    };
  }

  private Constraint constraint(Constraint constraint) {
    Constraint.Builder moved =
        Constraint.builder(constraint.kind())
            .name(constraint.name().orElse(null))
            .columns(constraint.columns());
    constraint
        .referencedTable()
        .ifPresent(target -> moved.references(name(target), constraint.referencedColumns()));
    constraint.onDelete().ifPresent(moved::onDelete);
    constraint.onUpdate().ifPresent(moved::onUpdate);
    constraint.expression().map(swap::sql).ifPresent(moved::expression);
    constraint.options().forEach(option -> moved.option(swap.sql(option)));
    constraint.facts().forEach(moved::fact);
    return moved.build();
  }

  private Index index(Index index) {
    Index.Builder moved =
        Index.builder()
            .name(index.name().orElse(null))
            .unique(index.isUnique())
            .includedColumns(index.includedColumns())
            .method(index.method().orElse(null))
            .predicate(index.predicate().map(swap::sql).orElse(null));
    for (Index.Key key : index.keys()) {
      moved.key(
          (key.isExpression() ? Index.Key.expression(swap.sql(key.text())) : key)
              .descending(key.isDescending())
              .options(key.options().map(swap::sql).orElse(null)));
    }
    index.options().forEach(option -> moved.option(swap.sql(option)));
    index.facts().forEach(moved::fact);
    return moved.build();
  }

  private SchemaObject object(SchemaObject object) {
    SchemaObject.Builder moved =
        object.toBuilder()
            .schema(swap.schema(object.schema()))
            .signature(object.signature().map(swap::type).orElse(null))
            .usedBy(each(object.usedBy(), this::name));
    if (SQL_LANGUAGES.contains(object.value(ObjectAttribute.LANGUAGE).orElse("sql"))) {
      moved.definition(map(object.definition(), swap::body));
    }
    object
        .attributes()
        .forEach((attribute, values) -> moved.attribute(attribute, values(attribute, values)));
    return moved.build();
  }

  private List<String> values(ObjectAttribute attribute, List<String> values) {
    return switch (attribute) {
      case LABELS, PARAMETER_NAMES, ROLES, OWNER, VERSION -> values;
      case DATA_TYPE, RESULT, FIELDS -> each(values, swap::type);
      default -> each(values, swap::sql);
    };
  }

  private Observed<String> sql(Observed<String> text) {
    return map(text, swap::sql);
  }

  private static Observed<String> map(Observed<String> text, UnaryOperator<String> change) {
    return text.value().map(change).map(Observed::of).orElse(text);
  }

  private static <T> List<T> each(List<T> items, UnaryOperator<T> change) {
    List<T> changed = new ArrayList<>(items);
    changed.replaceAll(change);
    return changed;
  }
}
