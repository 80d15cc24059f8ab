package io.schemadrift.sql.parse;

import io.schemadrift.model.sql.SqlToken;
import io.schemadrift.sql.text.Script;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeoutException;
import net.sf.jsqlparser.JSQLParserException;
import net.sf.jsqlparser.parser.CCJSqlParser;
import net.sf.jsqlparser.parser.CCJSqlParserUtil;
import net.sf.jsqlparser.parser.ParseException;
import net.sf.jsqlparser.parser.StringProvider;
import net.sf.jsqlparser.parser.Token;
import net.sf.jsqlparser.statement.Statement;

/** JSqlParser, within limits of size, depth and time. */
final class LimitedParser {
  static final int MAX_CHARACTERS = 1_000_000;
  static final int MAX_DEPTH = 100;
  static final Duration MAX_TIME = Duration.ofSeconds(5);

  /** Idle ones end by themselves, and none keeps the JVM alive. */
  private static final ExecutorService THREADS =
      Executors.newCachedThreadPool(
          task -> {
            Thread thread = new Thread(task, "schemadrift-sql-parser");
            thread.setDaemon(true);
            return thread;
          });

  private LimitedParser() {}

  /**
   * Parses a statement. Its tree has the names and strings of the masked text.
   *
   * @throws Unparsed if it cannot, or if the statement is past a limit
   */
  static Statement parse(MaskedText text) {
    return parse(text, MAX_TIME);
  }

  static Statement parse(MaskedText text, Duration limit) {
    long deadline = System.nanoTime() + limit.toNanos();
    Throwable cause = null;
    // The simple mode is much the faster, and reads nearly everything.
    for (boolean complex : List.of(false, true)) {
      CCJSqlParser parser =
          new CCJSqlParser(new StringProvider(text.toString()))
              .withAllowComplexParsing(complex)
              .withTimeOut(Duration.ofNanos(deadline - System.nanoTime()).toMillis());
      try {
        return CCJSqlParserUtil.parseStatement(parser, THREADS);
      } catch (JSQLParserException e) {
        cause = e.getCause() instanceof ExecutionException inner ? inner.getCause() : e.getCause();
      }
      if (cause instanceof InterruptedException) {
        Thread.currentThread().interrupt();
        throw new CancellationException("Interrupted while parsing SQL");
      } else if (cause instanceof TimeoutException) {
        throw new Unparsed(
            "it takes more than " + limit.toSeconds() + " seconds to parse", text.firstLine());
      } else if (cause instanceof StackOverflowError) {
        throw new Unparsed("it is nested too deeply to parse", text.firstLine());
      }
    }
    Token last = cause instanceof ParseException syntax ? syntax.currentToken : null;
    throw text.unexpectedAt(last == null ? null : last.next);
  }

  /** Refuses a statement that is too long or too deep, before any work is spent on it. */
  static void checkSize(Script script, List<SqlToken> tokens) {
    if (tokens.get(tokens.size() - 1).end() - tokens.get(0).start() > MAX_CHARACTERS) {
      throw new Unparsed(
          "it is longer than " + MAX_CHARACTERS + " characters", script.lineOf(tokens.get(0)));
    }
    int depth = 0;
    for (SqlToken token : tokens) {
      if (token.is("(") || token.is("[") || token.is("{")) {
        if (++depth > MAX_DEPTH) {
          throw new Unparsed(
              "its brackets are more than " + MAX_DEPTH + " deep", script.lineOf(token));
        }
      } else if (token.is(")") || token.is("]") || token.is("}")) {
        depth--;
      }
    }
  }
}
