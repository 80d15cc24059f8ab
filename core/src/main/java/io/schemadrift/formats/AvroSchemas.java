package io.schemadrift.formats;

import io.schemadrift.formats.avro.AvroFields;
import io.schemadrift.formats.document.SchemaDocument;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;

/** Reads Avro schemas, without needing Avro. */
public final class AvroSchemas {
  private AvroSchemas() {}

  /**
   * The table that {@code json} describes. Its engine is {@code avro}, and its fields' aliases are
   * its columns' former names. A record's fields are the columns; any other schema gives one
   * column, {@code value}.
   *
   * <p>A named type is written out wherever it is used. Where a record holds itself, the type is
   * {@code recursive(n)}, which stands for the n-th record that encloses that place.
   *
   * <p>A logical type that is unknown or invalid is ignored, with a {@linkplain Table#warnings
   * warning}.
   *
   * @param json the text of an {@code .avsc} file, which defines every name that it uses
   * @throws SchemaFormatException if it is malformed or past a limit
   */
  public static Table table(TableName name, String json) {
    return SchemaDocument.of("the Avro schema of " + name, json, SchemaFormatException::new)
        .read(root -> AvroFields.table(name, root));
  }
}
