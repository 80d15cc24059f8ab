package io.schemadrift.formats;

import io.schemadrift.formats.document.SchemaDocument;
import io.schemadrift.formats.spark.DeltaMetadata;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;

/**
 * Reads Spark and Delta schemas, without needing either.
 *
 * <pre>{@code
 * Table events = SparkSchemas.table(TableName.of("lake", "events"), dataset.schema().json());
 * }</pre>
 */
public final class SparkSchemas {
  private SparkSchemas() {}

  /**
   * The table that {@code json} describes. Its engine is {@code spark}.
   *
   * @param json a {@code StructType}'s JSON, which is also Delta's schema string; or a Delta {@code
   *     metaData} action, or the commit file that holds one. Only the last two give the table's
   *     UUID, which makes Delta's column-mapping ids count.
   * @throws SchemaFormatException if it is malformed or past a limit
   */
  public static Table table(TableName name, String json) {
    return SchemaDocument.of("the Spark schema of " + name, json, SchemaFormatException::new)
        .read(root -> DeltaMetadata.table(name, root));
  }
}
