package io.schemadrift.diff.sql;

import io.schemadrift.diff.sql.Term.Kind;
import io.schemadrift.model.sql.Ascii;
import io.schemadrift.model.sql.SqlToken;
import io.schemadrift.model.sql.SqlTokenizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Gathers SQL tokens into terms: dotted names, operators, casts and bracketed groups. */
final class TermParser {
  /** A text that nests deeper is compared token by token, which keeps every recursion shallow. */
  private static final int MAX_DEPTH = 150;

  private static final Map<String, String> SYNONYMS = Map.of("!=", "<>", "==", "=");
  private static final String OPERATOR_CHARACTERS = "<>=!~|&@#?^";
  private static final Set<String> FURTHER_WORDS_OF_A_TYPE =
      Keywords.words(
          "varying precision with without time zone year month day hour minute second to");

  private static final int MOST_CASTS_IN_A_ROW = 4;
  private static final Set<String> TYPES_OF_LITERALS = Keywords.words("date time timestamp");
  private static final Set<String> CHARACTER_SETS =
      Keywords.words("n _utf8 _utf8mb3 _utf8mb4 _latin1 _ascii");

  private final String text;
  private final UnaryOperator<String> spelling;
  private final List<SqlToken> tokens;
  private int next;
  private boolean tooDeep;

  private TermParser(String text, UnaryOperator<String> spelling) {
    this.text = text;
    this.spelling = spelling;
    this.tokens = SqlTokenizer.tokenize(text);
  }

  /** The terms of a text, with each name as {@code spelling} gives it. */
  static List<Term> parse(String text, UnaryOperator<String> spelling) {
    TermParser parser = new TermParser(text, spelling);
    List<Term> terms = parser.sequence("", 0);
    return parser.tooDeep ? List.of(Term.of(Kind.OPERATOR, parser.eachToken())) : terms;
  }

  private String eachToken() {
    return tokens.stream()
        .map(token -> text.substring(token.start(), token.end()))
        .collect(Collectors.joining(" "));
  }

  /** Reads up to {@code close}, and past it. */
  private List<Term> sequence(String close, int depth) {
    List<Term> terms = new ArrayList<>();
    while (next < tokens.size() && !closes(close, terms)) {
      if (depth > MAX_DEPTH) {
        tooDeep = true;
        next = tokens.size();
      } else if (at("cast") && at(1, "(")) {
        next += 2;
        terms.add(Term.cast(sequence("as", depth + 1), typeBeforeBracket()));
      } else if (at("(")) {
        terms.add(group(")", depth));
      } else if (at("[")) {
        terms.add(group("]", depth));
      } else if (at("case")) {
        terms.add(group("end", depth));
      } else if (at(":") && at(1, ":") && next + 2 < tokens.size() && takesACast(terms)) {
        next += 2;
        terms.add(Term.cast(removeOperand(terms), typeAfterColons()));
      } else if (at(";")) {
        next++;
      } else {
        terms.add(literalOrSingle());
      }
    }
    next++;
    return terms;
  }

  private Term group(String close, int depth) {
    String open = tokens.get(next++).lower();
    return Term.group(open, sequence(close, depth + 1));
  }

  /** SQLite lets a column be called {@code end}. */
  private boolean closes(String close, List<Term> terms) {
    Term last = Term.last(terms);
    return at(close)
        && !(at("end")
            && (last.kind() == Kind.OPERATOR
                || last.isWord("when")
                || last.isWord("then")
                || last.isWord("else")));
  }

  private static boolean takesACast(List<Term> terms) {
    int casts = 0;
    for (Term term = Term.last(terms);
        term.kind() == Kind.CAST;
        term = Term.at(term.children(), 0)) {
      casts++;
    }
    return !terms.isEmpty() && casts < MOST_CASTS_IN_A_ROW;
  }

  /** Takes the last value off the list: a term, with the name before it if it is a call. */
  private static List<Term> removeOperand(List<Term> terms) {
    int start = terms.size() - 1;
    Term before = Term.at(terms, start - 1);
    if (terms.get(start).kind() == Kind.GROUP
        && before.isName()
        && !Keywords.expectsOperand(before)) {
      start--;
    }
    List<Term> tail = terms.subList(start, terms.size());
    List<Term> operand = List.copyOf(tail);
    tail.clear();
    return operand;
  }

  private String typeBeforeBracket() {
    int first = next;
    for (int open = 1; next < tokens.size() && open > 0; next++) {
      open += at("(") ? 1 : 0;
      open -= at(")") ? 1 : 0;
    }
    return source(first, next - 1);
  }

  private String typeAfterColons() {
    int first = next++;
    while (next < tokens.size()) {
      if (at(".") && next + 1 < tokens.size()) {
        next += 2;
      } else if (at("(") || at("[")) {
        String close = at("(") ? ")" : "]";
        do {
          next++;
        } while (next < tokens.size() && !tokens.get(next - 1).is(close));
      } else if (tokens.get(next).isWord()
          && FURTHER_WORDS_OF_A_TYPE.contains(tokens.get(next).lower())
          && (!at("with") || at(1, "time"))) {
        next++;
      } else {
        break;
      }
    }
    return source(first, next);
  }

  private String source(int from, int to) {
    return from < to ? text.substring(tokens.get(from).start(), tokens.get(to - 1).end()) : "";
  }

  /** Reads {@code DATE '2020-01-01'} as a cast, and drops the character set before a string. */
  private Term literalOrSingle() {
    String word = tokens.get(next).isWord() ? tokens.get(next).lower() : "";
    int string = next + (at(1, "with") && at(2, "time") && at(3, "zone") ? 4 : 1);
    if (string < tokens.size() && tokens.get(string).kind() == SqlToken.Kind.STRING) {
      if (TYPES_OF_LITERALS.contains(word)) {
        String type = source(next, string);
        next = string;
        return Term.cast(List.of(single()), type);
      }
      next += CHARACTER_SETS.contains(word) ? 1 : 0;
    }
    return single();
  }

  private Term single() {
    SqlToken token = tokens.get(next++);
    return switch (token.kind()) {
      case STRING -> Term.of(Kind.STRING, token.text());
      case NUMBER -> Term.of(Kind.NUMBER, token.text());
      case SYMBOL -> operator(token);
      case WORD, QUOTED_NAME -> name(token);
    };
  }

  private Term name(SqlToken first) {
    // The key of a DuckDB struct keeps its letter case, and shows in results.
    if (at(":") && at(1, "=")) {
      return Term.of(Kind.STRING, first.text());
    }
    List<String> qualifiers = new ArrayList<>();
    SqlToken last = first;
    while (at(".") && next + 1 < tokens.size() && tokens.get(next + 1).isName()) {
      qualifiers.add(spelled(last));
      last = tokens.get(next + 1);
      next += 2;
    }
    return new Term(
        last.isWord() ? Kind.WORD : Kind.QUOTED_NAME, spelled(last), qualifiers, List.of());
  }

  private String spelled(SqlToken name) {
    return spelling.apply(name.isWord() ? Ascii.fold(name.text()) : name.text());
  }

  private Term operator(SqlToken first) {
    StringBuilder symbol = new StringBuilder(first.text());
    boolean arrow = first.is("-") && at(">");
    while ((arrow || OPERATOR_CHARACTERS.contains(first.text()))
        && next < tokens.size()
        && tokens.get(next).isSymbol()
        && tokens.get(next).start() == tokens.get(next - 1).end()
        && OPERATOR_CHARACTERS.contains(tokens.get(next).text())) {
      symbol.append(tokens.get(next++).text());
    }
    String operator = symbol.toString();
    return Term.of(Kind.OPERATOR, SYNONYMS.getOrDefault(operator, operator));
  }

  private boolean at(String wordOrSymbol) {
    return at(0, wordOrSymbol);
  }

  private boolean at(int ahead, String wordOrSymbol) {
    return next + ahead < tokens.size() && tokens.get(next + ahead).is(wordOrSymbol);
  }
}
