package io.schemadrift.jdbc.catalog;

import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Arrays on their way to and from a server, in PostgreSQL's notation. */
public final class SqlArrays {
  private SqlArrays() {}

  /** A value for a parameter that is cast to an array of numbers. */
  public static String literal(Collection<? extends Number> numbers) {
    StringBuilder literal = new StringBuilder("{");
    for (Number number : numbers) {
      literal.append(literal.length() > 1 ? "," : "").append(number.longValue());
    }
    return literal.append('}').toString();
  }

  /** The numbers in the text of an array, {@code {1,2}}, or of a vector, {@code 1 2}. */
  public static long[] numbers(@Nullable String text) {
    if (text == null) {
      return new long[0];
    }
    long[] numbers = new long[text.length() / 2 + 1];
    int count = 0;
    int start = 0;
    for (int i = 0; i <= text.length(); i++) {
      if (i == text.length() || isSeparator(text.charAt(i))) {
        if (i > start) {
          numbers[count++] = Long.parseLong(text, start, i, 10);
        }
        start = i + 1;
      }
    }
    return count == numbers.length ? numbers : Arrays.copyOf(numbers, count);
  }

  private static boolean isSeparator(char c) {
    return c == ' ' || c == ',' || c == '{' || c == '}';
  }

  /** The elements of a column of type text[] that are not null. */
  public static List<String> strings(ResultSet row, String column) throws SQLException {
    Array array = row.getArray(column);
    return array == null
        ? List.of()
        : Arrays.stream((String[]) array.getArray()).filter(Objects::nonNull).toList();
  }
}
