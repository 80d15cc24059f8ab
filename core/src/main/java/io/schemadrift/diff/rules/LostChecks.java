package io.schemadrift.diff.rules;

import io.schemadrift.diff.rules.Condition.All;
import io.schemadrift.model.Constraint;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The checks that a table lost, and the values that they plainly allowed. */
public final class LostChecks {
  /** A lost check, with those of its own edges that it and the whole table accepted. */
  private record Lost(Condition condition, List<Comparison> allowed) {}

  private final Checks earlier;
  private final Lookup<Condition, Lost> all;
  private final Lookup<Condition, Lost> withAllowedEdges;

  public LostChecks(Checks earlier, List<Constraint> constraints) {
    this.earlier = earlier;
    List<Lost> lost =
        constraints.stream()
            .filter(Checks::isInForce)
            .map(earlier::condition)
            .map(old -> new Lost(old, accepted(old).filter(edge -> allows(old, edge)).toList()))
            .toList();
    all = lookup(lost);
    withAllowedEdges = lookup(lost.stream().filter(old -> !old.allowed().isEmpty()).toList());
  }

  private static Lookup<Condition, Lost> lookup(List<Lost> lost) {
    return new Lookup<>(
        lost,
        old -> List.of(Set.copyOf(old.condition().subjects().toList())),
        added -> List.of(added.limitedOperands()));
  }

  /** A value, such as {@code "s" = 'NEW'}, that one of them allowed and a new check refuses. */
  public Optional<String> refusedBy(Constraint check, Checks later) {
    Condition added = later.condition(check);
    List<Comparison> own = accepted(added).filter(added::refuses).toList();
    return (own.isEmpty() ? withAllowedEdges : all)
        .candidates(added)
        .flatMap(
            old ->
                Stream.concat(
                    old.allowed().stream().filter(added::refuses),
                    own.stream().filter(edge -> allows(old.condition(), edge))))
        .findFirst()
        .map(edge -> edge.operand() + " = " + edge.text());
  }

  /** The edges of a condition that the earlier table did not refuse. */
  private Stream<Comparison> accepted(Condition condition) {
    return condition.comparisons().flatMap(Comparison::edges).filter(edge -> !earlier.refuse(edge));
  }

  /** Whether the part of the condition that is about the value's operand accepts it. */
  private static boolean allows(Condition condition, Comparison value) {
    return condition instanceof All all
        ? all.parts().stream().anyMatch(value::implies)
        : value.implies(condition);
  }
}
