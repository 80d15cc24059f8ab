package io.schemadrift.diff.rules;

import java.util.List;
import java.util.stream.Stream;

/** A check's condition, taken apart as far as is needed to tell which rows it accepts. */
sealed interface Condition
    permits Condition.All, Condition.Any, Condition.NullTest, Condition.Opaque, Comparison {
  record All(List<Condition> parts) implements Condition {}

  record Any(List<Condition> parts) implements Condition {}

  record NullTest(String operand, boolean wantsNull) implements Condition {}

  /** Anything else, which is known only to equal itself. */
  record Opaque(String text) implements Condition {}

  /** Whether every row that this accepts is shown to be accepted by {@code other}. */
  default boolean implies(Condition other) {
    if (other instanceof All all) {
      return all.parts().stream().allMatch(this::implies);
    } else if (this instanceof Any any) {
      return any.parts().stream().allMatch(part -> part.implies(other));
    } else if (this instanceof All all
        && all.parts().stream().anyMatch(part -> part.implies(other))) {
      return true;
    } else if (other instanceof Any any) {
      return any.parts().stream().anyMatch(this::implies);
    } else if (other instanceof Comparison wide) {
      // A comparison with null is unknown, which a check accepts.
      return this instanceof Comparison narrow
          ? narrow.liesWithin(wide)
          : equals(new NullTest(wide.operand(), true));
    }
    return equals(other);
  }

  /** What NOT makes of it. Unknown stays unknown, so the usual laws hold. */
  default Condition negated() {
    if (this instanceof All all) {
      return new Any(all.parts().stream().map(Condition::negated).toList());
    } else if (this instanceof Any any) {
      return new All(any.parts().stream().map(Condition::negated).toList());
    }
    return this instanceof NullTest test
        ? new NullTest(test.operand(), !test.wantsNull())
        : new Opaque("not " + this);
  }

  default Stream<Comparison> comparisons() {
    if (this instanceof All all) {
      return all.parts().stream().flatMap(Condition::comparisons);
    } else if (this instanceof Any any) {
      return any.parts().stream().flatMap(Condition::comparisons);
    }
    return this instanceof Comparison comparison ? Stream.of(comparison) : Stream.empty();
  }

  /** Whether it is shown to refuse every row that has this value, which is an equality. */
  default boolean refuses(Comparison value) {
    if (this instanceof All all) {
      return all.parts().stream().anyMatch(part -> part.refuses(value));
    } else if (this instanceof Any any) {
      return any.parts().stream().allMatch(part -> part.refuses(value));
    }
    return this instanceof Comparison comparison
        ? value.liesWithin(comparison.negated())
        : equals(new NullTest(value.operand(), true));
  }
}
