package io.schemadrift.sql.confine;

import io.schemadrift.model.ObjectKind;
import io.schemadrift.model.sql.SqlToken;
import io.schemadrift.sql.scratch.ScratchDatabase;
import io.schemadrift.sql.text.Dialect;
import io.schemadrift.sql.text.Script;
import io.schemadrift.sql.text.Statement;
import java.sql.SQLException;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Judges each statement before it runs, so that a script which was written for a real server does
 * nothing to the one that lends the scratch database. It reads text, and so is no sandbox.
 */
public class Guard {
  static final String LEAVES = " reaches outside the scratch database, so it is not run";

  /** They only shape what a client prints, or how it takes an error. */
  private static final Set<String> IDLE_COMMANDS =
      Set.of(
          "restrict",
          "unrestrict",
          "set",
          "unset",
          "echo",
          "qecho",
          "warn",
          "encoding",
          "timing",
          "pset",
          "x",
          "t",
          "a",
          "mode",
          "headers",
          "header",
          "print",
          "bail",
          "timer",
          "dbconfig");

  /** The engine makes these itself, but sqlite3's .schema prints them. */
  private static final Pattern SQLITES_OWN =
      Outline.starts("create table (if not exists )?sqlite_\\w+");

  final ScratchDatabase scratch;
  final Reach reach;
  final Routines routines;
  final DatabaseNames databases = new DatabaseNames();

  Guard(ScratchDatabase scratch) {
    this.scratch = scratch;
    reach = Reach.of(scratch.dialect().engine());
    routines = new Routines(scratch.dialect(), reach);
  }

  public static Guard of(ScratchDatabase scratch) {
    return switch (scratch.dialect().engine()) {
      case POSTGRESQL -> new PostgresGuard(scratch);
      case MYSQL -> new MySqlGuard(scratch);
      default -> new Guard(scratch);
    };
  }

  /** Is told of each script before its statements. */
  public void start(Script script) {}

  public final Verdict judge(Script script, Statement statement) throws SQLException {
    Outline outline = Outline.of(statement.tokens());
    if (statement.isCommand() && !statement.startsWith("use")) {
      return command(script, statement);
    }
    Edits edits = new Edits(script.text(), statement.start(), statement.end());
    Verdict verdict = judge(outline, edits);
    return verdict.action() == Verdict.Action.RUN
        ? databases.fill(outline).map(Verdict::refuse).orElse(verdict)
        : verdict;
  }

  Verdict judge(Outline statement, Edits edits) throws SQLException {
    if (statement.is(reach.skipped())) {
      return Verdict.skip(statement.kind());
    } else if (statement.is(reach.refused())) {
      return Verdict.refuse("This " + statement.kind() + LEAVES);
    } else if (scratch.dialect().engine() == Dialect.Engine.SQLITE && statement.is(SQLITES_OWN)) {
      return Verdict.IGNORED;
    } else if (routines.define(statement)) {
      return Verdict.run(edits.result());
    }
    return routines
        .called(statement)
        .map(name -> Verdict.refuse("This call of " + name + LEAVES))
        .orElseGet(() -> Verdict.run(edits.result()));
  }

  Verdict command(Script script, Statement command) {
    String name = command.tokens().stream().skip(1).findFirst().map(SqlToken::lower).orElse("");
    return IDLE_COMMANDS.contains(name)
        ? Verdict.IGNORED
        : Verdict.refuse(
            "%s%s is a command of the engine's own client, and is not run. To run several files, give their folder"
                .formatted(command.tokens().get(0).text(), name));
  }

  /** What the scripts call the database that they fill. */
  public final Optional<String> databaseName() {
    return databases.filled();
  }

  /** The kinds of object of which some may have been left out. */
  public Set<ObjectKind> incomplete() {
    return Set.of();
  }
}
