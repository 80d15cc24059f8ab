package io.schemadrift.diff.rules;

import io.schemadrift.model.names.Names;
import io.schemadrift.model.sql.Quotes;
import java.math.BigDecimal;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A column or an expression compared with a constant.
 *
 * @param number the constant, if it is a number
 * @param text the constant as SQL
 */
record Comparison(String operand, String operator, @Nullable BigDecimal number, String text)
    implements Condition {
  static final Map<String, String> OPPOSITES =
      Map.of("=", "<>", "<>", "=", "<", ">=", ">=", "<", ">", "<=", "<=", ">");

  static Comparison of(String operand, String operator, BigDecimal number) {
    return new Comparison(operand, operator, number, number.toPlainString());
  }

  static Comparison of(String operand, String operator, String string) {
    return new Comparison(operand, operator, null, Quotes.string(string));
  }

  @Override
  public Comparison negated() {
    return new Comparison(operand, OPPOSITES.getOrDefault(operator, operator), number, text);
  }

  /** The values at which it may start or stop to hold, each as an equality. */
  Stream<Comparison> edges() {
    Comparison own = new Comparison(operand, "=", number, text);
    return number == null
        ? Stream.of(own)
        : Stream.of(
            own,
            of(operand, "=", number.add(BigDecimal.ONE)),
            of(operand, "=", number.subtract(BigDecimal.ONE)));
  }

  /** Whether each value that satisfies this is shown to satisfy {@code wide}. */
  boolean liesWithin(Comparison wide) {
    if (!operand.equals(wide.operand) || (number == null) != (wide.number == null)) {
      return false;
    }
    if (number != null && wide.number != null) {
      return liesWithin(wide, wide.number.compareTo(number));
    }
    // The order of two strings is the collation's, which may also take them for equal.
    return text.equals(wide.text)
        ? liesWithin(wide, 0)
        : !looseText().equals(wide.looseText()) && liesWithin(wide, 1) && liesWithin(wide, -1);
  }

  /** Tries a value below, at, between and above the two constants, here 0 and twice the order. */
  private boolean liesWithin(Comparison wide, int order) {
    return IntStream.rangeClosed(-3, 3)
        .allMatch(value -> !holds(value) || wide.holds(value - 2 * order));
  }

  private boolean holds(int aboveTheConstant) {
    return operator.contains(aboveTheConstant == 0 ? "=" : aboveTheConstant < 0 ? "<" : ">");
  }

  /** Equal for strings that a collation may take for the same. */
  String looseText() {
    return Names.fold(text).replace(" ", "");
  }
}
