package io.schemadrift.jdbc.profile;

import io.schemadrift.model.Column;
import io.schemadrift.model.ColumnProfile;
import io.schemadrift.model.DataType;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Adds up one column's sampled values. It keeps their hash codes, and never a value. */
final class ColumnSample {
  private static final int CHARACTERS_READ = 256;

  /** The mean of fewer values would come close to showing one. */
  private static final int FEWEST_FOR_A_MEAN = 3;

  private final DataType type;
  private final Set<Integer> distinct = new HashSet<>();
  private long rows;
  private long values;
  private double sum;

  ColumnSample(Column column) {
    type = column.type();
  }

  /** What to select for the column, so that no large value leaves the server. */
  String expression(String quotedName) {
    if (!isMeasured()) {
      return "CASE WHEN " + quotedName + " IS NULL THEN NULL ELSE 1 END";
    }
    boolean large =
        type.kind() == DataType.Kind.TEXT && type.length().orElse(Long.MAX_VALUE) > CHARACTERS_READ;
    return large ? "SUBSTR(" + quotedName + ", 1, " + CHARACTERS_READ + ")" : quotedName;
  }

  private boolean isMeasured() {
    return switch (type.kind()) {
      case TEXT, ENUM, BOOLEAN, DATE, TIME, TIMESTAMP, UUID -> true;
      default -> isNumber();
    };
  }

  private boolean isNumber() {
    return type.kind() == DataType.Kind.INTEGER
        || type.kind() == DataType.Kind.DECIMAL
        || type.kind() == DataType.Kind.FLOAT;
  }

  void add(@Nullable String value) {
    rows++;
    if (value != null) {
      values++;
      distinct.add(value.hashCode());
      sum +=
          isNumber() ? digitsOf(value) : Math.min(CHARACTERS_READ, value.stripTrailing().length());
    }
  }

  private static double digitsOf(String number) {
    try {
      double digits = Math.log10(1 + Math.abs(Double.parseDouble(number)));
      return Double.isFinite(digits) ? digits : 0;
    } catch (NumberFormatException textInANumberColumn) {
      return 0;
    }
  }

  @Nullable ColumnProfile profile() {
    if (rows == 0) {
      return null;
    }
    ColumnProfile.Builder profile =
        ColumnProfile.builder(rows, rounded((double) (rows - values) / rows, 1000));
    if (values > 0 && isMeasured()) {
      profile.distinctShare(rounded((double) distinct.size() / values, 1000));
    }
    if (values >= FEWEST_FOR_A_MEAN && isNumber()) {
      profile.magnitude(rounded(sum / values, 10));
    } else if (values >= FEWEST_FOR_A_MEAN && type.kind() == DataType.Kind.TEXT) {
      profile.meanLength(rounded(sum / values, 10));
    }
    return profile.build();
  }

  private static double rounded(double value, double steps) {
    return Math.round(value * steps) / steps;
  }
}
