package io.schemadrift.jdbc.catalog;

import java.util.ArrayList;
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
  /** The kinds of term. A number is words and symbols. */
  public enum Kind {
    WORD,
    DOUBLE_QUOTED,
    /** In square brackets or backticks. */
    OTHERWISE_QUOTED,
    STRING,
    SYMBOL,
    GROUP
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
        case DOUBLE_QUOTED, OTHERWISE_QUOTED -> text.append(Identifiers.quoted(term.value));
        case STRING -> text.append('\'').append(term.value.replace("'", "''")).append('\'');
        case GROUP -> {
          append(text.append('('), term.children);
          text.append(')');
        }
      }
    }
  }
}
