package io.schemadrift.jdbc.catalog;

import io.schemadrift.model.DataType;
import io.schemadrift.model.TypeFact;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads {@code geometry(point, 4326)}, as H2 and PostGIS spell a shape and a reference system. */
public final class Geometries {
  private static final Pattern SPELLING =
      Pattern.compile("(geometry|geography)(?:\\(([a-z ]+)(?:,(\\d+))?\\))?");

  private Geometries() {}

  /** Adds the facts that the spelling states, if it is that of a geometry. */
  public static void addFacts(String canonicalName, DataType.Builder type) {
    Matcher parts = SPELLING.matcher(canonicalName);
    if (parts.matches()) {
      String family = parts.group(1);
      String shape = Objects.requireNonNullElse(parts.group(2), "geometry");
      boolean anyShape = shape.equals("geometry");
      type.fact(TypeFact.SRID, Objects.requireNonNullElse(parts.group(3), "any"))
          .fact(TypeFact.ALIAS_OF, anyShape ? family : family + "(" + shape + ")")
          .fact(TypeFact.SUBTYPE_OF, anyShape ? null : family);
    }
  }
}
