package io.schemadrift.model;

import io.schemadrift.model.names.Names;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The kinds of {@link SchemaObject}. Later releases may add more. */
public enum ObjectKind {
  /** A sequence. One that serves a serial or identity column is part of that column. */
  SEQUENCE,
  /** A function, an aggregate, a macro or an alias. */
  FUNCTION,
  /** A stored procedure. */
  PROCEDURE,
  /** A trigger, disabled or not. */
  TRIGGER,
  /** An enum, a domain, a composite type or a range. */
  TYPE,
  /** A policy of row security. */
  POLICY,
  /** An extension. What it installs is part of it. */
  EXTENSION,
  /** A publication for logical replication. */
  PUBLICATION,
  /** What one role may do with one thing, or who owns the thing. */
  GRANT;

  /** What a source reads unless told otherwise: all but grants, as roles differ between sites. */
  public static Set<ObjectKind> standard() {
    return EnumSet.complementOf(EnumSet.of(GRANT));
  }

  /** The name in files and reports, such as {@code trigger}. */
  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }

  /**
   * Reads an {@link #id} or its plural, in any letter case.
   *
   * @throws IllegalArgumentException with the nearest valid word, if there is no such kind
   */
  public static ObjectKind parse(String text) {
    String word = text.strip().toLowerCase(Locale.ROOT);
    String id = word.replaceFirst("ies$", "y").replaceFirst("s$", "");
    List<String> ids = Arrays.stream(values()).map(ObjectKind::id).toList();
    if (!ids.contains(id)) {
      throw new IllegalArgumentException(
          "Unknown kind of object '%s'. Did you mean %s?"
              .formatted(text, Names.nearest(id, ids).get(0)));
    }
    return values()[ids.indexOf(id)];
  }
}
