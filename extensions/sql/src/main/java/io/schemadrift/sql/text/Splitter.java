package io.schemadrift.sql.text;

import io.schemadrift.model.sql.SqlDialect;
import io.schemadrift.model.sql.SqlToken;
import io.schemadrift.model.sql.SqlTokenizer;
import io.schemadrift.sql.text.Dialect.Engine;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Splits a script at its delimiters, at lines that say {@code GO}, and at its client's commands.
 */
public final class Splitter {
  private static final Pattern DELIMITER = Pattern.compile("(?i)delimiter[ \\t]++(\\S++)");
  private static final Pattern END_OF_ROWS = Pattern.compile("\n\\\\\\.[ \\t]*+(?=\n|\\z)");

  private final String text;
  private final Engine engine;
  private final SqlDialect dialect;
  private final SqlTokenizer tokenizer;
  private final boolean whole;
  private String delimiter = ";";
  private int from;
  private int lastEnd;

  private Splitter(Script script, boolean whole) {
    text = script.text();
    engine = script.dialect().engine();
    dialect =
        whole && engine == Engine.MYSQL
            ? script.dialect().tokens().with(SqlDialect.Flag.CODE_IN_COMMENTS)
            : script.dialect().tokens();
    tokenizer = SqlTokenizer.over(text, dialect);
    this.whole = whole;
    from = text.startsWith("\uFEFF") ? 1 : 0;
  }

  /** Gives statements as the engine takes them: a routine with its whole body. */
  public static Splitter ofWholeStatements(Script script) {
    return new Splitter(script, true);
  }

  /** Splits within bodies too, for those who look for the statements there. */
  static Splitter ofPieces(Script script) {
    return new Splitter(script, false);
  }

  /** The next statement, or null at the end. */
  public @Nullable Statement next() {
    List<SqlToken> tokens = new ArrayList<>();
    Blocks blocks = new Blocks(engine);
    while (true) {
      SqlToken token = tokenizer.next().orElse(null);
      if (token == null) {
        return tokens.isEmpty() ? null : statement(tokens, text.length());
      }
      boolean startsLine = startsLine(token);
      int end = delimiterIn(token);
      if (startsLine && isCommand(token, tokens.isEmpty())) {
        if (tokens.isEmpty()) {
          return command(token);
        }
        tokenizer.seek(token.start());
        return statement(tokens, token.start());
      } else if (tokens.isEmpty() && changesDelimiter(token)) {
        continue;
      } else if (end >= 0) {
        // A delimiter such as $$ can be the tail of a word.
        tokens.addAll(tokensBetween(token.start(), end));
        skipTo(end + delimiter.length());
      } else if (isGo(token) || (token.is(";") && !isWithinABody(blocks))) {
        end = token.start();
        lastEnd = token.end();
      } else {
        lastEnd = token.end();
        tokens.add(token);
        blocks.follow(tokens);
        continue;
      }
      if (!tokens.isEmpty()) {
        return statement(tokens, end);
      }
      from = lastEnd;
    }
  }

  private boolean isWithinABody(Blocks blocks) {
    return whole && (delimiter.equals(";") ? blocks.isOpen() : blocks.hasBody());
  }

  private int delimiterIn(SqlToken token) {
    boolean quoted =
        token.kind() == SqlToken.Kind.STRING || token.kind() == SqlToken.Kind.QUOTED_NAME;
    for (int at = token.start(); !quoted && !delimiter.equals(";") && at < token.end(); at++) {
      if (text.startsWith(delimiter, at)) {
        return at;
      }
    }
    return -1;
  }

  private boolean changesDelimiter(SqlToken token) {
    if (!whole || engine != Engine.MYSQL || !token.is("delimiter")) {
      return false;
    }
    Matcher line = DELIMITER.matcher(text).region(token.start(), text.length());
    if (!line.lookingAt()) {
      return false;
    }
    delimiter = line.group(1);
    skipTo(endOfLine(line.end()));
    from = lastEnd;
    return true;
  }

  private boolean isCommand(SqlToken token, boolean first) {
    return token.is("\\")
        || (whole
            && first
            && (engine == Engine.MYSQL ? token.is("use") && standsAlone(token) : token.is(".")));
  }

  /** MySQL's client takes USE without a semicolon. */
  private boolean standsAlone(SqlToken token) {
    return tokensBetween(token.start(), endOfLine(token.start())).size() == 2
        && delimiter.equals(";");
  }

  private Statement command(SqlToken first) {
    int end = endOfLine(first.start());
    skipTo(end);
    return withRows(
        new Statement(tokensBetween(first.start(), end), first.start(), end, true, null));
  }

  private Statement statement(List<SqlToken> tokens, int end) {
    // Only MySQL's comments can hold the start of a statement.
    int start = engine == Engine.MYSQL ? from : tokens.get(0).start();
    return withRows(new Statement(tokens, start, end, false, null));
  }

  private Statement withRows(Statement statement) {
    from = lastEnd;
    if (!statement.copiesFromScript()) {
      return statement;
    }
    int start = endOfLine(statement.end());
    Matcher last = END_OF_ROWS.matcher(text);
    if (!last.find(start)) {
      return statement;
    }
    skipTo(last.end());
    String rows = text.substring(start + 1, last.start() + 1);
    return new Statement(
        statement.tokens(), statement.start(), statement.end(), statement.isCommand(), rows);
  }

  private List<SqlToken> tokensBetween(int start, int end) {
    return SqlTokenizer.tokenize(text.substring(start, end), dialect).stream()
        .map(one -> new SqlToken(one.kind(), one.text(), start + one.start(), start + one.end()))
        .toList();
  }

  private void skipTo(int offset) {
    tokenizer.seek(offset);
    lastEnd = offset;
  }

  private int endOfLine(int offset) {
    int end = text.indexOf('\n', offset);
    return end < 0 ? text.length() : end;
  }

  private boolean startsLine(SqlToken token) {
    int at = token.start() - 1;
    while (at >= lastEnd && text.charAt(at) != '\n') {
      at--;
    }
    return lastEnd == 0 || at >= lastEnd;
  }

  /** No engine that runs scripts here knows the word, so there it is a name. */
  private boolean isGo(SqlToken token) {
    return !whole
        && token.is("go")
        && text.startsWith("\n", token.start() - 1)
        && tokensBetween(token.end(), endOfLine(token.end())).isEmpty();
  }
}
