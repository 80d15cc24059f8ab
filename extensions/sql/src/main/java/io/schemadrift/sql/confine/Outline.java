package io.schemadrift.sql.confine;

import io.schemadrift.model.sql.SqlToken;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A statement in a form that patterns can match: its words in lower case and its symbols, each
 * followed by a space. A string is a bare {@code '} and a quoted name a bare {@code "}, so neither
 * is ever taken for code.
 */
record Outline(List<SqlToken> tokens, String text) {
  private static final Set<String> BEFORE_A_STATEMENT =
      Set.of(";", "begin", "atomic", "then", "else", "loop", "do", "repeat");
  private static final Pattern TWO_WORDS =
      Pattern.compile("(create|alter|drop|rename|set|comment|security|reassign) [a-z]+ .*");

  static Outline of(List<SqlToken> tokens) {
    return new Outline(
        tokens, tokens.stream().map(Outline::shape).collect(Collectors.joining(" ", "", " ")));
  }

  private static String shape(SqlToken token) {
    return switch (token.kind()) {
      case STRING -> "'";
      case QUOTED_NAME -> "\"";
      default -> token.lower();
    };
  }

  /** A pattern for any of these lines, each of which describes how a statement starts. */
  static Pattern starts(String lines) {
    return Pattern.compile(lines.lines().collect(Collectors.joining("|", "(?:", ") ")));
  }

  boolean is(Pattern start) {
    return start.matcher(text).lookingAt();
  }

  /** What a message calls it, such as CREATE ROLE. It holds only keywords, and so no password. */
  String kind() {
    if (text.startsWith("alter ") && text.contains(" owner to ")) {
      return "OWNER TO";
    } else if (isAt(1, "definer") && indexOf("event") > 0) {
      return "CREATE EVENT";
    }
    String first = shape(tokens.get(0));
    return (TWO_WORDS.matcher(text).matches() ? first + " " + tokens.get(1).text() : first)
        .toUpperCase(Locale.ROOT);
  }

  /** Whatever may be a statement within a body, each up to its semicolon. */
  List<Outline> inner() {
    List<Outline> found = new ArrayList<>();
    int end = 0;
    for (int i = 1; i < tokens.size(); i++) {
      if (tokens.get(i).isWord() && BEFORE_A_STATEMENT.contains(shape(tokens.get(i - 1)))) {
        while (end <= i || (end < tokens.size() && !tokens.get(end).is(";"))) {
          end++;
        }
        found.add(of(tokens.subList(i, end)));
      }
    }
    return found;
  }

  List<SqlToken> strings() {
    return tokens.stream().filter(token -> token.kind() == SqlToken.Kind.STRING).toList();
  }

  /** The index of the first such word or symbol, or -1. */
  int indexOf(String word) {
    for (int i = 0; i < tokens.size(); i++) {
      if (tokens.get(i).is(word)) {
        return i;
      }
    }
    return -1;
  }

  boolean isAt(int index, String word) {
    return index >= 0 && index < tokens.size() && tokens.get(index).is(word);
  }
}
