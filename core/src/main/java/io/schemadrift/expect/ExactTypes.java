package io.schemadrift.expect;

import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Differ;
import io.schemadrift.diff.internal.SecondDigits;
import io.schemadrift.model.Column;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;

/** Holds a column to a declared type, as the differ holds a table to a declared one. */
final class ExactTypes {
  private static final Differ DIFFER = Differ.builder().ignore(ChangeType.COMMENT_CHANGED).build();

  private ExactTypes() {}

  static boolean same(DataType declared, DataType actual) {
    return DIFFER
        .diff(holding(declared).build(), holding(withPrecision(actual)).engine("any").build())
        .isEmpty();
  }

  /** The differ skips a precision that only one side has, so timestamp would be a timestamp(3). */
  private static DataType withPrecision(DataType type) {
    DataType.Builder complete =
        type.toBuilder()
            .replaceMembers(
                member -> member.toBuilder().type(withPrecision(member.type())).build());
    if (type.kind() == DataType.Kind.TIME || type.kind() == DataType.Kind.TIMESTAMP) {
      complete.precision(SecondDigits.of(type));
    }
    return complete.build();
  }

  private static Table.Builder holding(DataType type) {
    return Table.builder(TableName.of("", "")).column(Column.of("value", type));
  }
}
