package io.schemadrift.expect.golden;

import io.schemadrift.model.Column;
import io.schemadrift.model.Generation;
import io.schemadrift.model.SchemaObject;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.rewrite.PortableForm;
import io.schemadrift.model.rewrite.StableSql;
import java.util.List;

/**
 * Reduces a snapshot to what the same DDL gives on every run and machine. Both sides of a test get
 * this form, so it can leave out more than a portable snapshot does.
 */
final class GoldenForm extends PortableForm {
  /** The engine names a serial column's sequence. Having a default at all must still count. */
  private static final String SERIAL_DEFAULT = "nextval('serial')";

  /** As H2 writes them in a literal. */
  private static final String ESCAPED_LF = "\\000a";

  private static final String ESCAPED_CRLF = "\\000d" + ESCAPED_LF;

  GoldenForm(Snapshot snapshot) {
    super(databaseSchema(snapshot), new StableSql(databaseSchema(snapshot))::of);
  }

  static Snapshot reduce(Snapshot snapshot) {
    GoldenForm form = new GoldenForm(snapshot);
    // It has no scope, so a table that only one side's scope covers is a mismatch too.
    Snapshot.Builder golden = form.frame(snapshot);
    snapshot.tables().stream()
        .filter(table -> !MigrationTables.contains(table.name()))
        .forEach(table -> golden.table(form.table(table)));
    List<SchemaObject> objects =
        snapshot.objects().stream()
            .filter(object -> object.table().filter(MigrationTables::contains).isEmpty())
            .filter(
                object ->
                    !object.usedBy().isEmpty()
                        || object.table().isPresent()
                        || snapshot.scope().containsWholeSchema(object.schema()))
            .map(form::object)
            .toList();
    return golden.objects(snapshot.objectKinds(), objects).build();
  }

  @Override
  public Table table(Table table) {
    Table.Builder golden = super.table(table).toBuilder();
    for (Table.Trait trait : Table.Trait.values()) {
      golden.trait(trait, false);
    }
    return golden.build();
  }

  @Override
  public SchemaObject object(SchemaObject object) {
    return super.object(object).toBuilder().usedBy(List.of()).build();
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
    return false;
  }
}
