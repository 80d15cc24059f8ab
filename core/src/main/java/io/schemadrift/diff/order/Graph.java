package io.schemadrift.diff.order;

import io.schemadrift.diff.Change;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Which changes wait for which. They meet at milestones, so that a thousand users of a thousand
 * changes make two thousand edges and not a million.
 */
final class Graph {
  private static final class Node {
    final int rank;
    final List<Node> prerequisites = new ArrayList<>(2);
    int visited;
    int lowest;
    int next;
    boolean placed;

    Node(int rank) {
      this.rank = rank;
    }
  }

  private static final int NO_CHANGE = -1;

  private final List<Change> changes;
  private final List<Node> nodes = new ArrayList<>();
  private final Map<Object, Node> milestones = new HashMap<>();
  private int visits;

  Graph(List<Change> changes) {
    this.changes = changes;
  }

  /** Adds the next change, which comes after some milestones and before others. */
  void add(Collection<?> follows, Collection<?> precedes) {
    Node node = new Node(nodes.size());
    nodes.add(node);
    follows.forEach(key -> node.prerequisites.add(milestone(key)));
    precedes.forEach(key -> milestone(key).prerequisites.add(node));
  }

  private Node milestone(Object key) {
    return milestones.computeIfAbsent(key, unused -> new Node(NO_CHANGE));
  }

  /** The changes, each after its prerequisites. Those of a cycle form one group. */
  List<List<Change>> groups() {
    List<List<Change>> groups = new ArrayList<>();
    for (Node node : nodes) {
      if (node.visited == 0) {
        search(node, groups);
      }
    }
    return groups;
  }

  /** Tarjan's search, without recursion, since a chain may be as long as the diff. */
  private void search(Node root, List<List<Change>> groups) {
    Deque<Node> path = new ArrayDeque<>(List.of(root));
    Deque<Node> open = new ArrayDeque<>();
    while (!path.isEmpty()) {
      Node node = path.element();
      if (node.visited == 0) {
        node.visited = ++visits;
        node.lowest = node.visited;
        open.push(node);
      }
      if (node.next == node.prerequisites.size()) {
        path.pop();
        if (node.lowest == node.visited) {
          groups.add(place(node, open));
        }
        continue;
      }
      Node prerequisite = node.prerequisites.get(node.next);
      if (prerequisite.visited == 0) {
        path.push(prerequisite);
      } else {
        node.lowest =
            prerequisite.placed ? node.lowest : Math.min(node.lowest, prerequisite.lowest);
        node.next++;
      }
    }
  }

  private List<Change> place(Node first, Deque<Node> open) {
    List<Integer> ranks = new ArrayList<>();
    while (!first.placed) {
      Node member = open.pop();
      member.placed = true;
      if (member.rank != NO_CHANGE) {
        ranks.add(member.rank);
      }
    }
    return ranks.stream().sorted().map(changes::get).toList();
  }
}
