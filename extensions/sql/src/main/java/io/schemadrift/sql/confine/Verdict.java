package io.schemadrift.sql.confine;

import java.util.List;

/**
 * What becomes of a statement.
 *
 * @param text the SQL to run, or why it is refused
 * @param skipped the kinds of statement that are left out of it or with it, to tell the user
 */
public record Verdict(Action action, String text, List<String> skipped) {
  /** For what has no bearing on the schema. */
  static final Verdict IGNORED = new Verdict(Action.SKIP, "", List.of());

  /** What the runner does. */
  public enum Action {
    RUN,
    SKIP,
    /** Leaving it out could give another schema, so the run ends. */
    REFUSE
  }

  static Verdict run(String sql) {
    return new Verdict(Action.RUN, sql, List.of());
  }

  static Verdict skip(String kind) {
    return new Verdict(Action.SKIP, "", List.of(kind));
  }

  static Verdict refuse(String reason) {
    return new Verdict(Action.REFUSE, reason, List.of());
  }
}
