package io.schemadrift.diff.types;

import java.util.EnumSet;
import java.util.Set;

/** The ways in which one type differs from another. Several can hold at once. */
public final class TypeShift {
  public enum Effect {
    /** The new type holds values that the old one could not. */
    WIDENED,
    /** The old type held values that the new one cannot. */
    NARROWED,
    /** Stored values lose digits or their time of day. */
    ROUNDED,
    /** The same values sort, compare or convert differently. */
    REINTERPRETED,
    /** The same values come back as other text: padded, trimmed or in another letter case. */
    REFORMATTED,
    /** A query fails if it names a value that the new type has no label for. */
    UNKNOWN_LABEL_FAILS,
    /** Another type of the same family, which holds the same values. */
    RESPELLED,
    OTHER_FAMILY
  }

  private final Set<Effect> effects = EnumSet.noneOf(Effect.class);

  void add(Effect effect) {
    effects.add(effect);
  }

  void addIf(boolean condition, Effect effect) {
    if (condition) {
      effects.add(effect);
    }
  }

  /** Notes that a capacity grew or shrank. */
  void resize(double before, double after) {
    addIf(after > before, Effect.WIDENED);
    addIf(after < before, Effect.NARROWED);
  }

  /** Notes that the digits after a point grew or shrank. */
  void rescale(double before, double after) {
    resize(before, after);
    addIf(after < before, Effect.ROUNDED);
  }

  /** Notes that some values lose digits. */
  void roundIf(boolean condition) {
    addIf(condition, Effect.NARROWED);
    addIf(condition, Effect.ROUNDED);
  }

  public boolean has(Effect effect) {
    return effects.contains(effect);
  }

  public boolean isNone() {
    return effects.isEmpty();
  }
}
