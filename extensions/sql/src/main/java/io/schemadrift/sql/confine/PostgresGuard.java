package io.schemadrift.sql.confine;

import io.schemadrift.model.ObjectKind;
import io.schemadrift.model.sql.Quotes;
import io.schemadrift.model.sql.SqlToken;
import io.schemadrift.sql.scratch.ScratchDatabase;
import io.schemadrift.sql.text.Script;
import io.schemadrift.sql.text.Statement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Keeps psql's scripts inside, and frees them of the roles and settings of their own server. */
final class PostgresGuard extends Guard {
  /** These stay inside, but name roles that this server need not have. */
  private static final Pattern ACCESS =
      Outline.starts(
          """
          grant|revoke|alter default privileges
          alter(?!.* (rename|,) (column |constraint |attribute )?owner to ).* owner to(?!.* , )
          (set|reset)( session| local)? (role|session authorization)""");

  /** The driver insists on UTF-8, and tablespaces and statistics are not compared. */
  private static final Pattern IDLE =
      Outline.starts(
          """
          set( session| local)? (client_encoding|names|default_tablespace|default_with_oids)
          select \\* from pg_catalog \\. pg_restore_\\w+_stats""");

  private static final Pattern SETTING = Outline.starts("set( session| local)? \\w+ (=|to)");
  private static final Pattern POLICY = Outline.starts("(create|alter|drop|comment on) policy");
  private static final Pattern OWNED_SCHEMA =
      Outline.starts("create schema (if not exists )?(\\S+ )?authorization");
  private static final Set<String> ANY_SERVERS_ROLES =
      Set.of("public", "current_user", "current_role", "session_user");

  private final Set<ObjectKind> incomplete = EnumSet.of(ObjectKind.GRANT);

  PostgresGuard(ScratchDatabase scratch) {
    super(scratch);
  }

  @Override
  Verdict judge(Outline statement, Edits edits) throws SQLException {
    if (statement.is(ACCESS)) {
      return Verdict.skip(statement.kind());
    } else if (statement.is(IDLE)) {
      return Verdict.IGNORED;
    } else if (statement.is(SETTING) && isUnknown(statement)) {
      return Verdict.IGNORED;
    } else if (statement.is(POLICY)
        && (incomplete.contains(ObjectKind.POLICY) || lacksARole(statement))) {
      incomplete.add(ObjectKind.POLICY);
      return Verdict.skip("POLICY");
    } else if (statement.isAt(0, "do")) {
      return block(statement, edits);
    }
    List<SqlToken> tokens = statement.tokens();
    if (statement.text().startsWith("create schema ")
        && tokens.size() > 2
        && scratch.dialect().key(tokens.get(2)).equals("public")) {
      edits.replace(tokens.get(1).end(), tokens.get(1).end(), " IF NOT EXISTS");
    }
    int at = statement.indexOf("authorization");
    if (statement.is(OWNED_SCHEMA) && at + 1 < tokens.size()) {
      // Without a name of its own, the schema has its owner's.
      boolean named = !statement.isAt(at - 1, "schema") && !statement.isAt(at - 1, "exists");
      edits.replace(tokens.get(at).start(), tokens.get(named ? at + 1 : at).end(), "");
    }
    return super.judge(statement, edits);
  }

  /** A newer pg_dump sets what an older server does not have. */
  private boolean isUnknown(Outline setting) throws SQLException {
    String name =
        setting.tokens().get(setting.isAt(1, "session") || setting.isAt(1, "local") ? 2 : 1).text();
    return scratch.ask("SELECT pg_catalog.current_setting(?, true)", name).isEmpty();
  }

  private boolean lacksARole(Outline policy) throws SQLException {
    int to = policy.indexOf("to");
    int condition = policy.indexOf("(");
    if (to < 0 || (condition >= 0 && condition < to) || policy.isAt(to - 1, "rename")) {
      return false;
    }
    for (int i = to + 1;
        i < policy.tokens().size() && (i == to + 1 || policy.isAt(i - 1, ","));
        i += 2) {
      String role = scratch.dialect().key(policy.tokens().get(i));
      if (!ANY_SERVERS_ROLES.contains(role)
          && scratch.ask("SELECT 1 FROM pg_catalog.pg_roles WHERE rolname = ?", role).isEmpty()) {
        return true;
      }
    }
    return false;
  }

  /** A DO block runs without the statements that would be skipped outside it. */
  private Verdict block(Outline statement, Edits edits) {
    List<String> skipped = new ArrayList<>();
    for (SqlToken string : statement.strings()) {
      Edits body = new Edits(string.text(), 0, string.text().length());
      for (Outline inner : routines.outline(string.text()).inner()) {
        Outline meant = inner.isAt(0, "execute") ? executed(inner) : inner;
        if (meant.is(reach.skipped()) || meant.is(ACCESS)) {
          List<SqlToken> tokens = inner.tokens();
          body.replace(tokens.get(0).start(), tokens.get(tokens.size() - 1).end(), "NULL");
          skipped.add(meant.kind());
        }
      }
      if (routines.leaves(routines.outline(body.result()))) {
        return Verdict.refuse("This DO block" + LEAVES);
      } else if (!body.isEmpty()) {
        edits.replace(string.start(), string.end(), Quotes.string(body.result()));
      }
    }
    return new Verdict(Verdict.Action.RUN, edits.result(), skipped);
  }

  /** What EXECUTE runs, with a name wherever it computes a part. */
  private Outline executed(Outline execute) {
    return routines.outline(
        execute.strings().stream()
            .map(string -> string.text() + " x ")
            .collect(Collectors.joining()));
  }

  @Override
  Verdict command(Script script, Statement command) {
    if (command.startsWith("\\", "connect") || command.startsWith("\\", "c")) {
      String arguments = script.text().substring(command.tokens().get(1).end(), command.end());
      databases.enter(
          arguments
              .replaceAll("-reuse-previous=\\S+|dbname=|[\"';]", "")
              .strip()
              .split("\\s", -1)[0]);
      return Verdict.skip("\\connect");
    } else if (command.startsWith("\\", "copy")) {
      return command.copiesFromScript()
          ? Verdict.run(script.text().substring(command.start() + 1, command.end()))
          : Verdict.skip("\\copy");
    }
    return super.command(script, command);
  }

  @Override
  public Set<ObjectKind> incomplete() {
    return incomplete;
  }
}
