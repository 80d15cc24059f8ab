package io.schemadrift.jdbc.catalog;

import io.schemadrift.model.sql.Quotes;
import java.util.regex.Pattern;

/** Writes a catalog's names as standard SQL identifiers. */
public final class Identifiers {
  private static final Pattern PLAIN = Pattern.compile("[a-z_][a-z0-9_]*|[A-Z_][A-Z0-9_]*");

  private Identifiers() {}

  /** The name for text that is shown and compared, but never run: quoted unless it is one word. */
  public static String readable(String name) {
    return PLAIN.matcher(name).matches() ? name : Quotes.name(name);
  }
}
