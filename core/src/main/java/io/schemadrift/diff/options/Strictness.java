package io.schemadrift.diff.options;

import io.schemadrift.model.names.Names;
import java.util.Optional;

/**
 * How much two sides can be held to each other.
 *
 * @param sameEngine both were read from one engine, so its type names can be compared
 * @param sameDialect both come from one engine or both are declared, so SQL text can be compared
 * @param againstDeclared one side is declared, in words that mean what the other's engine means
 * @param anyCase names that differ only in letter case match
 */
public record Strictness(
    boolean sameEngine, boolean sameDialect, boolean againstDeclared, boolean anyCase) {
  public static Strictness between(
      Optional<String> before, Optional<String> after, DiffOptions options) {
    boolean sameDialect = before.equals(after);
    boolean sameEngine = sameDialect && before.isPresent();
    return new Strictness(
        sameEngine,
        sameDialect,
        before.isPresent() != after.isPresent(),
        options.ignoreCase() || !sameEngine);
  }

  public Strictness inAnyCase() {
    return new Strictness(sameEngine, sameDialect, againstDeclared, true);
  }

  public boolean sameName(String before, String after) {
    return before.equals(after) || (anyCase && Names.fold(before).equals(Names.fold(after)));
  }
}
