package io.schemadrift.diff.rename;

import io.schemadrift.diff.RenameGuess;
import io.schemadrift.diff.match.Match;
import io.schemadrift.diff.match.Pairing;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns a detector's guesses into matches, and what is left of them into candidates. */
public final class RenameSelection {
  public static final double DEFAULT_THRESHOLD = 0.6;

  /** A guess ties with a rival that has this share of its confidence. */
  private static final double TIE = 0.9;

  /** Guesses are worth a mention if together they give a name this chance of being renamed. */
  private static final double WORTH_A_MENTION = 0.3;

  private record Edge(int from, int to, Match.Grounds grounds) {
    double confidence() {
      return grounds.confidence();
    }
  }

  private RenameSelection() {}

  public static <T> void apply(
      Pairing<T> pairing,
      List<RenameGuess<T>> guesses,
      BiPredicate<T, T> possible,
      double threshold) {
    List<Edge> edges = edges(pairing, guesses, possible);
    Map<Integer, List<Edge>> byFrom = edges.stream().collect(Collectors.groupingBy(Edge::from));
    Map<Integer, List<Edge>> byTo = edges.stream().collect(Collectors.groupingBy(Edge::to));
    Predicate<Edge> open =
        edge -> pairing.ofBefore(edge.from()) == null && pairing.ofAfter(edge.to()) == null;
    Function<Edge, Stream<Edge>> rivals =
        edge ->
            Stream.concat(
                    byFrom.getOrDefault(edge.from(), List.of()).stream(),
                    byTo.getOrDefault(edge.to(), List.of()).stream())
                .filter(other -> other.from() != edge.from() || other.to() != edge.to())
                .filter(open);
    for (Edge edge : edges) {
      if (edge.confidence() >= threshold
          && rivals.apply(edge).noneMatch(rival -> rival.confidence() >= TIE * edge.confidence())) {
        pairing.match(edge.from(), edge.to(), edge.grounds());
      }
    }
    double[] chanceOfBefore = new double[pairing.before().size()];
    double[] chanceOfAfter = new double[pairing.after().size()];
    List<Edge> left = edges.stream().filter(open).toList();
    for (Edge edge : left) {
      chanceOfBefore[edge.from()] += edge.confidence();
      chanceOfAfter[edge.to()] += edge.confidence();
    }
    for (Edge edge : left) {
      if (Math.max(chanceOfBefore[edge.from()], chanceOfAfter[edge.to()]) >= WORTH_A_MENTION) {
        pairing.addCandidate(edge.from(), edge.to());
      }
    }
  }

  /** Hashing a table reads all its columns, so that is left for a detector that gives copies. */
  private static <T> Function<T, Optional<Integer>> places(int[] unmatched, List<T> items) {
    IdentityHashMap<T, Integer> same = new IdentityHashMap<>(unmatched.length);
    Arrays.stream(unmatched).forEach(i -> same.put(items.get(i), i));
    Map<T, Integer> equal = new HashMap<>();
    return item -> {
      Integer place = same.get(item);
      if (place == null && equal.isEmpty()) {
        same.forEach(equal::put);
      }
      return Optional.ofNullable(place == null ? equal.get(item) : place);
    };
  }

  /** The possible guesses, most confident first. */
  private static <T> List<Edge> edges(
      Pairing<T> pairing, List<RenameGuess<T>> guesses, BiPredicate<T, T> possible) {
    Function<T, Optional<Integer>> removed = places(pairing.removed(), pairing.before());
    Function<T, Optional<Integer>> added = places(pairing.added(), pairing.after());
    List<Edge> edges = new ArrayList<>();
    for (RenameGuess<T> guess : guesses) {
      Integer from = removed.apply(guess.before()).orElse(null);
      Integer to = added.apply(guess.after()).orElse(null);
      if (from == null || to == null) {
        throw new IllegalArgumentException(
            "A rename detector must pair something removed with something added, not " + guess);
      }
      if (possible.test(guess.before(), guess.after()) && !pairing.forbids(from, to)) {
        edges.add(new Edge(from, to, new Match.Grounds(guess.confidence(), guess.evidence())));
      }
    }
    edges.sort(
        Comparator.comparingDouble(Edge::confidence)
            .reversed()
            .thenComparingInt(Edge::from)
            .thenComparingInt(Edge::to));
    return edges;
  }
}
