package io.schemadrift.diff.types;

import static io.schemadrift.diff.types.TypeShift.Effect.NARROWED;
import static io.schemadrift.diff.types.TypeShift.Effect.REFORMATTED;
import static io.schemadrift.diff.types.TypeShift.Effect.RESPELLED;
import static io.schemadrift.diff.types.TypeShift.Effect.WIDENED;

import io.schemadrift.model.DataType;
import io.schemadrift.model.DataType.Kind;
import io.schemadrift.model.TypeFact;

/**
 * Compares strings of characters, bytes, bits or elements: how long they are, and their padding.
 */
final class Lengths {
  private Lengths() {}

  static void compare(DataType before, DataType after, TypeShift shift) {
    if (after.kind() == Kind.TEXT) {
      shift.addIf(!TextRange.of(after).holds(TextRange.of(before)), NARROWED);
      shift.addIf(!TextRange.of(before).holds(TextRange.of(after)), WIDENED);
    } else {
      shift.resize(capacity(before), capacity(after));
    }
    shift.addIf(before.isFixedLength() != after.isFixedLength(), RESPELLED);
    boolean otherLength = !before.isFixedLength() || capacity(before) != capacity(after);
    switch (padding(after)) {
      case "refused" -> shift.addIf(otherLength, NARROWED);
      case "spaces", "zeros" -> shift.addIf(otherLength, REFORMATTED);
      case "trimmed" -> shift.addIf(!before.isFixedLength(), REFORMATTED);
      default -> shift.addIf(padding(before).equals("spaces"), REFORMATTED);
    }
  }

  static double capacity(DataType type) {
    return type.length().isPresent()
        ? (double) type.length().getAsLong()
        : Double.POSITIVE_INFINITY;
  }

  private static String padding(DataType type) {
    String usual = type.kind() == Kind.TEXT ? "spaces" : "refused";
    return type.isFixedLength() ? type.facts().getOrDefault(TypeFact.PADDING, usual) : "none";
  }
}
