package io.schemadrift.jdbc.generic;

import io.schemadrift.model.Observed;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One row of a {@code DatabaseMetaData} result, which may lack any column. */
record Row(Map<String, @Nullable String> values) {

  /**
   * Reads from left to right and each value once, as some drivers insist.
   *
   * @param labels the columns wanted; the first row takes out those that the driver does not have
   */
  static Row read(ResultSet result, List<String> labels, boolean first) throws SQLException {
    Map<String, @Nullable String> values = new HashMap<>();
    for (String label : labels) {
      try {
        values.put(label, result.getString(label));
      } catch (SQLException | RuntimeException e) {
        if (!first) {
          throw e;
        }
      }
    }
    if (first) {
      labels.retainAll(values.keySet());
    }
    return new Row(values);
  }

  boolean has(String label) {
    return values.containsKey(label);
  }

  /** Null if the value is empty, null or missing. */
  @Nullable String text(String label) {
    String text = values.get(label);
    return text == null || text.isEmpty() ? null : text;
  }

  /** A value without which the whole answer is of no use. */
  String required(String label) throws SQLException {
    String text = text(label);
    if (text == null) {
      throw new SQLException("the driver gives no " + label);
    }
    return text;
  }

  Observed<String> observed(String label) {
    return has(label) ? Observed.of(text(label)) : Observed.unknown();
  }

  long number(String label, long otherwise) {
    String text = text(label);
    try {
      return text == null ? otherwise : Long.parseLong(text.strip());
    } catch (NumberFormatException notANumber) {
      return otherwise;
    }
  }

  /** Whether the row has this value, or does not say. */
  boolean agrees(String label, @Nullable String value) {
    String text = text(label);
    return text == null || value == null || text.equals(value);
  }
}
