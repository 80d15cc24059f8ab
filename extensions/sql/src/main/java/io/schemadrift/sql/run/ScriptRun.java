package io.schemadrift.sql.run;

import io.schemadrift.jdbc.connect.Failures;
import io.schemadrift.jdbc.connect.MaskedCauses;
import io.schemadrift.model.Warning;
import io.schemadrift.source.SnapshotException;
import io.schemadrift.sql.confine.Guard;
import io.schemadrift.sql.confine.Verdict;
import io.schemadrift.sql.migrate.MigrationScript;
import io.schemadrift.sql.scratch.ScratchDatabase;
import io.schemadrift.sql.text.Dump;
import io.schemadrift.sql.text.Script;
import io.schemadrift.sql.text.Splitter;
import io.schemadrift.sql.text.SqlFiles;
import io.schemadrift.sql.text.Statement;
import io.schemadrift.text.Printable;
import io.schemadrift.text.Secrets;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Runs files in one scratch database, and stops at the first statement that fails. */
public final class ScriptRun {
  private static final int LONGEST_MESSAGE = 600;

  /** Where in a statement PostgreSQL found the fault. */
  private static final Pattern POSITION = Pattern.compile("\n  Position: (\\d{1,9})");

  /** The objects that stand in PostgreSQL's way. Its other details may quote a table's rows. */
  private static final Pattern DEPENDENTS =
      Pattern.compile("\n  Detail: (.+ depends on .+(?:\n\\S.*)*+)");

  private static final Set<String> STATES_OF_DEPENDENTS = Set.of("2BP01", "0A000");

  /** How the engines say that a table or a schema is missing. Not all give an SQL state. */
  private static final Pattern MISSING =
      Pattern.compile(
          "(?i)no such table|(?:^|: )(?:table|relation|schema) (?:with name )?\\S+"
              + " (?:does not exist|doesn't exist|not found)");

  private static final String STARTS_EMPTY =
      " Scripts start from an empty database. If this one builds on others, give a folder that also"
          + " holds them or a dump of the schema.";

  private final ScratchDatabase scratch;
  private final Guard guard;
  private final Session session;
  private final Placeholders placeholders;
  private final Secrets secrets;
  private final String advice;
  private final String product;
  private final Map<String, Integer> skipped = new LinkedHashMap<>();

  /** The advice follows each message of the engine. */
  public ScriptRun(
      ScratchDatabase scratch,
      Guard guard,
      Map<String, String> placeholders,
      Duration timeout,
      Secrets secrets,
      String advice)
      throws SQLException {
    this.scratch = scratch;
    this.guard = guard;
    this.placeholders = new Placeholders(placeholders, scratch);
    this.secrets = secrets;
    this.advice = advice;
    session = new Session(scratch, timeout);
    product = scratch.connection().getMetaData().getDatabaseProductName().toLowerCase(Locale.ROOT);
  }

  public void run(List<Path> files) {
    for (int i = 0; i < files.size(); i++) {
      run(files.get(i), i == 0, i == files.size() - 1);
    }
  }

  private void run(Path file, boolean first, boolean last) {
    String text = SqlFiles.readToRun(file);
    boolean isDump = Dump.of(text).filter(dump -> dump != Dump.SQLITE).isPresent();
    String forwards = new MigrationScript(file.toString(), text).text();
    Script script =
        new Script(ChangeSets.plain(placeholders.fill(file, forwards), product), scratch.dialect());
    guard.start(script);
    Splitter splitter = Splitter.ofWholeStatements(script);
    // pg_dump --clean starts by dropping what an empty database does not have.
    boolean cleans = first && Dump.of(text).equals(Optional.of(Dump.POSTGRESQL));
    for (Statement next = splitter.next(); next != null; next = splitter.next()) {
      cleans &= !next.startsWith("create");
      if (next.copiesFromScript() && next.rows() == null) {
        throw failure(
            file,
            script.lineOf(next.tokens().get(0)),
            "The rows of this COPY do not end with a line \\. Is the file cut off?",
            null);
      }
      boolean idle =
          (cleans && (next.startsWith("drop") || next.startsWith("alter")))
              || (isDump && last && holdsRows(next));
      if (!idle) {
        run(file, script, next, first && !isDump);
      }
    }
    try {
      session.endFile();
    } catch (SQLException e) {
      throw failure(file, (int) script.text().lines().count(), message(e), e);
    }
  }

  /** Only a later script could need a dump's rows. */
  private static boolean holdsRows(Statement statement) {
    return statement.startsWith("insert")
        || statement.startsWith("replace")
        || statement.startsWith("refresh")
        || statement.rows() != null;
  }

  private void run(Path file, Script script, Statement statement, boolean mayLackHistory) {
    int line = script.lineOf(statement.tokens().get(0));
    if (Thread.currentThread().isInterrupted()) {
      throw failure(file, line, "The thread was interrupted.", null);
    }
    String sql = "";
    try {
      Verdict verdict = guard.judge(script, statement);
      verdict.skipped().forEach(kind -> skipped.merge(kind, 1, Integer::sum));
      if (verdict.action() == Verdict.Action.REFUSE) {
        throw failure(file, line, verdict.text() + ".", null);
      } else if (verdict.action() == Verdict.Action.RUN) {
        Optional<String> unfilled =
            Placeholders.unfilled(script, statement)
                .filter(name -> verdict.text().contains("${" + name + "}"));
        if (unfilled.isPresent()) {
          throw failure(
              file,
              line,
              "${%s} has no value. Give it one with --placeholder %<s=VALUE, or in Java with the option placeholder.%<s."
                  .formatted(unfilled.get()),
              null);
        }
        sql = verdict.text();
        session.run(statement, sql);
      }
    } catch (SQLException e) {
      Matcher position = POSITION.matcher(String.valueOf(e.getMessage()));
      int at = position.find() ? Math.min(sql.length(), Integer.parseInt(position.group(1))) : 0;
      String message = message(e);
      throw failure(
          file,
          line + (int) sql.chars().limit(at).filter(c -> c == '\n').count(),
          message
              + (mayLackHistory && MISSING.matcher(message).find() ? STARTS_EMPTY : "")
              + advice,
          e);
    }
  }

  /** H2 quotes the whole statement, and says what it expected at the end. */
  private String message(SQLException e) {
    String message =
        (Failures.sentence(secrets, String.valueOf(e.getMessage())) + dependents(e))
            .replaceFirst("^\\(conn=\\d+\\) ", "")
            .replaceAll("(?i)" + scratch.name() + "\\.(?=\\S)", "")
            .replace("\\000a", " ");
    int start = Math.max(0, message.indexOf("[*]") - LONGEST_MESSAGE / 4);
    String shown =
        message.length() <= LONGEST_MESSAGE || start < 60
            ? message
            : message.substring(0, 60) + " ... " + message.substring(start);
    return shown.length() <= LONGEST_MESSAGE ? shown : shown.substring(0, LONGEST_MESSAGE) + " ...";
  }

  private String dependents(SQLException e) {
    Matcher detail =
        DEPENDENTS.matcher(secrets.hideInDriverMessage(String.valueOf(e.getMessage())));
    return STATES_OF_DEPENDENTS.contains(String.valueOf(e.getSQLState())) && detail.find()
        ? " Detail: " + detail.group(1).replace("\n", "; ") + "."
        : "";
  }

  private SnapshotException failure(
      Path file, int line, String message, @Nullable SQLException cause) {
    return new SnapshotException(
        Printable.line(file + ":" + line + ": " + message),
        cause == null ? null : MaskedCauses.of(secrets, cause));
  }

  /** Tells of the statements that were left out. */
  public Optional<Warning> warning() {
    String kinds =
        skipped.entrySet().stream()
            .map(kind -> kind.getValue() + " " + kind.getKey())
            .collect(Collectors.joining(", "));
    return skipped.isEmpty()
        ? Optional.empty()
        : Optional.of(
            Warning.of(
                Warning.SCRIPTS_SKIPPED,
                "Statements about roles, files, the server or its databases were not run in the scratch database: "
                    + kinds));
  }
}
