package io.schemadrift.expect.golden;

import io.schemadrift.model.Column;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Fact;
import io.schemadrift.model.Generation;
import io.schemadrift.model.Index;
import io.schemadrift.model.Observed;
import io.schemadrift.model.SchemaObject;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.model.names.Names;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Reduces a snapshot to what the same DDL gives on every run and machine. Snapshots, tables and
 * columns are built anew, so that an aspect gets into a golden file only if it is listed here.
 */
final class GoldenForm {
  private static final Set<String> MIGRATION_TABLES =
      Set.of(
          "flyway_schema_history",
          "databasechangelog",
          "databasechangeloglock",
          "databasechangeloghistory");

  /** The engine names a serial column's sequence. Having a default at all must still count. */
  private static final String SERIAL_DEFAULT = "nextval('serial')";

  /** The schema that bears the database's name, on an engine without schemas. */
  private final Optional<String> databaseSchema;

  private final StableSql sql;

  private GoldenForm(Optional<String> databaseSchema) {
    this.databaseSchema = databaseSchema;
    sql = new StableSql(databaseSchema);
  }

  static Snapshot of(Snapshot snapshot) {
    GoldenForm form = new GoldenForm(databaseSchema(snapshot));
    // It has no scope, so a table that only one side's scope covers is a mismatch too.
    Snapshot.Builder golden =
        Snapshot.builder()
            .engine(snapshot.engine().orElse(null))
            .schemaless(snapshot.isSchemaless());
    snapshot.schemas().forEach(schema -> golden.schema(form.schema(schema)));
    snapshot.tables().stream()
        .filter(table -> !isOfMigrations(table.name()))
        .forEach(table -> golden.table(form.table(table)));
    List<SchemaObject> objects =
        snapshot.objects().stream()
            .filter(object -> object.table().filter(GoldenForm::isOfMigrations).isEmpty())
            .filter(
                object ->
                    !object.usedBy().isEmpty()
                        || object.table().isPresent()
                        || snapshot.scope().containsWholeSchema(object.schema()))
            .map(form::object)
            .toList();
    return golden.objects(snapshot.objectKinds(), objects).build();
  }

  private static boolean isOfMigrations(TableName table) {
    return MIGRATION_TABLES.contains(Names.fold(table.table()));
  }

  private static Optional<String> databaseSchema(Snapshot snapshot) {
    List<String> schemas = snapshot.schemas();
    if (!snapshot.isSchemaless() || schemas.contains(StableSql.DATABASE)) {
      return Optional.empty();
    }
    return schemas.size() == 1 ? Optional.of(schemas.get(0)) : snapshot.database();
  }

  private String schema(String name) {
    return databaseSchema.filter(name::equals).isPresent() ? StableSql.DATABASE : name;
  }

  private TableName name(TableName name) {
    return TableName.of(schema(name.schema()), name.table());
  }

  private Table table(Table table) {
    Table.Builder golden =
        Table.builder(name(table.name()))
            .kind(table.kind())
            .engine(table.engine().orElse(null))
            .columnOrder(table.columnOrder())
            .comment(map(table.comment(), StableSql::withLineFeeds))
            .viewDefinition(map(table.viewDefinition(), sql::of))
            .partitioning(map(table.partitioning(), sql::of))
            .constraints(table.constraints().stream().map(this::constraint).toList());
    Arrays.stream(Constraint.Kind.values())
        .filter(kind -> !table.knowsConstraints(kind))
        .forEach(golden::unknownConstraints);
    Arrays.stream(Fact.values()).filter(table::knows).forEach(golden::knows);
    // An error's text differs between versions and databases.
    table
        .facts()
        .forEach(
            (fact, value) ->
                golden.fact(fact, fact == Fact.VIEW_ERROR ? "queries of it fail" : value));
    if (table.knowsColumns()) {
      golden.columns(table.columns().stream().map(this::column).toList());
    }
    if (table.knowsIndexes()) {
      golden.indexes(table.indexes().stream().map(this::index).toList());
    }
    return golden.build();
  }

  private SchemaObject object(SchemaObject object) {
    return object.toBuilder()
        .schema(schema(object.schema()))
        .identity(null)
        .usedBy(List.of())
        .definition(map(object.definition(), sql::of))
        .comment(map(object.comment(), StableSql::withLineFeeds))
        .build();
  }

  private Column column(Column column) {
    Optional<Generation> generation = column.generation().value();
    boolean serial = generation.filter(how -> how.kind() == Generation.Kind.SERIAL).isPresent();
    Column.Builder golden =
        Column.builder(column.name(), type(column.type()))
            .nullability(column.nullability())
            .defaultValue(map(column.defaultValue(), serial ? text -> SERIAL_DEFAULT : sql::of))
            .generation(column.generation())
            .comment(map(column.comment(), StableSql::withLineFeeds));
    generation
        .flatMap(how -> how.expression().map(text -> Generation.of(how.kind(), sql.of(text))))
        .ifPresent(golden::generation);
    column.facts().forEach(golden::fact);
    return golden.build();
  }

  private DataType type(DataType type) {
    return type.toBuilder().replaceMembers(this::column).identity(null).build();
  }

  private Constraint constraint(Constraint constraint) {
    Constraint.Builder golden = constraint.toBuilder().name(null);
    constraint.expression().map(sql::of).ifPresent(golden::expression);
    constraint
        .referencedTable()
        .ifPresent(table -> golden.references(name(table), constraint.referencedColumns()));
    return golden.build();
  }

  private Index index(Index index) {
    return index.toBuilder()
        .name(null)
        .predicate(index.predicate().map(sql::of).orElse(null))
        .build();
  }

  private static Observed<String> map(Observed<String> text, UnaryOperator<String> change) {
    return text.value().map(change).map(Observed::of).orElse(text);
  }
}
