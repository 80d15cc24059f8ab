package io.schemadrift.tool.config;

import io.schemadrift.tool.text.ToolException;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;

/** A value of a monitor file, with its key and its line for error messages. */
record Setting(String key, Place place, Shape shape, String written, List<Setting> children) {
  enum Shape {
    SCALAR,
    LIST,
    MAPPING
  }

  private static final Set<String> NULLS = Set.of("", "~", "null", "Null", "NULL");
  private static final Pattern CURLY_QUOTE = Pattern.compile("^[\\x{2018}-\\x{201F}]");

  static Setting scalar(String key, Place place, String text) {
    return new Setting(key, place, Shape.SCALAR, text, List.of());
  }

  static Setting list(String key, Place place, List<Setting> items) {
    return new Setting(key, place, Shape.LIST, "", items);
  }

  static Setting mapping(String key, Place place, List<Setting> members) {
    return new Setting(key, place, Shape.MAPPING, "", members);
  }

  Setting as(String otherKey, Place otherPlace) {
    return new Setting(otherKey, otherPlace, shape, written, children);
  }

  /** What a key that this mapping lacks stands for. */
  Setting missing(String otherKey) {
    return scalar(otherKey, place, "");
  }

  /** The key as a value, where users choose the keys. */
  Setting keyAsValue() {
    return scalar("the key", place, key);
  }

  boolean isEmpty() {
    return shape == Shape.SCALAR && NULLS.contains(written);
  }

  ToolException error(String problem) {
    return place.error(problem);
  }

  String text() {
    if (shape != Shape.SCALAR || isEmpty() || written.isBlank()) {
      throw error(key + " needs a single value");
    }
    if (written.indexOf(0xFFFD) >= 0) {
      throw error("it is not valid UTF-8. Save the file as UTF-8");
    }
    if (CURLY_QUOTE.matcher(written).find()) {
      throw error(key + " is in curly quotes. Use straight ones");
    }
    return written.strip();
  }

  boolean flag() {
    return switch (text().toLowerCase(Locale.ROOT)) {
      case "true", "yes", "on" -> true;
      case "false", "no", "off" -> false;
      default -> throw error(key + " must be true or false, not '" + written + "'");
    };
  }

  boolean isFlag() {
    return shape == Shape.SCALAR && written.strip().matches("(?i)true|yes|on|false|no|off");
  }

  double number() {
    try {
      return Double.parseDouble(text());
    } catch (NumberFormatException e) {
      throw error(key + " must be a number such as 0.9, not '" + written + "'");
    }
  }

  /** The text as {@code reader} reads it, with this line added to its refusal. */
  <T> T read(Function<String, T> reader) {
    try {
      return reader.apply(text());
    } catch (IllegalArgumentException e) {
      throw error(key + ": " + e.getMessage());
    }
  }

  /** Runs a step, with this line added to its refusal. */
  void apply(Runnable step) {
    try {
      step.run();
    } catch (IllegalArgumentException e) {
      throw error(key + ": " + e.getMessage());
    }
  }

  /** The items of a list. One value counts as a list of one. */
  List<Setting> items() {
    return shape == Shape.LIST || isEmpty() ? children : List.of(this);
  }

  List<Setting> members() {
    if (shape != Shape.MAPPING && !isEmpty()) {
      throw error(key + " needs lines of the form key: value, with a space after the colon");
    }
    return children;
  }

  /** This mapping, which may have only these keys. */
  Section section(String... keys) {
    return new Section(this, List.of(keys));
  }
}
