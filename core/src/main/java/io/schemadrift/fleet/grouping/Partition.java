package io.schemadrift.fleet.grouping;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.schemadrift.fleet.member.Member;
import io.schemadrift.model.Table;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Sorts members into groups in which the differ finds nothing. All are compared with one of them,
 * and then only those with each other that differ from it in the same places. So the usual fleet
 * takes one comparison for each member.
 */
public final class Partition {
  /** Up to this many members may each be compared with all the others. */
  private static final int FEW = 20;

  /** After so many rounds, more than a few that are still together are parted by their texts. */
  private static final int PATIENCE = 3;

  private record Open(List<Member> members, int round) {}

  private final Comparisons comparisons;
  private final List<List<Member>> groups = new ArrayList<>();
  private final Deque<Open> open = new ArrayDeque<>();

  private Partition(Comparisons comparisons) {
    this.comparisons = comparisons;
  }

  /** The groups, largest first. Among equals, and within a group, the members' order holds. */
  public static List<List<Member>> of(List<Member> members, Comparisons comparisons) {
    Partition partition = new Partition(comparisons);
    partition.open.add(new Open(members, 1));
    while (!partition.open.isEmpty()) {
      Open next = partition.open.remove();
      partition.split(next.members(), next.round());
    }
    Map<Member, Integer> places = new HashMap<>();
    members.forEach(member -> places.put(member, places.size()));
    Comparator<Member> asGiven = Comparator.comparingInt(member -> places.getOrDefault(member, 0));
    return partition.groups.stream()
        .map(group -> group.stream().sorted(asGiven).toList())
        .sorted(
            Comparator.comparing((List<Member> group) -> -group.size())
                .thenComparing(group -> group.get(0).content().tables().isEmpty())
                .thenComparing(group -> group.get(0), asGiven))
        .toList();
  }

  /** What a member's source read. Two members can differ in what a third knows nothing of. */
  static List<Object> sight(Member member) {
    return List.of(
        member.content().engine(), member.content().objectKinds(), member.content().scope());
  }

  private void split(List<Member> members, int round) {
    Member pivot = typical(members);
    List<Member> alike = new ArrayList<>();
    List<Member> others = new ArrayList<>();
    for (Member member : members) {
      (member.equals(pivot) || comparisons.between(pivot, member).isEmpty() ? alike : others)
          .add(member);
    }
    addGroups(pivot, alike);

    for (List<Member> akin : by(others, one -> Signs.places(comparisons.between(pivot, one)))) {
      List<List<Member>> parts =
          akin.size() <= FEW || round < PATIENCE
              ? List.of(akin)
              : by(akin, one -> Signs.texts(comparisons.between(pivot, one), one));
      parts.forEach(part -> open.add(new Open(part, round + 1)));
    }
  }

  private void addGroups(Member pivot, List<Member> alike) {
    List<Member> group = new ArrayList<>();
    for (List<Member> peers : by(alike, Partition::sight)) {
      List<List<Member>> parts = peers.contains(pivot) ? List.of(peers) : of(peers, comparisons);
      group.addAll(parts.get(0));
      groups.addAll(parts.subList(1, parts.size()));
    }
    groups.add(group);
  }

  /** The first with the usual counts. It is likely to be the reference, which saves a round. */
  private static Member typical(List<Member> members) {
    return Collections.max(by(members, Partition::counts), Comparator.comparingInt(List::size))
        .get(0);
  }

  private static List<Integer> counts(Member member) {
    List<Integer> counts = new ArrayList<>(List.of(member.content().objects().size()));
    for (Table table : member.content().tables()) {
      counts.add(table.columns().size() + table.constraints().size() + table.indexes().size());
    }
    return counts;
  }

  static List<List<Member>> by(List<Member> members, Function<Member, Object> key) {
    return List.copyOf(
        members.stream().collect(groupingBy(key, LinkedHashMap::new, toList())).values());
  }
}
