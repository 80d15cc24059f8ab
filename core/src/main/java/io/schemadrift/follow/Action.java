package io.schemadrift.follow;

import java.util.Locale;

/** What a {@link Step} does to the target. Later releases may add more. */
public enum Action {
  /** Creates a schema or a table, or adds a column or a nested field. */
  ADD,
  /** Gives a column a type that holds more values. */
  WIDEN,
  /** Lets a column hold null. */
  RELAX,
  /** Renames a table, a column or a nested field, as the source did. */
  RENAME;

  /** The name in flags and files, such as {@code widen}. */
  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }
}
