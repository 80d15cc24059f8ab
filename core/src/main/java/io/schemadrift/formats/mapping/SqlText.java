package io.schemadrift.formats.mapping;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import io.schemadrift.json.tree.Node;
import io.schemadrift.model.sql.Quotes;
import java.math.BigDecimal;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Writes what a format holds as JSON in the SQL text that the model keeps. */
public final class SqlText {
  private static final Pattern PLAIN_NUMBER =
      Pattern.compile("-?\\d+(\\.\\d+)?([eE][+-]?\\d{1,3})?");

  private SqlText() {}

  public static String bytes(String hex) {
    return "X" + Quotes.string(hex);
  }

  /** The number as it is, or in quotes if SQL has no literal for it, as for NaN. */
  public static String number(String text) {
    return PLAIN_NUMBER.matcher(text).matches() ? text : Quotes.string(text);
  }

  /** An ISO 8601 time or timestamp, as engines print it. */
  public static String timestamp(String iso) {
    return Quotes.string(iso.replace('T', ' ').replaceFirst("(Z|\\+00:00)$", "+00"));
  }

  /** A scalar as a literal. An array or an object becomes a string of its JSON. */
  public static String literal(Node value) {
    if (value.isObject() || value.isArray()) {
      return Quotes.string(json(value, new StringBuilder()).toString());
    }
    if (value.isNumber()) {
      return number(value.text());
    }
    if (value.isString()) {
      return Quotes.string(value.text());
    }
    return value.isNull() ? "NULL" : value.text();
  }

  public static String withinLimit(Node source, String sql) {
    if (sql.length() > Limits.DEFAULT_LENGTH) {
      throw source.error(Limits.DEFAULT_TOO_LONG);
    }
    return sql;
  }

  /** One text for equal values, whatever the order of their keys or the form of their numbers. */
  private static StringBuilder json(Node value, StringBuilder out) {
    if (value.isArray()) {
      out.append('[');
      for (int i = 0; i < value.json().size(); i++) {
        json(value.item(i), out.append(i == 0 ? "" : ","));
      }
      out.append(']');
    } else if (value.isObject()) {
      out.append('{');
      String separator = "";
      for (String key : new TreeSet<>(value.keys())) {
        json(value.get(key), out.append(separator).append(jsonString(key)).append(':'));
        separator = ",";
      }
      out.append('}');
    } else if (value.isNumber() && PLAIN_NUMBER.matcher(value.text()).matches()) {
      out.append(new BigDecimal(value.text()).stripTrailingZeros().toPlainString());
    } else {
      out.append(value.isString() ? jsonString(value.text()) : value.text());
    }
    if (out.length() > Limits.DEFAULT_LENGTH) {
      throw value.error(Limits.DEFAULT_TOO_LONG);
    }
    return out;
  }

  private static String jsonString(String text) {
    return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
  }
}
