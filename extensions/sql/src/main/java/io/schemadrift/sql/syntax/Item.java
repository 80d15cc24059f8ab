package io.schemadrift.sql.syntax;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An entry of a select list.
 *
 * @param name its alias, or the name that the engine makes up; null for a column's own, or none
 */
public record Item(Expr expr, @Nullable String name, int line) implements Serializable {
  /** A bare {@code *}. */
  public static Item star(int line) {
    return new Item(
        new Expr(List.of(new Expr.Star(List.of(), List.of(), List.of(), line)), true), null, line);
  }
}
