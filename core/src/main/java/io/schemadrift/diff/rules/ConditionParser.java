package io.schemadrift.diff.rules;

import io.schemadrift.diff.rules.Condition.All;
import io.schemadrift.diff.rules.Condition.Any;
import io.schemadrift.diff.rules.Condition.NullTest;
import io.schemadrift.diff.rules.Condition.Opaque;
import io.schemadrift.diff.sql.SqlNormaliser;
import io.schemadrift.diff.sql.Term;
import io.schemadrift.model.Column;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Table;
import io.schemadrift.model.names.Names;
import io.schemadrift.model.sql.Quotes;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads the checks of one table as conditions. */
final class ConditionParser {
  /** Longer lists stay opaque, since each value is tried against each other. */
  private static final int MOST_TERMS = 1000;

  private static final Pattern PLAIN_NUMBER = Pattern.compile("-?\\d{1,99}(\\.\\d{0,99})?");
  private static final Map<String, String> MIRRORED =
      Map.of("<", ">", ">", "<", "<=", ">=", ">=", "<=");

  private final Table table;
  private final UnaryOperator<String> laterName;
  private @Nullable Function<String, List<Term>> reader;

  /** Columns are called by {@code laterName}, so that both sides of a change speak alike. */
  ConditionParser(Table table, UnaryOperator<String> laterName) {
    this.table = table;
    this.laterName = laterName;
  }

  Condition parse(String sql) {
    if (reader == null) {
      reader = SqlNormaliser.expressionsOver(table);
    }
    return condition(reader.apply(sql));
  }

  /** How conditions name a column. */
  String operand(Column column) {
    return Quotes.name(laterName.apply(column.name()));
  }

  /** That the column equals its default, if that is a plain constant. */
  Optional<Comparison> defaultOf(Column column) {
    return Inserts.defaultOf(column)
        .map(value -> parse(Quotes.name(column.name()) + " = " + value.text()))
        .filter(Comparison.class::isInstance)
        .map(Comparison.class::cast);
  }

  private Condition condition(List<Term> terms) {
    if (terms.size() == 1 && terms.get(0).isParentheses()) {
      return condition(terms.get(0).children());
    }
    if (terms.size() > MOST_TERMS || terms.stream().anyMatch(term -> term.isWord("xor"))) {
      return new Opaque(text(terms));
    }
    List<List<Term>> alternatives = split(terms, "or");
    if (alternatives.size() > 1) {
      return new Any(alternatives.stream().map(this::condition).toList());
    }
    List<List<Term>> demands = split(terms, "and");
    if (demands.size() > 1) {
      return new All(demands.stream().map(this::condition).toList());
    }
    return terms.size() > 1 && terms.get(0).isWord("not") && !terms.get(1).isWord("not")
        ? condition(terms.subList(1, terms.size())).negated()
        : test(terms).orElseGet(() -> new Opaque(text(terms)));
  }

  private static List<List<Term>> split(List<Term> terms, String word) {
    List<List<Term>> parts = new ArrayList<>();
    int start = 0;
    boolean inBetween = false;
    for (int i = 0; i < terms.size(); i++) {
      Term term = terms.get(i);
      if (inBetween && term.isWord("and")) {
        inBetween = false;
      } else if (term.isWord(word) || term.isOperator(word)) {
        parts.add(terms.subList(start, i));
        start = i + 1;
      }
      inBetween |= term.isWord("between");
    }
    parts.add(terms.subList(start, terms.size()));
    return parts;
  }

  /** A test of one column, or of one function's result. */
  private Optional<Condition> test(List<Term> terms) {
    if (terms.size() < 3) {
      return Optional.empty();
    }
    if (terms.get(0).isLiteral()
        && Comparison.OPPOSITES.containsKey(terms.get(1).text())
        && operandLength(terms.subList(2, terms.size())) == terms.size() - 2) {
      String operator = terms.get(1).text();
      return compare(
          terms.subList(2, terms.size()),
          MIRRORED.getOrDefault(operator, operator),
          terms.subList(0, 1));
    }
    int length = operandLength(terms);
    List<Term> operand = terms.subList(0, length);
    List<Term> rest = terms.subList(length, terms.size());
    if (length == 0 || rest.size() < 2) {
      return Optional.empty();
    }
    Term last = rest.get(rest.size() - 1);
    String verb = text(rest.subList(0, rest.size() - 1));
    return switch (verb) {
      case "is", "is not" ->
          last.isWord("null")
              ? Optional.of(new NullTest(text(operand), verb.equals("is")))
              : Optional.empty();
      case "in", "= any" -> each(operand, "=", last).map(Any::new);
      case "not in", "<> all" -> each(operand, "<>", last).map(All::new);
      case "=", "<>", "<", "<=", ">", ">=" -> compare(operand, verb, List.of(last));
      default ->
          rest.size() == 4 && rest.get(0).isWord("between")
              ? compare(operand, ">=", rest.subList(1, 2))
                  .flatMap(
                      low ->
                          compare(operand, "<=", List.of(last))
                              .map(high -> new All(List.of(low, high))))
              : Optional.empty();
    };
  }

  private static int operandLength(List<Term> terms) {
    if (!terms.get(0).isName() || terms.get(0).isWord("not")) {
      return 0;
    }
    return terms.size() > 1 && terms.get(1).isParentheses() ? 2 : 1;
  }

  private Optional<List<Condition>> each(List<Term> operand, String operator, Term list) {
    List<Term> items = list.children();
    while (items.size() == 1 && items.get(0).isParentheses()) {
      items = items.get(0).children();
    }
    if (items.size() == 2 && items.get(0).isWord("array")) {
      items = items.get(1).children();
    }
    List<List<Term>> values = split(items, ",");
    List<Condition> tests =
        values.stream().flatMap(value -> compare(operand, operator, value).stream()).toList();
    return tests.size() == values.size() && items.size() <= MOST_TERMS
        ? Optional.of(tests)
        : Optional.empty();
  }

  private Optional<Condition> compare(List<Term> operand, String operator, List<Term> value) {
    Term constant = value.size() == 1 ? value.get(0) : Term.group("(", value);
    DataType.Kind kind =
        operand.size() == 1
            ? column(operand.get(0)).map(column -> column.type().kind()).orElse(DataType.Kind.OTHER)
            : DataType.Kind.TEXT;
    // Two strings can spell one date or one number.
    if (constant.kind() == Term.Kind.STRING
        && (kind == DataType.Kind.TEXT || kind == DataType.Kind.ENUM)) {
      return Optional.of(Comparison.of(text(operand), operator, constant.text()));
    }
    if (constant.kind() != Term.Kind.NUMBER || !PLAIN_NUMBER.matcher(constant.text()).matches()) {
      return Optional.empty();
    }
    BigDecimal number = new BigDecimal(constant.text());
    // Among whole numbers, above 0 is at least 1.
    if (kind == DataType.Kind.INTEGER
        && number.scale() == 0
        && (operator.equals("<") || operator.equals(">"))) {
      BigDecimal step = BigDecimal.valueOf(operator.equals("<") ? -1 : 1);
      return Optional.of(Comparison.of(text(operand), operator + "=", number.add(step)));
    }
    return Optional.of(Comparison.of(text(operand), operator, number));
  }

  private Optional<Column> column(Term term) {
    return term.isName() ? table.findColumn(term.text()) : Optional.empty();
  }

  /** One text for terms that are the same on both sides. */
  private String text(List<Term> terms) {
    return terms.stream().map(this::text).collect(Collectors.joining(" "));
  }

  private String text(Term term) {
    return switch (term.kind()) {
      case GROUP -> term.text() + text(term.children()) + ")";
      case STRING -> Quotes.string(term.text());
      case CAST -> "(" + text(term.children()) + ")::" + Names.fold(term.text());
      case NUMBER, OPERATOR -> term.text();
      default -> column(term).map(this::operand).orElseGet(() -> qualifiedName(term));
    };
  }

  private static String qualifiedName(Term name) {
    if (name.referent() != null) {
      return name.referent().key();
    }
    String own =
        name.kind() == Term.Kind.QUOTED_NAME ? Quotes.name(name.text()) : Names.fold(name.text());
    return name.qualifiers().isEmpty() ? own : String.join(".", name.qualifiers()) + "." + own;
  }
}
