package io.schemadrift.diff.types;

import static io.schemadrift.diff.types.TypeShift.Effect.REINTERPRETED;

import io.schemadrift.model.DataType;
import io.schemadrift.model.DataType.Kind;
import io.schemadrift.model.TypeFact;

/** Compares what two types convert their values to. See {@link TypeFact#AFFINITY}. */
final class Affinities {
  private static final String NONE = "none";
  private static final String TEXT = "text";

  private Affinities() {}

  /** Whether it is no type at all, and stores any value as it comes. */
  static boolean takesAnything(DataType type) {
    return type.kind() == Kind.OTHER && NONE.equals(type.facts().get(TypeFact.AFFINITY));
  }

  static void compare(DataType before, DataType after, TypeShift shift) {
    boolean stated =
        before.facts().containsKey(TypeFact.AFFINITY)
            || after.facts().containsKey(TypeFact.AFFINITY);
    if (stated && !of(before).equals(of(after))) {
      shift.add(REINTERPRETED);
      // '007' becomes 7.
      shift.roundIf(of(before).equals(TEXT) && !of(after).equals(NONE));
    }
  }

  private static String of(DataType type) {
    String usual =
        switch (type.kind()) {
          case TEXT -> TEXT;
          case FLOAT -> "real";
          case BINARY -> NONE;
          default -> "numeric";
        };
    return type.facts().getOrDefault(TypeFact.AFFINITY, usual);
  }
}
