package io.schemadrift.diff.impact;

import static io.schemadrift.diff.impact.Verdict.risky;
import static io.schemadrift.diff.impact.Verdict.safe;
import static io.schemadrift.model.uses.Counters.isCounter;

import io.schemadrift.diff.match.TablePair;
import io.schemadrift.model.Column;
import io.schemadrift.model.Fact;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Whom it breaks when the counter of an identity or serial column gets other settings. */
public record CounterImpacts(TablePair tables, Column before, Column after) {
  /** The judgement of all settings that changed, if any did. */
  public Optional<Judgement> changed() {
    if (!isCounter(before) || !isCounter(after)) {
      return Optional.empty();
    }
    List<Verdict> effects = new ArrayList<>();
    if (differs(Fact.COUNTER_STEP)) {
      effects.add(risky("the counter takes other steps, so it may give a value that is in use"));
    }
    if (differs(Fact.COUNTER_CYCLES)) {
      effects.add(
          risky(
              after.facts().containsKey(Fact.COUNTER_CYCLES)
                  ? "the counter starts again when it runs out, and repeats its values"
                  : "inserts fail once the counter runs out"));
    }
    limit(Fact.COUNTER_MINIMUM, 1).ifPresent(effects::add);
    limit(Fact.COUNTER_MAXIMUM, -1).ifPresent(effects::add);
    return effects.stream()
        .reduce(Verdict::orWorse)
        .map(writers -> new Judgement(ValueImpacts.SAME_READS, writers));
  }

  private boolean differs(Fact fact) {
    return tables.differsIn(fact, before.facts(), after.facts());
  }

  /**
   * Judges one end of the range, which shrinks when that end moves in the direction {@code inward}.
   */
  private Optional<Verdict> limit(Fact end, int inward) {
    if (!differs(end)) {
      return Optional.empty();
    }
    BigInteger was = limit(before, end);
    BigInteger is = limit(after, end);
    // H2 keeps the old type's limit when a column gets a wider type.
    if (was == null && is != null && isEdgeOfAType(is) && !before.type().equals(after.type())) {
      return Optional.empty();
    }
    boolean shrinks = is != null && (was == null || is.compareTo(was) == inward);
    return Optional.of(
        shrinks
            ? risky("the counter has a new limit, and may run out sooner")
            : safe("the counter still has room for every value that it would have given"));
  }

  private static @Nullable BigInteger limit(Column column, Fact end) {
    String text = column.facts().get(end);
    return text != null && text.matches("-?\\d{1,99}") ? new BigInteger(text) : null;
  }

  private static boolean isEdgeOfAType(BigInteger limit) {
    return limit.bitCount() == limit.bitLength() && limit.bitLength() % 8 == 7;
  }
}
