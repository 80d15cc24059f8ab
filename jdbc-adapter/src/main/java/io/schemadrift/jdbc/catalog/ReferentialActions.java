package io.schemadrift.jdbc.catalog;

import io.schemadrift.model.Constraint;
import java.util.Locale;

/** Reads a foreign key's rules as the SQL standard's catalog spells them. */
public final class ReferentialActions {
  private ReferentialActions() {}

  /** The action for words such as {@code SET NULL}, in any case. */
  public static Constraint.Action parse(String rule) {
    return Constraint.Action.valueOf(rule.toUpperCase(Locale.ROOT).replace(' ', '_'));
  }
}
