package io.schemadrift.jdbc.generic;

import io.schemadrift.jdbc.catalog.CatalogDraft;
import io.schemadrift.jdbc.catalog.TypePool;
import io.schemadrift.jdbc.vocabulary.ReportedType;
import io.schemadrift.jdbc.vocabulary.Vocabulary;
import io.schemadrift.model.Column;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Fact;
import io.schemadrift.model.Generation;
import io.schemadrift.model.Nullability;
import io.schemadrift.model.Observed;
import java.sql.DatabaseMetaData;
import java.sql.JDBCType;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Pattern;

/** Makes a column of each row that {@code getColumns} gives. */
final class ColumnRows {
  /** In JDBC's order, since Oracle discards a default once a later value has been read. */
  static final List<String> LABELS =
      List.of(
          "TABLE_CAT",
          "TABLE_SCHEM",
          "TABLE_NAME",
          "COLUMN_NAME",
          "DATA_TYPE",
          "TYPE_NAME",
          "COLUMN_SIZE",
          "DECIMAL_DIGITS",
          "NULLABLE",
          "REMARKS",
          "COLUMN_DEF",
          "CHAR_OCTET_LENGTH",
          "ORDINAL_POSITION",
          "IS_AUTOINCREMENT",
          "IS_GENERATEDCOLUMN");

  /** Derby gives a column's whole generation clause as its default. */
  private static final Pattern GENERATION_CLAUSE = Pattern.compile("^GENERATED ALWAYS AS\\s*");

  private final TypePool<ReportedType> plainTypes = new TypePool<>(ReportedType::toDataType);
  private final TypePool<ReportedType> types;
  private final MetaData metaData;
  private final CatalogDraft catalog;
  private final Vocabulary vocabulary;

  ColumnRows(MetaData metaData, CatalogDraft catalog) {
    this.metaData = metaData;
    this.catalog = catalog;
    vocabulary = metaData.vocabulary();
    types = new TypePool<>(vocabulary::read);
  }

  Column read(Row row) throws SQLException {
    ReportedType reported = type(row);
    DataType type = types.get(reported);
    String plain = plainTypes.get(reported).spelling();
    Column.Builder column =
        Column.builder(catalog.shared(row.required("COLUMN_NAME")), type)
            .fact(Fact.DRIVER_TYPE, plain.equals(type.spelling()) ? null : plain)
            .nullability(nullability((int) row.number("NULLABLE", -1)))
            .comment(row.observed("REMARKS"));
    String defaultValue = row.text("COLUMN_DEF");
    String counter = row.text("IS_AUTOINCREMENT");
    if ("YES".equals(counter)) {
      // Its default, if any, names a sequence that the engine made up.
      column.generation(Generation.of(Generation.Kind.IDENTITY_BY_DEFAULT));
    } else if ("YES".equals(row.text("IS_GENERATEDCOLUMN"))) {
      column.noDefault();
      column.generation(
          defaultValue == null
              ? Generation.of(Generation.Kind.STORED)
              : Generation.of(
                  Generation.Kind.STORED,
                  GENERATION_CLAUSE.matcher(defaultValue).replaceFirst("")));
    } else {
      column.generation("NO".equals(counter) ? Observed.none() : Observed.unknown());
      readDefault(column, row, reported.name(), type);
    }
    return column.build();
  }

  /** For a column that the driver does not call generated, though it may be. */
  private void readDefault(Column.Builder column, Row row, String typeName, DataType type) {
    String text = row.values().get("COLUMN_DEF");
    Observed<String> meant = Observed.unknown();
    Generation.Kind generation = null;
    if (DefaultText.isCounter(text) || typeName.endsWith(" identity")) {
      generation = Generation.Kind.IDENTITY_BY_DEFAULT;
    } else if (vocabulary.generates(type)) {
      generation = Generation.Kind.STORED;
      meant = Observed.none();
    } else if (row.has("COLUMN_DEF")) {
      meant = metaData.product().defaults().read(text, typeName, type);
    }
    column.defaultValue(meant);
    if (generation != null) {
      column.generation(Generation.of(generation));
    }
    Observed<String> plain = row.observed("COLUMN_DEF");
    if (generation != null || !meant.equals(plain)) {
      column.fact(Fact.DRIVER_DEFAULT, plain.value().orElse("NULL"));
    }
  }

  private static ReportedType type(Row row) throws SQLException {
    int code = (int) row.number("DATA_TYPE", JDBCType.OTHER.getVendorTypeNumber());
    String name = row.text("TYPE_NAME");
    if (name == null) {
      name = JDBCType.valueOf(Integer.parseInt(row.required("DATA_TYPE"))).getName();
    }
    long digits = row.number("DECIMAL_DIGITS", Long.MIN_VALUE);
    return new ReportedType(
        code,
        name,
        row.number("COLUMN_SIZE", 0),
        digits == Long.MIN_VALUE ? null : (int) digits,
        row.number("CHAR_OCTET_LENGTH", 0));
  }

  private static Nullability nullability(int code) {
    return switch (code) {
      case DatabaseMetaData.columnNoNulls -> Nullability.REQUIRED;
      case DatabaseMetaData.columnNullable -> Nullability.NULLABLE;
      default -> Nullability.UNKNOWN;
    };
  }
}
