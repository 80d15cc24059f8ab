package io.schemadrift.formats.mapping;

import io.schemadrift.model.Column;
import io.schemadrift.model.DataType;
import io.schemadrift.model.DataType.Kind;
import java.util.List;

/** The types that the formats have in common, spelled alike in all of them. */
public final class FormatTypes {
  public static final int MILLISECONDS = 3;
  public static final int MICROSECONDS = 6;
  public static final int NANOSECONDS = 9;

  /** In SQL, engines disagree on its width. In every format it has 32 bits. */
  public static final DataType FLOAT = DataType.builder("float").precision(24).build();

  private FormatTypes() {}

  public static DataType decimal(int precision, int scale) {
    return DataType.parse("decimal(" + precision + "," + scale + ")");
  }

  public static DataType fixed(int length) {
    return DataType.builder("fixed[" + length + "]", Kind.BINARY)
        .length(length)
        .fixedLength(true)
        .build();
  }

  public static DataType time(String spelling, int digits) {
    return DataType.builder(spelling, Kind.TIME).precision(digits).build();
  }

  public static DataType instant(String spelling, int digits) {
    return DataType.builder(spelling, Kind.TIMESTAMP).precision(digits).timeZone(true).build();
  }

  public static DataType localTimestamp(String spelling, int digits) {
    return DataType.builder(spelling, Kind.TIMESTAMP).precision(digits).build();
  }

  /** A type with no portable reading, whatever its name may mean in SQL. */
  public static DataType other(String spelling) {
    return DataType.builder(spelling, Kind.OTHER).build();
  }

  /** An array, under the format's word for it. */
  public static DataType array(String word, Column element) {
    return DataType.builder(word + "<" + element.type().spelling() + ">", Kind.ARRAY)
        .element(element)
        .build();
  }

  public static DataType map(Column key, Column value) {
    return DataType.mapOf(key.type(), value.type()).toBuilder().entries(key, value).build();
  }

  /** A bare {@code struct} without fields would say that they are unknown. */
  public static DataType struct(List<Column> fields) {
    return DataType.builder(fields.isEmpty() ? "struct<>" : "struct", Kind.STRUCT)
        .fields(fields)
        .build();
  }
}
