package io.schemadrift.formats;

import io.schemadrift.formats.document.SchemaDocument;
import io.schemadrift.formats.jsonschema.JsonSchemaTable;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;

/**
 * Reads a JSON Schema as a table, to compare two versions of it or to ask whether its rows load. To
 * hold a table to one, read its file with {@code Contracts.read}.
 */
public final class JsonSchemas {
  private JsonSchemas() {}

  /**
   * The table whose rows {@code json} describes. Its engine is {@code json-schema}. A column is
   * nullable unless its property is required and cannot be null.
   *
   * <p>A {@code $ref} is followed within the document. One to another document is never fetched: it
   * stands for any JSON, with a {@linkplain Table#warnings warning}.
   *
   * @throws SchemaFormatException if it is malformed, past a limit, or names no property
   */
  public static Table table(TableName name, String json) {
    return SchemaDocument.of("the JSON Schema of " + name, json, SchemaFormatException::new)
        .read(root -> JsonSchemaTable.read(name, root));
  }
}
