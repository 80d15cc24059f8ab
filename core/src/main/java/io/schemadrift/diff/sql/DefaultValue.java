package io.schemadrift.diff.sql;

import io.schemadrift.model.Column;
import io.schemadrift.model.DataType;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/**
 * A column's default.
 *
 * @param text the engine's own text
 * @param portable its value in a form that is equal on all engines, if it is a constant or the
 *     current time
 */
public record DefaultValue(String text, Optional<String> portable) {
  private static final Set<String> CLOCKS =
      Set.of("current_timestamp", "current_date", "current_time");
  private static final Set<String> TRUE = Set.of("true", "t", "1", "yes", "y", "on");
  private static final Set<String> FALSE = Set.of("false", "f", "0", "no", "n", "off");

  /** The default, unless there is none, it is unknown, or it is NULL, which is the same as none. */
  public static Optional<DefaultValue> of(Column column) {
    return column.defaultValue().value().flatMap(text -> read(text, column.type()));
  }

  /** The value, if it is a constant. A truth value is 0 or 1. */
  public Optional<String> constant() {
    return portable.filter(form -> form.startsWith("=")).map(form -> form.substring(1));
  }

  private static Optional<DefaultValue> read(String text, DataType type) {
    List<Term> terms = SqlNormaliser.expression(text);
    if (terms.size() != 1) {
      return Optional.of(new DefaultValue(text, Optional.empty()));
    }
    Term term = terms.get(0);
    return term.isWord("null")
        ? Optional.empty()
        : Optional.of(new DefaultValue(text, constant(term, type)));
  }

  private static Optional<String> constant(Term term, DataType type) {
    if (CLOCKS.contains(term.word())) {
      return Optional.of(term.word());
    }
    // H2 stores now() in this way, and a timestamp column gets the same value from both.
    if (term.isWord("localtimestamp") && type.kind() == DataType.Kind.TIMESTAMP) {
      return Optional.of("current_timestamp");
    }
    if (!term.isLiteral()) {
      return Optional.empty();
    }
    String value = term.word().isEmpty() ? term.text() : term.word();
    // Engines reword these, so equal values can have different texts.
    if (type.kind() == DataType.Kind.INTERVAL
        || (type.hasTimeZone() && moment(value).matches(".*:.*[+-].*"))
        || (type.kind() == DataType.Kind.JSON && value.matches("(?s).*[:,].*"))) {
      return Optional.empty();
    }
    String canonical =
        switch (type.kind()) {
          case BOOLEAN -> truth(value);
          case INTEGER, DECIMAL, FLOAT ->
              term.word().isEmpty() ? Term.canonicalNumber(value) : truth(value);
          case DATE, TIME, TIMESTAMP -> moment(value);
          case UUID -> value.toLowerCase(Locale.ROOT);
          default -> value;
        };
    return Optional.of("=" + canonical);
  }

  /** One text for the spellings of a date or time. */
  private static String moment(String value) {
    return value
        .replaceFirst("(?<=\\d)T(?=\\d)", " ")
        .replaceFirst("(?<=\\d)(?:Z|\\+00(?::00)?)$", "")
        .replaceFirst("(:\\d\\d)\\.0+$", "$1")
        .replaceFirst("(:\\d\\d):00$", "$1")
        .replaceFirst(" 00:00$", "");
  }

  private static String truth(String value) {
    String lower = value.toLowerCase(Locale.ROOT);
    if (TRUE.contains(lower)) {
      return "1";
    }
    return FALSE.contains(lower) ? "0" : value;
  }
}
