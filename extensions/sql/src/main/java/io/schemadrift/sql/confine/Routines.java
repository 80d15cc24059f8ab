package io.schemadrift.sql.confine;

import io.schemadrift.model.sql.SqlToken;
import io.schemadrift.sql.text.Dialect;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Knows the routines that reach past the database. A script may define one, but not call it. */
final class Routines {
  private static final Pattern DEFINITION =
      Outline.starts(
          "create (or replace )?(definer = (\\S+ ){1,12}?)?(force |aggregate )?(function|procedure|alias|trigger)");
  private static final Pattern CALLS_NOTHING =
      Outline.starts(
          "drop|comment|alter (function|procedure|routine|extension)|create (or replace )?view");

  private static final Set<String> AFTER_A_NAME = Set.of("(", "as", "for", "deterministic");

  private final Dialect dialect;
  private final Reach reach;
  private final Set<String> leaving;

  Routines(Dialect dialect, Reach reach) {
    this.dialect = dialect;
    this.reach = reach;
    leaving = new HashSet<>(reach.functions());
  }

  /** Whether the statement defines a routine, of which it then takes note. */
  boolean define(Outline statement) {
    if (!statement.is(DEFINITION)) {
      return false;
    }
    name(statement).ifPresent(leaving::remove);
    List<Outline> bodies = new ArrayList<>(List.of(statement));
    if (dialect.engine() == Dialect.Engine.POSTGRESQL) {
      statement.strings().forEach(body -> bodies.add(outline("begin " + body.text())));
    }
    // H2's routines are Java, which can do anything.
    boolean isJava = dialect.engine() == Dialect.Engine.H2 && statement.indexOf("as") > 0;
    if (isJava || bodies.stream().anyMatch(this::leaves)) {
      name(statement).ifPresent(leaving::add);
    }
    return true;
  }

  /** Takes note that this definition leaves, for a reason that only its engine's guard sees. */
  void ban(Outline definition) {
    if (definition.is(DEFINITION)) {
      name(definition).ifPresent(leaving::add);
    }
  }

  /** Whether a body has a statement that leaves, builds one in a string, or calls what does. */
  boolean leaves(Outline body) {
    boolean runsStrings = body.indexOf("execute") >= 0;
    return called(body).isPresent()
        || body.inner().stream()
            .anyMatch(one -> reach.covers(one) || (runsStrings && spellsOneThatLeaves(one)));
  }

  private boolean spellsOneThatLeaves(Outline statement) {
    return !statement.isAt(0, "raise")
        && statement.strings().stream()
            .anyMatch(string -> reach.covers(outline(string.text() + " x")));
  }

  /** The first such routine that the statement calls. */
  Optional<String> called(Outline statement) {
    List<SqlToken> tokens = statement.is(CALLS_NOTHING) ? List.of() : statement.tokens();
    for (int i = 0; i < tokens.size(); i++) {
      boolean isCall = statement.isAt(i + 1, "(") || statement.isAt(i - 1, "call");
      if (isCall && tokens.get(i).isName() && leaving.contains(tokens.get(i).lower())) {
        return Optional.of(tokens.get(i).text());
      }
    }
    return Optional.empty();
  }

  /** Empty for a trigger, which is not called by name. */
  private static Optional<String> name(Outline definition) {
    for (int i = 2; i < definition.tokens().size() && !definition.isAt(i - 1, "trigger"); i++) {
      if (AFTER_A_NAME.contains(definition.tokens().get(i).lower())
          && !definition.isAt(i - 1, "current_user")) {
        return Optional.of(definition.tokens().get(i - 1).lower());
      }
    }
    return Optional.empty();
  }

  Outline outline(String sql) {
    return Outline.of(dialect.tokenize(sql));
  }
}
