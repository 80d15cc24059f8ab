package io.schemadrift.expect.rules;

import java.util.List;
import java.util.Optional;

/**
 * What a rule says of one thing that it is about.
 *
 * @param columns the names or dotted paths by which the thing can be excepted. None for a table.
 * @param breach the thing and what is wrong with it, or empty if it keeps the rule
 */
public record Verdict(List<String> columns, Optional<String> breach) {
  public static Verdict of(List<String> columns, boolean kept, String breach) {
    return new Verdict(columns, kept ? Optional.empty() : Optional.of(breach));
  }

  public static Verdict unreadColumns() {
    return unread(List.of(), "its columns");
  }

  /** No rule passes on what could not be read. */
  static Verdict unread(List<String> columns, String what) {
    return of(columns, false, what + " could not be read");
  }
}
