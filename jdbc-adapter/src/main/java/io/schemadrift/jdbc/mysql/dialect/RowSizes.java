package io.schemadrift.jdbc.mysql.dialect;

import io.schemadrift.follow.spi.RefusedException;
import io.schemadrift.jdbc.mysql.Types;
import io.schemadrift.model.Column;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.DataType;
import io.schemadrift.model.DataType.Kind;
import io.schemadrift.model.Fact;
import io.schemadrift.model.Index;
import io.schemadrift.model.Table;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** InnoDB's limits on the bytes of a row and of a key, reckoned at four bytes to a character. */
final class RowSizes {
  // Both leave room for columns that are stored apart, and so can always be added.
  private static final int ROW_BYTES = 60_000;
  private static final int PAGE_BYTES = 6_000;

  private static final int KEY_BYTES = 3072;
  private static final int LONGEST_IN_PAGE = 255;
  private static final int POINTER_BYTES = 41;
  private static final int USUAL_BYTES = 8;

  private RowSizes() {}

  /** Refuses a column that would not fit, whether it is new or takes its namesake's place. */
  static void check(Table table, Column column) {
    Map<String, DataType> types = new HashMap<>();
    table.columns().forEach(other -> types.put(other.name(), other.type()));
    types.put(column.name(), column.type());
    for (List<String> key : keys(table)) {
      if (key.contains(column.name())
          && (isStoredApart(column.type())
              || key.stream()
                      .map(types::get)
                      .filter(Objects::nonNull)
                      .mapToLong(RowSizes::bytes)
                      .sum()
                  > KEY_BYTES)) {
        throw new RefusedException(
            "a key or an index holds at most 768 characters or 3072 bytes on this engine",
            "Limit the column's length in the source, or drop the index.");
      }
    }
    if (isString(column.type())
        && (types.values().stream().mapToLong(RowSizes::bytes).sum() > ROW_BYTES
            || types.values().stream().mapToLong(RowSizes::bytesInPage).sum() > PAGE_BYTES)) {
      throw new RefusedException("a row would be too long", "Ignore some of the columns.");
    }
  }

  /** An index on a prefix, and a full-text one, take a column of any length. */
  private static List<List<String>> keys(Table table) {
    return Stream.concat(
            table.constraints().stream().map(Constraint::columns),
            table.indexes().stream()
                .filter(index -> !index.facts().containsKey(Fact.NEEDED_BY_QUERIES))
                .map(
                    index ->
                        index.keys().stream()
                            .filter(key -> key.options().isEmpty())
                            .map(Index.Key::text)
                            .toList()))
        .toList();
  }

  static boolean isStoredApart(DataType type) {
    return type.canonicalName().matches(".*text|.*blob|json") || Types.isGeometry(type.spelling());
  }

  private static boolean isString(DataType type) {
    return (type.kind() == Kind.TEXT || type.kind() == Kind.BINARY) && !isStoredApart(type);
  }

  private static long bytes(DataType type) {
    return isString(type)
        ? type.length().orElse(0) * (type.kind() == Kind.TEXT ? 4 : 1)
        : USUAL_BYTES;
  }

  private static long bytesInPage(DataType type) {
    return isStoredApart(type) || bytes(type) > LONGEST_IN_PAGE ? POINTER_BYTES : bytes(type) + 1;
  }
}
