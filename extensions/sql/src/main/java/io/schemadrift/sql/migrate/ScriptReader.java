package io.schemadrift.sql.migrate;

import static io.schemadrift.sql.migrate.DdlWords.OTHER_KINDS;
import static io.schemadrift.sql.migrate.DdlWords.RELATIONS;

import io.schemadrift.model.sql.SqlToken;
import io.schemadrift.sql.parse.Unparsed;
import io.schemadrift.sql.text.Dialect;
import io.schemadrift.sql.text.Dialect.Engine;
import io.schemadrift.sql.text.MySqlText;
import io.schemadrift.sql.text.Script;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the statements of migration scripts, also those in strings that a script runs. */
final class ScriptReader {
  private static final int DEEPEST_STRING = 3;

  /** These name statements without running them, as {@code GRANT DROP TABLE} does. */
  private static final Set<String> NO_STATEMENTS_INSIDE =
      Set.of("grant", "revoke", "deny", "comment");

  private static final Set<String> RUNS_STRINGS = Set.of("do", "exec", "execute", "prepare");

  /** Flyway puts a schema in place of {@code ${schema}}, and any may be meant. */
  private static final Pattern SCHEMA_PLACEHOLDER =
      Pattern.compile("[\"`\\[]?\\$\\{[\\w:.-]++}[\"`\\]]?\\.");

  private final Dialect dialect;
  private final Steps steps;
  private final List<String> computed = new ArrayList<>();
  private String file = "";

  ScriptReader(Dialect dialect, Steps steps) {
    this.dialect = dialect;
    this.steps = steps;
  }

  /** A message for each rename whose names are put together when it runs. */
  List<String> computedRenames() {
    return computed;
  }

  void read(MigrationScript migration) {
    file = migration.name();
    steps.startScript();
    String text = SCHEMA_PLACEHOLDER.matcher(migration.text()).replaceAll("");
    try {
      read(
          new Script(
              dialect.engine() == Engine.MYSQL ? MySqlText.plain(text, dialect) : text, dialect),
          0,
          0);
    } catch (Unparsed e) {
      throw new IllegalArgumentException(message(e.line(), e.getMessage()), e);
    }
  }

  private String message(int line, @Nullable String cause) {
    return "Cannot read the rename in " + file + ":" + line + ": " + cause;
  }

  /**
   * {@code depth} counts the strings that hold the script, and {@code above} the lines before it.
   */
  private void read(Script script, int depth, int above) {
    List<List<SqlToken>> statements = script.statements();
    boolean runsStrings = statements.stream().anyMatch(ScriptReader::runsStrings);
    for (List<SqlToken> tokens : statements) {
      Words whole = new Words(script, tokens);
      if (whole.isAt(0, NO_STATEMENTS_INSIDE)) {
        continue;
      }
      for (List<SqlToken> part : DdlWords.split(whole)) {
        try {
          Words words = new Words(script, part);
          if (depth > 0
              && words.peek(0).is("rename")
              && !words.isAt(1, OTHER_KINDS)
              && !words.isAt(1, RELATIONS)) {
            throw words.unreadable("it is a part of a statement");
          }
          statement(words, depth > 0 || part.get(0).start() > tokens.get(0).start(), above);
        } catch (Unparsed e) {
          if (depth == 0) {
            throw e;
          }
          computed.add(message(above + e.line(), "it is put together when the script runs"));
        }
      }
      boolean setsVariable = tokens.stream().anyMatch(token -> token.is("@") || token.is(":"));
      if (depth < DEEPEST_STRING && (runsStrings(tokens) || (runsStrings && setsVariable))) {
        readStrings(whole, depth, above);
      }
    }
  }

  private static boolean runsStrings(List<SqlToken> tokens) {
    return tokens.stream().anyMatch(token -> token.isWord() && RUNS_STRINGS.contains(token.lower()))
        && !tokens.get(0).is("insert")
        && !tokens.get(0).is("create")
        && tokens.stream()
            .noneMatch(token -> token.lower().startsWith("sp_") && !token.is("sp_executesql"));
  }

  private void readStrings(Words statement, int depth, int above) {
    for (SqlToken token : statement.all()) {
      if (token.kind() == SqlToken.Kind.STRING) {
        read(
            new Script(token.text(), dialect),
            depth + 1,
            above + statement.script().lineOf(token) - 1);
      }
    }
  }

  private void statement(Words words, boolean optional, int above) {
    if (!DdlWords.isSpRename(words.peek(0))) {
      new DdlReader(dialect, steps).read(words, optional);
      return;
    }
    SqlToken call = words.take();
    if (!SpRename.read(words, optional, steps)) {
      computed.add(message(above + words.script().lineOf(call), "a variable holds a name"));
    }
  }
}
