package io.schemadrift.formats;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.diff.Diff;
import io.schemadrift.json.SchemaJson;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import java.util.List;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.SchemaParser;
import org.apache.iceberg.TableMetadataParser;

/** Reads what the real libraries write, and checks that each table survives a snapshot file. */
public final class Tables {
  public static final TableName NAME = TableName.of("lake", "events");

  private Tables() {}

  public static Table of(org.apache.avro.Schema schema) {
    return stored(AvroSchemas.table(NAME, schema.toString()));
  }

  public static Table of(org.apache.iceberg.Schema schema) {
    return stored(IcebergSchemas.table(NAME, SchemaParser.toJson(schema)));
  }

  public static Table of(org.apache.iceberg.Table table) {
    return stored(IcebergSchemas.table(NAME, metadata(table)));
  }

  public static Table of(io.delta.kernel.types.StructType schema) {
    return stored(SparkSchemas.table(NAME, schema.toJson()));
  }

  public static String metadata(org.apache.iceberg.Table table) {
    return TableMetadataParser.toJson(((BaseTable) table).operations().current());
  }

  public static Table stored(Table table) {
    Snapshot snapshot = Snapshot.of(table);
    assertThat(SchemaJson.readSnapshot(SchemaJson.write(snapshot))).isEqualTo(snapshot);
    return table;
  }

  /** Each change as {@code change_type [path]}. */
  public static List<String> facts(Diff diff) {
    return diff.changes().stream()
        .map(change -> change.type().id() + change.columnName().map(name -> " " + name).orElse(""))
        .toList();
  }

  /** A type's portable reading, such as {@code TIMESTAMP 6 zoned}. */
  public static String reading(DataType type) {
    StringBuilder text = new StringBuilder(type.kind().name());
    type.length().ifPresent(length -> text.append(' ').append(length));
    type.precision().ifPresent(precision -> text.append(' ').append(precision));
    type.scale().ifPresent(scale -> text.append(' ').append(scale));
    return text + (type.isFixedLength() ? " fixed" : "") + (type.hasTimeZone() ? " zoned" : "");
  }
}
