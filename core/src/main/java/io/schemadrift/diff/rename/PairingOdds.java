package io.schemadrift.diff.rename;

import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Weighs all pairings of a table at once. A pairing's odds are the product of its pairs' odds, and
 * a pair's confidence is the share of all pairings' odds that holds it. So a pair loses confidence
 * to every rival, and two equal rivals get less than half each.
 */
final class PairingOdds {
  /** A possible pair, with the logarithm of its odds against both staying unmatched. */
  record Pair(int from, int to, double score) {}

  /** Up to this many items on the smaller side, every pairing is counted. */
  private static final int EXACT_SIDE = 8;

  private static final int EXACT_PAIRS = 256;
  private static final int ROUNDS = 60;
  private static final double MOST_SCORE = 40;

  private final List<Pair> pairs;
  private final double[] confidences;

  private PairingOdds(List<Pair> pairs) {
    this.pairs = pairs;
    this.confidences = new double[pairs.size()];
  }

  /** The confidence of each pair, in the order given. */
  static double[] confidences(List<Pair> pairs) {
    PairingOdds odds = new PairingOdds(pairs);
    for (List<Integer> group : odds.rivalGroups()) {
      int[] rows = odds.renumbered(group, Pair::from);
      int[] columns = odds.renumbered(group, Pair::to);
      boolean transposed = count(rows) < count(columns);
      if (Math.min(count(rows), count(columns)) <= EXACT_SIDE && group.size() <= EXACT_PAIRS) {
        odds.countExactly(group, transposed ? columns : rows, transposed ? rows : columns);
      } else {
        odds.propagateBeliefs(group, rows, columns);
      }
    }
    return odds.confidences;
  }

  /** A confidence as it is reported: in hundredths, and never the 1 that means certain. */
  static double reported(double confidence) {
    return Math.min(0.99, Math.round(confidence * 100) / 100.0);
  }

  /** The pairs, by index, in groups that share no item with each other. */
  private Collection<List<Integer>> rivalGroups() {
    int[] parent = IntStream.range(0, pairs.size()).toArray();
    Map<Integer, Integer> firstWithItem = new HashMap<>();
    for (int i = 0; i < pairs.size(); i++) {
      for (int item : new int[] {pairs.get(i).from(), -1 - pairs.get(i).to()}) {
        Integer first = firstWithItem.putIfAbsent(item, i);
        if (first != null) {
          parent[root(parent, i)] = root(parent, first);
        }
      }
    }
    return IntStream.range(0, pairs.size())
        .boxed()
        .collect(Collectors.groupingBy(i -> root(parent, i)))
        .values();
  }

  private static int root(int[] parent, int start) {
    int node = start;
    while (parent[node] != node) {
      parent[node] = parent[parent[node]];
      node = parent[node];
    }
    return node;
  }

  private int[] renumbered(List<Integer> group, Function<Pair, Integer> item) {
    Map<Integer, Integer> numbers = new HashMap<>();
    return group.stream()
        .mapToInt(i -> numbers.computeIfAbsent(item.apply(pairs.get(i)), key -> numbers.size()))
        .toArray();
  }

  private static int count(int[] numbers) {
    return Arrays.stream(numbers).max().orElseThrow() + 1;
  }

  private double odds(int pair) {
    return Math.exp(Math.min(MOST_SCORE, pairs.get(pair).score()));
  }

  /** Sums over the sets of columns that the rows so far have taken, forward and backward. */
  private void countExactly(List<Integer> group, int[] rows, int[] columns) {
    int rowCount = count(rows);
    int sets = 1 << count(columns);
    double[][] upTo = new double[rowCount + 1][];
    upTo[0] = new double[sets];
    upTo[0][0] = 1;
    for (int row = 0; row < rowCount; row++) {
      upTo[row + 1] = upTo[row].clone();
      for (int k = 0; k < rows.length; k++) {
        double odds = odds(group.get(k));
        int column = 1 << columns[k];
        for (int taken = 0; rows[k] == row && taken < sets; taken++) {
          if ((taken & column) == 0) {
            upTo[row + 1][taken | column] += upTo[row][taken] * odds;
          }
        }
      }
    }
    double all = Arrays.stream(upTo[rowCount]).sum();
    double[] later = new double[sets];
    Arrays.fill(later, 1);
    for (int row = rowCount - 1; row >= 0; row--) {
      double[] fromHere = later.clone();
      for (int k = 0; k < rows.length; k++) {
        double odds = odds(group.get(k));
        int column = 1 << columns[k];
        for (int taken = 0; rows[k] == row && taken < sets; taken++) {
          if ((taken & column) == 0) {
            double rest = odds * later[taken | column];
            fromHere[taken] += rest;
            confidences[group.get(k)] += upTo[row][taken] * rest / all;
          }
        }
      }
      later = fromHere;
    }
  }

  /** An estimate in linear time: each item tells each pair how much its other pairs want it. */
  private void propagateBeliefs(List<Integer> group, int[] rows, int[] columns) {
    double[] odds = group.stream().mapToDouble(this::odds).toArray();
    double[] columnIsFree = new double[odds.length];
    Arrays.fill(columnIsFree, 1);
    double[] rowIsFree = columnIsFree;
    for (int round = 0; round < ROUNDS; round++) {
      rowIsFree = chancesOfBeingFree(rows, odds, columnIsFree);
      columnIsFree = chancesOfBeingFree(columns, odds, rowIsFree);
    }
    for (int k = 0; k < odds.length; k++) {
      double belief = odds[k] * rowIsFree[k] * columnIsFree[k];
      confidences[group.get(k)] = belief / (1 + belief);
    }
  }

  private static double[] chancesOfBeingFree(int[] items, double[] odds, double[] otherIsFree) {
    double[] demand = new double[count(items)];
    for (int k = 0; k < items.length; k++) {
      demand[items[k]] += odds[k] * otherIsFree[k];
    }
    double[] free = new double[items.length];
    for (int k = 0; k < items.length; k++) {
      free[k] = 1 / (1 + Math.max(0, demand[items[k]] - odds[k] * otherIsFree[k]));
    }
    return free;
  }
}
