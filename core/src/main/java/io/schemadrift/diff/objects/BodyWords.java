package io.schemadrift.diff.objects;

import io.schemadrift.model.sql.SqlDialect;
import io.schemadrift.model.sql.SqlDialect.Flag;
import io.schemadrift.model.sql.SqlToken;
import io.schemadrift.model.sql.SqlToken.Kind;
import io.schemadrift.model.sql.SqlTokenizer;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** How an engine splits the text of an object into words, and which two of them are the same. */
record BodyWords(String engine) {
  private static final Set<String> BEFORE_A_TABLE =
      Set.of("from", "join", "into", "update", "table");
  private static final SqlDialect JAVA =
      SqlDialect.PLAIN.with(
          Flag.SLASH_COMMENTS, Flag.BACKSLASH_IN_STRINGS, Flag.BACKSLASH_IN_DOUBLE_QUOTES);

  /** What follows a quote that closed nothing: a word, or on its line a comment with a quote. */
  private static final Pattern STILL_IN_THE_STRING =
      Pattern.compile("[\\p{L}\\p{N}#]|[^\\n'\"]*?(#|-- |/\\*)[^\\n]*['\"]");

  static List<String> ofJava(String source) {
    // A decrement would start a comment in SQL.
    return SqlTokenizer.tokenize(source.replace("--", "-\0-"), JAVA).stream()
        .map(token -> token.kind() + token.text())
        .toList();
  }

  /** The words, without a last semicolon. A text whose strings are in doubt is one word. */
  List<SqlToken> of(String sql) {
    SqlDialect dialect =
        switch (engine) {
          case "postgresql", "duckdb" -> SqlDialect.POSTGRESQL;
          case "sqlite" -> SqlDialect.SQLITE;
          // Both show a backslash in a body without its escape, and MySQL a quote too.
          case "mysql", "mariadb" -> SqlDialect.mySql("NO_BACKSLASH_ESCAPES");
          default -> SqlDialect.ANY;
        };
    List<SqlToken> tokens = SqlTokenizer.tokenize(sql, dialect);
    if (engine.equals("mysql") && tokens.stream().anyMatch(token -> endsInDoubt(token, sql))) {
      return List.of(new SqlToken(Kind.STRING, sql, 0, sql.length()));
    }
    boolean closed = !tokens.isEmpty() && tokens.get(tokens.size() - 1).is(";");
    return closed ? tokens.subList(0, tokens.size() - 1) : tokens;
  }

  private static boolean endsInDoubt(SqlToken token, String sql) {
    char quote = sql.charAt(token.start());
    return (quote == '\'' || quote == '"')
        && (token.end() - token.start() < token.text().length() + 2
            || STILL_IN_THE_STRING.matcher(sql).region(token.end(), sql.length()).lookingAt());
  }

  boolean same(List<SqlToken> first, List<SqlToken> second, int at) {
    SqlToken was = first.get(at);
    SqlToken is = second.get(at);
    if (!was.isName() || !is.isName()) {
      return was.kind() == is.kind()
          && was.text().replace("\r\n", "\n").equals(is.text().replace("\r\n", "\n"));
    }
    return switch (engine) {
      case "duckdb" -> was.text().equalsIgnoreCase(is.text());
      // In these, double quotes may make a string. In MySQL a table's name has its letter case.
      case "sqlite" -> equal(was, is, was.isWord() || is.isWord());
      case "mysql", "mariadb" ->
          equal(
              was,
              is,
              was.isWord()
                  && is.isWord()
                  && (at == 0 || !BEFORE_A_TABLE.contains(first.get(at - 1).lower())));
      default ->
          (was.isWord() ? was.lower() : was.text()).equals(is.isWord() ? is.lower() : is.text());
    };
  }

  private static boolean equal(SqlToken was, SqlToken is, boolean inAnyCase) {
    return inAnyCase ? was.text().equalsIgnoreCase(is.text()) : was.text().equals(is.text());
  }

  /** Any rename makes SQLite put its double-quoted strings in single quotes. */
  boolean requoted(SqlToken was, SqlToken is) {
    return engine.equals("sqlite")
        && was.kind() == Kind.QUOTED_NAME
        && is.kind() == Kind.STRING
        && was.text().equals(is.text());
  }

  /** Whether the engine finds a routine by its name in any letter case. */
  boolean foldsRoutines() {
    return Set.of("mysql", "mariadb", "duckdb").contains(engine);
  }
}
