package io.schemadrift.jdbc.duckdb;

import io.schemadrift.jdbc.CatalogSession;
import io.schemadrift.jdbc.catalog.Identifiers;
import io.schemadrift.jdbc.catalog.TableDraft;
import io.schemadrift.model.DataType;
import io.schemadrift.model.ObjectAttribute;
import io.schemadrift.model.ObjectKind;
import io.schemadrift.model.SchemaObject;
import io.schemadrift.model.sql.Quotes;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;

/** Reads sequences, macros and named types. */
record SchemaObjects(CatalogSession session, CurrentDatabase database) {
  /** The start is left out: in a file that was opened again, it is the current value. */
  private static final String SEQUENCES =
      """
      SELECT schema_oid, sequence_name AS name, comment, increment_by, min_value, max_value, cycle
      FROM duckdb_sequences() WHERE database_name = current_database()
      """;

  private static final String MACROS =
      """
      SELECT s.oid AS schema_oid, f.function_name AS name, f.comment, f.function_type,
             f.macro_definition, f.parameters,
             array_to_string([coalesce(type, 'any') FOR type IN f.parameter_types], ', ') AS signature
      FROM duckdb_functions() f
      JOIN duckdb_schemas() s USING (database_name, schema_name)
      WHERE NOT f.internal AND f.database_name = current_database() AND f.macro_definition IS NOT NULL
      """;

  private static final String TYPES =
      """
      SELECT schema_oid, type_name AS name, comment
      FROM duckdb_types() WHERE NOT internal AND database_name = current_database()
      """;

  void read() throws SQLException {
    if (database.wants(ObjectKind.SEQUENCE)) {
      session.query(SEQUENCES, this::addSequence);
    }
    if (database.wants(ObjectKind.FUNCTION)) {
      session.query(MACROS, this::addMacro);
    }
    if (database.wants(ObjectKind.TYPE)) {
      readTypes();
    }
  }

  private SchemaObject.Builder start(ObjectKind kind, ResultSet row) throws SQLException {
    return SchemaObject.builder(
            kind, database.schemaName(row.getLong("schema_oid")), row.getString("name"))
        .comment(TableDraft.comment(row.getString("comment")));
  }

  private void addSequence(ResultSet row) throws SQLException {
    database.add(
        start(ObjectKind.SEQUENCE, row)
            .attribute(ObjectAttribute.STEP, row.getString("increment_by"))
            .attribute(ObjectAttribute.MINIMUM, row.getString("min_value"))
            .attribute(ObjectAttribute.MAXIMUM, row.getString("max_value"))
            .attribute(ObjectAttribute.CYCLES, row.getBoolean("cycle")));
  }

  private void addMacro(ResultSet row) throws SQLException {
    Object[] names = (Object[]) row.getArray("parameters").getArray();
    String signature = row.getString("signature");
    database.add(
        start(ObjectKind.FUNCTION, row)
            .signature(signature == null ? "" : signature)
            .attribute(ObjectAttribute.FORM, row.getString("function_type").replace('_', ' '))
            .attribute(
                ObjectAttribute.RESULT,
                row.getString("function_type").equals("macro") ? "value" : "table")
            .attribute(
                ObjectAttribute.PARAMETER_NAMES, Arrays.stream(names).map(String::valueOf).toList())
            .definition(row.getString("macro_definition")));
  }

  /** The catalog does not spell a type out, but typeof does. */
  private void readTypes() throws SQLException {
    List<SchemaObject.Builder> types = new ArrayList<>();
    StringJoiner spellings = new StringJoiner(", ", "SELECT ", "");
    session.query(
        TYPES,
        row -> {
          types.add(start(ObjectKind.TYPE, row));
          spellings.add(
              "typeof(NULL::"
                  + database.qualifiedSchema(row.getLong("schema_oid"))
                  + "."
                  + Quotes.name(row.getString("name"))
                  + ")");
        });
    if (!types.isEmpty()) {
      session.query(
          spellings.toString(),
          row -> {
            for (int i = 0; i < types.size(); i++) {
              database.add(defined(types.get(i), DataType.parse(row.getString(i + 1))));
            }
          });
    }
  }

  private static SchemaObject.Builder defined(SchemaObject.Builder object, DataType type) {
    String form =
        type.kind() == DataType.Kind.ENUM
            ? "enum"
            : type.kind() == DataType.Kind.STRUCT ? "composite" : "alias";
    return object
        .attribute(ObjectAttribute.FORM, form)
        .attribute(ObjectAttribute.DATA_TYPE, form.equals("alias") ? type.spelling() : null)
        .attribute(ObjectAttribute.LABELS, type.labels())
        .attribute(
            ObjectAttribute.FIELDS,
            type.fields().stream()
                .map(field -> Identifiers.readable(field.name()) + " " + field.type().spelling())
                .toList());
  }
}
