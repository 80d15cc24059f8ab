package io.schemadrift.model.rewrite;

import io.schemadrift.model.Column;
import io.schemadrift.model.Fact;
import io.schemadrift.model.Generation;
import io.schemadrift.model.SchemaObject;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.model.TablePattern;
import io.schemadrift.model.names.MigrationTables;
import io.schemadrift.model.sql.Quotes;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Reduces a snapshot to what the same DDL gives on every run and machine. Both sides of a
 * comparison get this form, so it can leave out more than a portable snapshot does.
 */
public final class GoldenForm extends PortableForm {
  /** The engine names a serial column's sequence. Having a default at all must still count. */
  private static final String SERIAL_DEFAULT = "nextval('serial')";

  /** As H2 writes them in a literal. */
  private static final String ESCAPED_LF = "\\000a";

  private static final String ESCAPED_CRLF = "\\000d" + ESCAPED_LF;

  private final boolean forFile;

  /** A form that is not for a file keeps what reports quote: names, and a broken view's error. */
  GoldenForm(Optional<String> database, boolean forFile) {
    super(database.filter(name -> forFile), new StableSql(database)::of);
    this.forFile = forFile;
  }

  /** What a golden file holds of the snapshot. */
  public static Snapshot reduce(Snapshot snapshot) {
    Optional<String> database = databaseSchema(snapshot);
    GoldenForm form = new GoldenForm(database, true);
    Scope scope = database.map(name -> moved(snapshot.scope(), name)).orElse(snapshot.scope());
    Snapshot.Builder golden = form.frame(snapshot).scope(scope);
    snapshot.systemSchemas().forEach(schema -> golden.systemSchema(form.schema(schema)));
    return form.fill(golden, snapshot);
  }

  /** One side of a comparison with a golden file, without what that file cannot hold. */
  public static Snapshot comparable(Snapshot side, Snapshot other) {
    // A fleet moves a golden file to the other's schema, and so puts that name back in its SQL.
    Optional<String> database = side.isSchemaless() ? databaseSchema(side) : databaseSchema(other);
    return new GoldenForm(database, false).fill(side.toBuilder(), side);
  }

  /** The same for a single table. */
  public static Table comparable(Table table) {
    return new GoldenForm(Optional.empty(), false).table(table);
  }

  private Snapshot fill(Snapshot.Builder frame, Snapshot snapshot) {
    List<Table> tables =
        snapshot.tables().stream()
            .filter(table -> !MigrationTables.isLeftOutOfGolden(table.name()))
            .map(this::table)
            .toList();
    List<SchemaObject> objects =
        snapshot.objects().stream()
            .filter(object -> object.table().filter(MigrationTables::isLeftOutOfGolden).isEmpty())
            .filter(object -> !object.usedBy().isEmpty() || standsAlone(object, snapshot))
            .map(object -> object(withNeededUsers(object, snapshot)))
            .toList();
    return frame.tables(tables).objects(snapshot.objectKinds(), objects).build();
  }

  private static boolean standsAlone(SchemaObject object, Snapshot snapshot) {
    return object.table().isPresent() || snapshot.scope().containsWholeSchema(object.schema());
  }

  /** A file names an object's users only where they are what brings it into the scope. */
  private SchemaObject withNeededUsers(SchemaObject object, Snapshot snapshot) {
    List<TableName> users =
        forFile && standsAlone(object, snapshot)
            ? List.of()
            : object.usedBy().stream()
                .filter(user -> !MigrationTables.isLeftOutOfGolden(user))
                .toList();
    return object.toBuilder().usedBy(users).build();
  }

  /** The scope that covers the same tables once the database's schema has the fixed name. */
  private static Scope moved(Scope scope, String database) {
    String[] includes = moved(scope.includes(), database);
    Scope own =
        (includes.length == 0 ? Scope.all() : Scope.include(includes))
            .exclude(moved(scope.excludes(), database));
    return scope.within().map(outer -> own.intersect(moved(outer, database))).orElse(own);
  }

  private static String[] moved(List<TablePattern> patterns, String database) {
    return patterns.stream().flatMap(one -> moved(one, database)).toArray(String[]::new);
  }

  private static Stream<String> moved(TablePattern pattern, String database) {
    Scope alone = Scope.include(pattern.toString());
    if (!alone.containsSchema(database) || alone.containsSchema(StableSql.DATABASE)) {
      return Stream.of(pattern.toString());
    }
    String table =
        pattern.exactName().map(name -> Quotes.name(name.table())).orElse(pattern.tableGlob());
    String fixed = StableSql.DATABASE + "." + table;
    return alone.namesSchema(database) ? Stream.of(fixed) : Stream.of(fixed, pattern.toString());
  }

  @Override
  public Table table(Table table) {
    Table.Builder golden = super.table(table).toBuilder();
    for (Table.Trait trait : Table.Trait.values()) {
      golden.trait(trait, forFile && trait == Table.Trait.GOLDEN);
    }
    String error = table.facts().get(Fact.VIEW_ERROR);
    return (forFile || error == null ? golden : golden.fact(Fact.VIEW_ERROR, error)).build();
  }

  @Override
  public Column column(Column column) {
    Column.Builder golden = super.column(column).toBuilder().formerNames(List.of());
    if (column.generation().value().filter(g -> g.kind() == Generation.Kind.SERIAL).isPresent()) {
      golden.defaultValue(map(column.defaultValue(), text -> SERIAL_DEFAULT));
    }
    return golden.build();
  }

  /** A migration that git checked out with CRLF leaves it in comments and literals. */
  @Override
  protected String comment(String text) {
    return text.replace("\r\n", "\n");
  }

  @Override
  protected String sql(String text) {
    return super.sql(comment(text).replace(ESCAPED_CRLF, ESCAPED_LF));
  }

  @Override
  protected boolean keepsKeyName(String name) {
    return !forFile;
  }
}
