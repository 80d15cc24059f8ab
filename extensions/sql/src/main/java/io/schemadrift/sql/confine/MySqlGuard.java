package io.schemadrift.sql.confine;

import io.schemadrift.model.ObjectKind;
import io.schemadrift.model.sql.Quotes;
import io.schemadrift.model.sql.SqlToken;
import io.schemadrift.sql.scratch.ScratchDatabase;
import io.schemadrift.sql.text.Dump;
import io.schemadrift.sql.text.Script;
import io.schemadrift.sql.text.Splitter;
import io.schemadrift.sql.text.Statement;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Keeps the scripts of MySQL and MariaDB inside, where any name can lead to another database. */
final class MySqlGuard extends Guard {
  private static final Pattern DUMPED = Pattern.compile("(?m)^-- Host: .* Database: (\\S.*)$");
  private static final Pattern DATABASE =
      Outline.starts("(create( or replace)?|alter) (database|schema)");
  private static final Set<String> DATABASE_OPTIONS =
      Set.of("default", "character", "charset", "collate");

  /** They need rights that a scratch account may lack, or would garble what the driver sends. */
  private static final Pattern IDLE =
      Outline.starts(
          """
          set (.* )?sql_log_bin
          set (names|character set|charset|character_set_client|character_set_results)
          (lock|unlock) (table|tables)""");

  private static final Pattern COMPOUND =
      Outline.starts("begin not atomic|if|case|loop|while|repeat|for");
  private static final Pattern WITH_SETTINGS = Outline.starts("set statement .* for \\S+");

  private static final Pattern DEFINED =
      Outline.starts("(create|alter) (or replace )?(algorithm = \\S+ )?definer =");

  private final Qualifiers qualifiers;
  private final BuiltSql builtSql;

  MySqlGuard(ScratchDatabase scratch) {
    super(scratch);
    qualifiers = new Qualifiers(scratch, databases);
    builtSql = new BuiltSql(scratch, qualifiers);
  }

  @Override
  public void start(Script script) {
    Matcher dumped = DUMPED.matcher(script.text());
    if (Dump.of(script.text()).isPresent() && dumped.find()) {
      databases.enter(dumped.group(1).strip());
    }
  }

  @Override
  Verdict judge(Outline statement, Edits edits) throws SQLException {
    List<SqlToken> tokens = statement.tokens();
    if (statement.isAt(0, "use") && tokens.size() > 1) {
      databases.enter(tokens.get(1).text());
      return Verdict.skip("USE");
    } else if (statement.isAt(0, "source")) {
      return Verdict.refuse(
          "SOURCE is a command of the engine's own client, and is not run. To run several files, give their folder");
    } else if (statement.is(DATABASE)) {
      return defaults(statement);
    } else if (statement.is(IDLE)) {
      return Verdict.IGNORED;
    } else if (statement.is(reach.skipped())) {
      return Verdict.skip(statement.kind());
    } else if (statement.is(WITH_SETTINGS)) {
      return judge(Outline.of(tokens.subList(statement.indexOf("for") + 1, tokens.size())), edits);
    } else if (statement.is(COMPOUND) && routines.leaves(statement)) {
      return Verdict.refuse("This block" + LEAVES);
    } else if (statement.is(BuiltSql.DYNAMIC)) {
      return dynamic(statement, edits);
    } else if (statement.is(DEFINED)) {
      withoutDefiner(statement, edits);
    } else if (statement.isAt(0, "set") && statement.indexOf("sql_mode") > 0) {
      withoutRemovedMode(statement, edits);
    }
    Optional<String> stranger = qualifiers.redirect(statement, edits);
    if (stranger.isPresent()) {
      return Verdict.refuse(
          "%s lies in another database than the scratch one, so the statement is not run. If that is the scripts' own database, start them with USE"
              .formatted(stranger.get()));
    }
    return withBuiltSql(statement, super.judge(statement, edits));
  }

  private Verdict withBuiltSql(Outline statement, Verdict verdict) throws SQLException {

    boolean runsNow = statement.isAt(0, "call") || statement.is(COMPOUND);
    Optional<String> named = builtSql.target(statement, runsNow);
    if (named.isPresent() && runsNow) {
      return Verdict.refuse(
          "This may build SQL for %s, so it is not run. Write DATABASE() for the scripts' own"
              .formatted(named.get()));
    } else if (named.isPresent()) {
      routines.ban(statement);
    }
    return verdict;
  }

  /**
   * A database's character set and collation become those of its tables, so they are taken over.
   */
  private Verdict defaults(Outline statement) {
    List<SqlToken> tokens = statement.tokens();
    int at = statement.isAt(1, "or") ? 4 : 2;
    at += statement.isAt(at, "if") ? 3 : 0;
    if (at < tokens.size()
        && !(tokens.get(at).isWord() && DATABASE_OPTIONS.contains(tokens.get(at).lower()))) {
      String name = tokens.get(at++).text();
      if (databases.filled().filter(own -> !own.equals(name)).isPresent()) {
        return Verdict.skip(statement.kind());
      } else if (statement.isAt(0, "create")) {
        databases.declare(name);
      }
    }
    StringBuilder options = new StringBuilder();
    for (; at < tokens.size(); at++) {
      int value = at + (statement.isAt(at + 1, "=") ? 2 : 1);
      boolean collation = statement.isAt(at, "collate");
      if (value < tokens.size()
          && (collation || statement.isAt(at, "set") || statement.isAt(at, "charset"))) {
        options
            .append(collation ? " COLLATE " : " CHARACTER SET ")
            .append(Quotes.within("`", tokens.get(value).text()));
      }
    }
    return options.isEmpty()
        ? Verdict.skip(statement.kind())
        : Verdict.run("ALTER DATABASE " + scratch.name() + options);
  }

  /** The statement in a string or a variable is judged like any other. */
  private Verdict dynamic(Outline statement, Edits edits) throws SQLException {
    List<SqlToken> tokens = statement.tokens();
    int from = statement.isAt(0, "prepare") ? 3 : 2;
    int to = statement.indexOf("using") < 0 ? tokens.size() : statement.indexOf("using");
    if (from >= to || routines.called(statement).isPresent()) {
      return super.judge(statement, edits);
    }
    int start = tokens.get(from).start();
    int end = tokens.get(to - 1).end();
    String sql =
        scratch.ask("SELECT " + edits.original(start, end)).stream().findFirst().orElse("");
    Script script = new Script(sql, scratch.dialect());
    Statement inner = Splitter.ofWholeStatements(script).next();
    Verdict verdict = inner == null ? Verdict.run(sql) : judge(script, inner);
    if (verdict.action() == Verdict.Action.REFUSE) {
      return verdict;
    }
    String judged = verdict.action() == Verdict.Action.RUN ? verdict.text() : "DO 0";
    if (inner != null && !judged.equals(script.text().substring(inner.start(), inner.end()))) {
      edits.replace(start, end, Quotes.string(judged.replace("\\", "\\\\")));
    }
    return new Verdict(Verdict.Action.RUN, edits.result(), verdict.skipped());
  }

  /** The dumps of MySQL 5 and MariaDB set a mode around each routine that MySQL 8 has removed. */
  private void withoutRemovedMode(Outline statement, Edits edits) throws SQLException {
    for (SqlToken modes : statement.strings()) {
      if (modes.text().contains("NO_AUTO_CREATE_USER")
          && scratch.ask("SELECT 1 FROM DUAL WHERE VERSION() LIKE '%MariaDB%'").isEmpty()) {
        edits.replace(
            modes.start(),
            modes.end(),
            Quotes.string(
                modes.text().replaceFirst("NO_AUTO_CREATE_USER,|,?NO_AUTO_CREATE_USER$", "")));
      }
    }
  }

  /** The account need not exist here. Its parts stand side by side, as in {@code `a`@`b`}. */
  private static void withoutDefiner(Outline statement, Edits edits) {
    List<SqlToken> tokens = statement.tokens();
    int first = statement.indexOf("definer");
    int last = Math.min(first + 2, tokens.size() - 1);
    while (last + 1 < tokens.size()
        && (statement.isAt(last, "@")
            || statement.isAt(last + 1, "@")
            || (tokens.get(last).end() == tokens.get(last + 1).start()
                && (tokens.get(last).kind() != SqlToken.Kind.QUOTED_NAME)))) {
      last++;
    }
    edits.replace(tokens.get(first).start(), tokens.get(last).end(), "");
  }

  @Override
  public Set<ObjectKind> incomplete() {
    return Set.of(ObjectKind.GRANT);
  }
}
