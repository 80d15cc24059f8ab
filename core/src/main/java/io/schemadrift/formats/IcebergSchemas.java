package io.schemadrift.formats;

import io.schemadrift.formats.document.SchemaDocument;
import io.schemadrift.formats.iceberg.IcebergMetadata;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;

/** Reads Iceberg schemas and table metadata of format versions 1 to 3, without needing Iceberg. */
public final class IcebergSchemas {

  private IcebergSchemas() {}

  /**
   * The table that {@code json} describes. Its engine is {@code iceberg}, and its field ids are its
   * columns' identities.
   *
   * @param json a schema, or a whole table metadata file. Only the metadata gives the partitioning
   *     and the table's UUID, which makes the field ids count.
   * @throws SchemaFormatException if it is malformed, past a limit or of another format version
   */
  public static Table table(TableName name, String json) {
    return SchemaDocument.of("the Iceberg schema of " + name, json, SchemaFormatException::new)
        .read(root -> IcebergMetadata.read(name, root));
  }
}
