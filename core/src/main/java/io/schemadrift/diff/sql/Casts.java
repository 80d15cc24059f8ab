package io.schemadrift.diff.sql;

import io.schemadrift.diff.sql.Term.Kind;
import io.schemadrift.diff.types.NumberRange;
import io.schemadrift.model.DataType;
import java.math.BigDecimal;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Knows which casts an engine may have added, and which change no value. */
final class Casts {
  private static final Pattern MIDNIGHT_AND_UTC =
      Pattern.compile(" 00:00:00(?:\\+00)?$|(?<=:\\d\\d)\\+00$");
  private static final Pattern EXACT_NUMBER = Pattern.compile("-?\\d{1,99}(?:\\.\\d{0,99})?");
  private static final Set<String> PLAIN_TEXT = Keywords.words("text varchar");

  /** Values of one family compare alike, whatever type of it they have. */
  private enum Family {
    EXACT,
    TEXT,
    MOMENT,
    NONE
  }

  private Casts() {}

  /** The operand, if an engine puts such a cast in to make two types meet. Otherwise the cast. */
  static Term withoutImplicit(Term cast, boolean nearDivision) {
    DataType to = DataType.parse(cast.text());
    Term operand = operand(cast);
    // Around a division, a number's type decides whether the result is whole.
    if (nearDivision && NumberRange.isNumber(to)) {
      return cast;
    } else if (operand.isLiteral()) {
      return cuts(to, operand) ? cast : asValueOf(to, operand);
    }
    boolean implicit =
        operand.types().isEmpty()
            ? holdsAnyNumber(to) || holdsAnyText(to)
            : operand.types().stream().anyMatch(from -> widens(from, to));
    return implicit ? operand : cast;
  }

  /**
   * A cast as it is after a dump and restore, and whatever types its column once had: on each
   * element of an array, and without a step on the way that changes nothing.
   */
  static List<Term> direct(Term cast, Dialect dialect) {
    DataType to = DataType.parse(cast.text());
    List<Term> inner = cast.children();
    if (operand(cast).isWord("null") || isToItsOwnType(cast, dialect)) {
      return inner;
    } else if (to.element().isPresent()
        && inner.size() == 2
        && inner.get(0).isWord("array")
        && inner.get(1).isSquareBrackets()
        && !inner.get(1).children().isEmpty()) {
      String element = to.element().get().spelling();
      List<List<Term>> elements =
          Term.split(inner.get(1).children(), Term::isComma).stream()
              .map(
                  value ->
                      direct(Term.cast(value, element).withQualifiers(cast.qualifiers()), dialect))
              .toList();
      return List.of(inner.get(0), inner.get(1).withChildren(Term.commaSeparated(elements)));
    }
    Term bare = withoutLossless(operand(cast));
    boolean staysInFamily =
        familyOf(bare) == (to.kind() == DataType.Kind.FLOAT ? Family.EXACT : familyOf(to));
    return List.of(
        staysInFamily && familyOf(bare) != Family.NONE ? cast.withChildren(List.of(bare)) : cast);
  }

  private static boolean isToItsOwnType(Term cast, Dialect dialect) {
    List<DataType> types = operand(cast).types();
    return types.size() == 1
        && cast.qualifiers().isEmpty()
        && dialect.castTarget(types.get(0).spelling()).equals(dialect.castTarget(cast.text()));
  }

  /** The two sides of a comparison, without what cannot change its result. */
  static List<Term> compared(Term left, Term right, Dialect dialect) {
    Term first = dialect.addsCasts() ? withoutLossless(left) : left;
    Term second = dialect.addsCasts() ? withoutLossless(right) : right;
    if (familyOf(first) == familyOf(second) && familyOf(first) != Family.NONE) {
      return List.of(byValue(first), byValue(second));
    }
    return isNumberColumn(left) || isNumberColumn(right)
        ? List.of(byValue(left), byValue(right))
        : List.of(left, right);
  }

  private static boolean isNumberColumn(Term term) {
    return !term.types().isEmpty() && term.types().stream().allMatch(NumberRange::isNumber);
  }

  /** One spelling for equal numbers. */
  private static Term byValue(Term term) {
    return term.kind() == Kind.NUMBER && isExact(term)
        ? Term.of(Kind.NUMBER, new BigDecimal(term.text()).stripTrailingZeros().toPlainString())
        : term;
  }

  private static Term withoutLossless(Term term) {
    if (term.kind() != Kind.CAST) {
      return term;
    }
    DataType to = DataType.parse(term.text());
    Term operand = operand(term);
    if (!operand.isLiteral()) {
      boolean lossless =
          familyOf(operand) == familyOf(to)
              && familyOf(to) != Family.NONE
              && operand.types().stream().anyMatch(from -> widens(from, to));
      return lossless ? operand : term;
    } else if (cuts(to, operand)) {
      return term;
    }
    Term value = asValueOf(to, operand);
    if (familyOf(to) == Family.MOMENT && to.precision().isEmpty()) {
      return Term.cast(List.of(value), "timestamp");
    }
    return familyOf(value) == familyOf(to) && familyOf(to) != Family.NONE ? value : term;
  }

  private static Term operand(Term cast) {
    return cast.children().size() == 1 ? cast.children().get(0) : Term.group("(", cast.children());
  }

  private static Family familyOf(Term term) {
    return switch (term.kind()) {
      case NUMBER -> isExact(term) ? Family.EXACT : Family.NONE;
      case STRING -> Family.TEXT;
      case CAST ->
          familyOf(DataType.parse(term.text())) == Family.MOMENT ? Family.MOMENT : Family.NONE;
      default ->
          term.types().stream()
              .map(Casts::familyOf)
              .reduce((was, is) -> was == is ? is : Family.NONE)
              .orElse(Family.NONE);
    };
  }

  private static Family familyOf(DataType type) {
    return switch (type.kind()) {
      case INTEGER, DECIMAL -> Family.EXACT;
      case TEXT -> PLAIN_TEXT.contains(type.canonicalName()) ? Family.TEXT : Family.NONE;
      case DATE, TIMESTAMP -> type.hasTimeZone() ? Family.NONE : Family.MOMENT;
      default -> Family.NONE;
    };
  }

  private static boolean isExact(Term number) {
    return EXACT_NUMBER.matcher(number.text()).matches();
  }

  private static boolean widens(DataType from, DataType to) {
    return switch (from.kind()) {
      case INTEGER ->
          holdsAnyNumber(to)
              || (to.kind() == DataType.Kind.INTEGER
                  && from.precision().orElse(Integer.MAX_VALUE) <= to.precision().orElse(0));
      case DECIMAL -> holdsAnyNumber(to);
      case FLOAT -> to.canonicalName().equals("double precision");
      case TEXT -> holdsAnyText(to);
      case DATE, TIMESTAMP ->
          to.kind() == DataType.Kind.TIMESTAMP
              && to.precision().isEmpty()
              && (to.hasTimeZone() || !from.hasTimeZone());
      case ARRAY ->
          from.element().isPresent()
              && to.element().isPresent()
              && widens(from.element().get(), to.element().get());
      default -> false;
    };
  }

  /** Whether the cast gives the literal another value, which no engine's own cast does. */
  private static boolean cuts(DataType type, Term literal) {
    String text = literal.text();
    return switch (type.kind()) {
      case INTEGER -> fractionDigits(literal) > 0;
      case DECIMAL -> fractionDigits(literal) > type.scale().orElse(Integer.MAX_VALUE);
      case TEXT ->
          literal.kind() == Kind.STRING
              && text.codePoints().count() > type.length().orElse(Long.MAX_VALUE);
      case DATE -> asMoment(literal).text().contains(":");
      default -> false;
    };
  }

  private static int fractionDigits(Term literal) {
    return isExact(literal) ? new BigDecimal(literal.text()).stripTrailingZeros().scale() : 0;
  }

  private static Term asValueOf(DataType type, Term literal) {
    if (literal.kind() == Kind.STRING && NumberRange.isNumber(type)) {
      return Term.of(Kind.NUMBER, literal.text());
    }
    return literal.kind() == Kind.STRING && type.kind() == DataType.Kind.TIMESTAMP
        ? asMoment(literal)
        : literal;
  }

  /** An engine writes a date out in full once it is compared with a timestamp. */
  private static Term asMoment(Term string) {
    return Term.of(Kind.STRING, MIDNIGHT_AND_UTC.matcher(string.text()).replaceFirst(""));
  }

  private static boolean holdsAnyText(DataType type) {
    return type.kind() == DataType.Kind.TEXT && type.length().isEmpty();
  }

  private static boolean holdsAnyNumber(DataType type) {
    return (type.kind() == DataType.Kind.DECIMAL && type.precision().isEmpty())
        || type.canonicalName().equals("double precision");
  }
}
