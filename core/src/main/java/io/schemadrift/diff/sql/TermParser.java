package io.schemadrift.diff.sql;

import io.schemadrift.diff.sql.Term.Kind;
import io.schemadrift.model.sql.SqlToken;
import io.schemadrift.model.sql.SqlTokenizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Gathers SQL tokens into terms: dotted names, operators, casts and bracketed groups. */
final class TermParser {
  /** Deeper brackets stay plain operators, which keeps every recursion over terms shallow. */
  private static final int MAX_DEPTH = 150;

  private static final String OPERATOR_CHARACTERS = "<>=!~|&@#?^";
  private static final Set<String> FURTHER_WORDS_OF_A_TYPE =
      Set.of(
          "varying",
          "precision",
          "with",
          "without",
          "time",
          "zone",
          "year",
          "month",
          "day",
          "hour",
          "minute",
          "second",
          "to");

  private final String text;
  private final List<SqlToken> tokens;
  private int next;

  private TermParser(String text) {
    this.text = text;
    this.tokens = SqlTokenizer.tokenize(text);
  }

  static List<Term> parse(String text) {
    return new TermParser(text).sequence("", 0, false);
  }

  private List<Term> sequence(String close, int depth, boolean inCast) {
    List<Term> terms = new ArrayList<>();
    while (next < tokens.size() && !at(close)) {
      if (inCast && at("as")) {
        return castTo(terms);
      } else if (at("cast") && at(1, "(") && depth < MAX_DEPTH) {
        next += 2;
        terms.addAll(sequence(")", depth + 1, true));
      } else if ((at("(") || at("[")) && depth < MAX_DEPTH) {
        String open = tokens.get(next++).text();
        terms.add(Term.group(open, sequence(open.equals("(") ? ")" : "]", depth + 1, false)));
      } else if (at(":") && at(1, ":") && next + 2 < tokens.size()) {
        next += 2;
        terms.add(castType());
      } else if (at(";")) {
        next++;
      } else {
        terms.add(single());
      }
    }
    next++;
    return terms;
  }

  /** Ends {@code CAST(x AS type)} as if it were {@code (x)::type}. */
  private List<Term> castTo(List<Term> operand) {
    int start = tokens.get(next++).end();
    int end = start;
    for (int open = 1; next < tokens.size(); next++) {
      open += at("(") ? 1 : 0;
      open -= at(")") ? 1 : 0;
      if (open == 0) {
        break;
      }
      end = tokens.get(next).end();
    }
    next++;
    return List.of(Term.group("(", operand), Term.of(Kind.CAST, text.substring(start, end)));
  }

  private Term castType() {
    int start = tokens.get(next++).start();
    while (next < tokens.size()) {
      if (at(".") && next + 1 < tokens.size()) {
        next += 2;
      } else if (at("(") || at("[")) {
        String close = at("(") ? ")" : "]";
        do {
          next++;
        } while (next < tokens.size() && !tokens.get(next - 1).is(close));
      } else if (tokens.get(next).isWord()
          && FURTHER_WORDS_OF_A_TYPE.contains(tokens.get(next).lower())) {
        next++;
      } else {
        break;
      }
    }
    return Term.of(Kind.CAST, text.substring(start, tokens.get(next - 1).end()));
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
    List<String> qualifiers = new ArrayList<>();
    SqlToken last = first;
    while (at(".") && next + 1 < tokens.size() && tokens.get(next + 1).isName()) {
      qualifiers.add(last.text());
      last = tokens.get(next + 1);
      next += 2;
    }
    return new Term(
        last.isWord() ? Kind.WORD : Kind.QUOTED_NAME, last.text(), qualifiers, List.of());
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
    return Term.of(Kind.OPERATOR, operator.equals("!=") ? "<>" : operator);
  }

  private boolean at(String wordOrSymbol) {
    return at(0, wordOrSymbol);
  }

  private boolean at(int ahead, String wordOrSymbol) {
    return next + ahead < tokens.size() && tokens.get(next + ahead).is(wordOrSymbol);
  }
}
