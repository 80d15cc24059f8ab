package io.schemadrift.diff.match;

import io.schemadrift.model.DataType;

/** Whether a type says what its parts are. */
public final class TypeParts {
  private TypeParts() {}

  /** A bare {@code struct} says nothing of its fields; {@code struct<>} says that it has none. */
  public static boolean knowsMembers(DataType type) {
    return !type.members().isEmpty()
        || (type.kind() == DataType.Kind.STRUCT
            && !type.spelling().strip().matches("(?i)struct|row|record"));
  }

  /** Whether the type says what its labels, fields or elements are, if it has any. */
  public static boolean areKnown(DataType type) {
    return switch (type.kind()) {
      case ENUM, SET -> !type.labels().isEmpty();
      case ARRAY, MAP, UNION, STRUCT -> knowsMembers(type);
      default -> true;
    };
  }
}
