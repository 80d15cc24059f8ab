package io.schemadrift.jdbc.h2;

import static io.schemadrift.jdbc.catalog.CatalogChangedException.unlessPresent;

import io.schemadrift.jdbc.CatalogSession;
import io.schemadrift.jdbc.catalog.CatalogDraft;
import io.schemadrift.jdbc.catalog.TableDraft;
import io.schemadrift.jdbc.catalog.TypePool;
import io.schemadrift.model.Column;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Fact;
import io.schemadrift.model.Generation;
import io.schemadrift.model.ObjectKind;
import io.schemadrift.model.Observed;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Reads columns. */
final class Columns {
  /** The largest result by far, so it is read by position. */
  private static final String COLUMNS =
      """
      SELECT TABLE_SCHEMA, TABLE_NAME, COLUMN_NAME, ORDINAL_POSITION,
             DATA_TYPE_SQL(TABLE_SCHEMA, TABLE_NAME, 'TABLE', DTD_IDENTIFIER),
             DOMAIN_SCHEMA, DOMAIN_NAME, IS_NULLABLE, COLUMN_DEFAULT, REMARKS,
             IDENTITY_GENERATION, GENERATION_EXPRESSION, COLUMN_ON_UPDATE, DEFAULT_ON_NULL,
             IDENTITY_START, IDENTITY_INCREMENT, IDENTITY_MINIMUM, IDENTITY_MAXIMUM, IDENTITY_CYCLE,
             NUMERIC_PRECISION, NUMERIC_PRECISION_RADIX
      FROM INFORMATION_SCHEMA.COLUMNS
      """;

  private final CatalogDraft catalog;
  private final Domains domains;
  private final TypePool<String> types = new TypePool<>(Types::parse);

  private Columns(CatalogDraft catalog, Domains domains) {
    this.catalog = catalog;
    this.domains = domains;
  }

  static void read(CatalogSession session, CatalogDraft catalog, Checks checks)
      throws SQLException {
    Domains domains = Domains.read(session, checks);
    if (catalog.wants(session, ObjectKind.TYPE)) {
      domains.addTo(catalog);
    }
    Columns columns = new Columns(catalog, domains);
    ScopedQuery.forTables(session, catalog, COLUMNS, columns::add);
    for (TableDraft table : catalog.tables()) {
      if (!table.kind().isView()) {
        table.builder().knows(Fact.DEFAULT_ON_NULL).knows(Counters.FACTS.toArray(Fact[]::new));
      }
    }
  }

  private void add(TableDraft table, ResultSet row) throws SQLException {
    DataType type = types.get(unlessPresent(row.getString(5)));
    String defaultValue = row.getString(9);
    String onUpdate = row.getString(13);
    String domainName = row.getString(7);
    if (domainName != null) {
      Domains.Domain domain = domains.get(row.getString(6), domainName);
      type = domain.type();
      defaultValue = defaultValue == null ? domain.defaultValue() : defaultValue;
      onUpdate = onUpdate == null ? domain.onUpdate() : onUpdate;
    }
    String identity = row.getString(11);
    Generation generation = generation(identity, row.getString(12), onUpdate);
    boolean hasDefault = generation == null || !generation.suppliesValues();
    Column.Builder column = Column.builder(catalog.shared(row.getString(3)), type);
    if (!table.kind().isView()) {
      column.fact(Fact.DEFAULT_ON_NULL, TableDraft.flag(row.getBoolean(14)));
      if (identity != null) {
        Counters.read(row, column);
      }
    }
    table.column(
        row.getInt(4),
        column
            .nullable(row.getString(8).equals("YES"))
            .defaultValue(Observed.of(hasDefault ? defaultValue : null))
            .generation(Observed.of(generation))
            .comment(TableDraft.comment(row.getString(10)))
            .build());
  }

  private static @Nullable Generation generation(
      @Nullable String identity, @Nullable String expression, @Nullable String onUpdate) {
    if (identity != null) {
      return Generation.of(
          identity.equals("ALWAYS")
              ? Generation.Kind.IDENTITY_ALWAYS
              : Generation.Kind.IDENTITY_BY_DEFAULT);
    }
    if (expression != null) {
      return Generation.of(Generation.Kind.STORED, expression);
    }
    return onUpdate == null ? null : Generation.of(Generation.Kind.ON_UPDATE, onUpdate);
  }
}
