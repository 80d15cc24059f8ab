package io.schemadrift.diff.rules;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A check's condition, taken apart as far as is needed to tell which rows it accepts. */
sealed interface Condition
    permits Condition.All, Condition.Any, Condition.NullTest, Condition.Opaque, Comparison {
  record All(Parts parts) implements Condition {
    All(List<Condition> parts) {
      this(
          new Parts(
              parts.stream()
                  .flatMap(part -> part instanceof All all ? all.parts().stream() : Stream.of(part))
                  .toList()));
    }
  }

  record Any(Parts parts) implements Condition {
    Any(List<Condition> parts) {
      this(
          new Parts(
              parts.stream()
                  .flatMap(part -> part instanceof Any any ? any.parts().stream() : Stream.of(part))
                  .toList()));
    }
  }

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
        && all.parts().bearingOn(other).anyMatch(part -> part.implies(other))) {
      return true;
    } else if (other instanceof Any any) {
      return (this instanceof All ? any.parts().stream() : any.parts().bearingOn(this))
          .anyMatch(this::implies);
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

  /** Its operands and opaque texts. A condition bears only on one that shares some. */
  default Stream<String> subjects() {
    if (this instanceof All all) {
      return all.parts().stream().flatMap(Condition::subjects);
    } else if (this instanceof Any any) {
      return any.parts().stream().flatMap(Condition::subjects);
    } else if (this instanceof Comparison comparison) {
      return Stream.of(comparison.operand());
    }
    return Stream.of(this instanceof NullTest test ? test.operand() : ((Opaque) this).text());
  }

  /** The only subjects of which it can refuse a value, whatever else a row holds. */
  default Set<String> limitedOperands() {
    Set<String> operands = new HashSet<>();
    if (this instanceof All all) {
      all.parts().stream().forEach(part -> operands.addAll(part.limitedOperands()));
    } else {
      subjects().forEach(operands::add);
    }
    if (this instanceof Any any) {
      any.parts().stream().forEach(part -> operands.retainAll(part.limitedOperands()));
    }
    return operands;
  }

  /** Whether it is shown to refuse every row that has this value, which is an equality. */
  default boolean refuses(Comparison value) {
    if (this instanceof All all) {
      return all.parts().bearingOn(value).anyMatch(part -> part.refuses(value));
    } else if (this instanceof Any any) {
      return any.parts().ofEachKind(value).allMatch(part -> part.refuses(value));
    }
    return this instanceof Comparison comparison
        ? value.liesWithin(comparison.negated())
        : equals(new NullTest(value.operand(), true));
  }
}
