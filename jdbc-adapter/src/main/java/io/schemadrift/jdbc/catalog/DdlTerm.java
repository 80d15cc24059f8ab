package io.schemadrift.jdbc.catalog;

import io.schemadrift.model.sql.Quotes;
import io.schemadrift.model.sql.SqlDialect;
import io.schemadrift.model.sql.SqlToken;
import io.schemadrift.model.sql.SqlTokenizer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/**
 * A token or a bracketed group of the DDL that an engine keeps, for what its catalog says nowhere
 * else.
 *
 * @param kind what it is
 * @param value its content, without quotes or escapes
 * @param spaced whether a space or a comment comes before it
 * @param children what a group holds
 */
public record DdlTerm(Kind kind, String value, boolean spaced, List<DdlTerm> children) {
  /** Deeper brackets stay plain symbols, which keeps every recursion over terms shallow. */
  private static final int MAX_DEPTH = 200;

  /** The kinds of term. A number is a word, or a symbol if it has a point. */
  public enum Kind {
    WORD,
    DOUBLE_QUOTED,
    /** In square brackets or backticks. */
    OTHERWISE_QUOTED,
    STRING,
    SYMBOL,
    GROUP
  }

  /** The terms of DDL that an engine has accepted. */
  public static List<DdlTerm> parse(String sql, SqlDialect dialect) {
    // The open groups, innermost first, above one that stands for the whole text.
    Deque<DdlTerm> open = new ArrayDeque<>(List.of(group(false)));
    int depth = 0;
    int end = 0;
    for (SqlToken token : SqlTokenizer.tokenize(sql, dialect)) {
      boolean spaced = token.start() > end;
      end = token.end();
      List<DdlTerm> terms = open.getFirst().children;
      if (token.is("(") && ++depth <= MAX_DEPTH) {
        open.push(group(spaced));
        terms.add(open.getFirst());
      } else if (token.is(")") && depth > 0 && depth-- <= MAX_DEPTH) {
        open.pop();
      } else if (!token.is(";")) {
        terms.add(new DdlTerm(kind(token, sql), token.text(), spaced, List.of()));
      }
    }
    return open.getLast().children;
  }

  private static DdlTerm group(boolean spaced) {
    return new DdlTerm(Kind.GROUP, "", spaced, new ArrayList<>());
  }

  private static Kind kind(SqlToken token, String sql) {
    return switch (token.kind()) {
      case WORD, NUMBER -> token.text().contains(".") ? Kind.SYMBOL : Kind.WORD;
      case QUOTED_NAME ->
          sql.charAt(token.start()) == '"' ? Kind.DOUBLE_QUOTED : Kind.OTHERWISE_QUOTED;
      case STRING -> Kind.STRING;
      case SYMBOL -> Kind.SYMBOL;
    };
  }

  /** Whether this is that bare word, in any case, or that symbol. */
  public boolean is(String wordOrSymbol) {
    return (kind == Kind.WORD || kind == Kind.SYMBOL) && value.equalsIgnoreCase(wordOrSymbol);
  }

  /** Whether this is a word or a quoted name. */
  public boolean isName() {
    return kind == Kind.WORD || kind == Kind.DOUBLE_QUOTED || kind == Kind.OTHERWISE_QUOTED;
  }

  /** Whether this is a pair of round brackets. */
  public boolean isGroup() {
    return kind == Kind.GROUP;
  }

  /** This term's content as a string literal. */
  public DdlTerm asString() {
    return new DdlTerm(Kind.STRING, value, spaced, List.of());
  }

  /** The items of the first bracketed list among the terms, such as a table's columns. */
  public static List<List<DdlTerm>> firstList(List<DdlTerm> terms) {
    List<List<DdlTerm>> items = new ArrayList<>();
    List<DdlTerm> list =
        terms.stream()
            .filter(DdlTerm::isGroup)
            .findFirst()
            .map(DdlTerm::children)
            .orElse(List.of());
    int start = 0;
    for (int end = 0; end <= list.size(); end++) {
      if (end == list.size() || list.get(end).is(",")) {
        if (end > start) {
          items.add(list.subList(start, end));
        }
        start = end + 1;
      }
    }
    return items;
  }

  /** The terms after the first such word outside brackets, or none if it is not there. */
  public static List<DdlTerm> after(String word, List<DdlTerm> terms) {
    for (int i = 0; i < terms.size(); i++) {
      if (terms.get(i).is(word)) {
        return terms.subList(i + 1, terms.size());
      }
    }
    return List.of();
  }

  /** The terms as standard SQL on one line, without comments. */
  public static String text(List<DdlTerm> terms) {
    StringBuilder text = new StringBuilder();
    append(text, terms);
    return text.toString();
  }

  private static void append(StringBuilder text, List<DdlTerm> terms) {
    int start = text.length();
    for (DdlTerm term : terms) {
      if (term.spaced && text.length() > start) {
        text.append(' ');
      }
      switch (term.kind) {
        case WORD, SYMBOL -> text.append(term.value);
        case DOUBLE_QUOTED, OTHERWISE_QUOTED -> text.append(Quotes.name(term.value));
        case STRING -> text.append(Quotes.string(term.value));
        case GROUP -> {
          append(text.append('('), term.children);
          text.append(')');
        }
      }
    }
  }
}
