package io.schemadrift.fleet.grouping;

import io.schemadrift.diff.Audience;
import io.schemadrift.diff.Diff;
import io.schemadrift.fleet.member.Member;
import io.schemadrift.model.Warning;
import io.schemadrift.model.names.Names;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Holds each member against the reference, and gathers those that differ from it alike. */
public final class Verdicts {
  /** Members that differ from the reference in one way, and the diff of the first of them. */
  public record Odd(List<Member> members, Diff diff) {}

  private final Member reference;
  private final Comparisons comparisons;
  private final Map<List<Object>, Member> peers = new HashMap<>();
  private final Map<Member, Diff> diffs = new LinkedHashMap<>();
  private final List<Odd> odd = new ArrayList<>();

  public Verdicts(
      List<Member> members, List<List<Member>> groups, Member reference, Comparisons comparisons) {
    this.reference = reference;
    this.comparisons = comparisons;
    peers.put(Partition.sight(reference), reference);
    groups.stream()
        .filter(group -> group.contains(reference))
        .flatMap(List::stream)
        .forEach(member -> peers.putIfAbsent(Partition.sight(member), member));
    members.forEach(member -> diffs.put(member, judge(member)));
    for (List<Member> group : groups) {
      List<Member> differing = group.stream().filter(one -> !diff(one).isEmpty()).toList();
      // A waiver or an ignored column may be meant for one tenant alone.
      for (List<Member> same : Partition.by(differing, this::judgements)) {
        odd.add(new Odd(same, diff(same.get(0))));
      }
    }
    odd.sort(Comparator.comparing((Odd group) -> -group.members().size()));
  }

  /**
   * What a reference of another engine cannot show, a member that is like it and of its own can.
   */
  private Diff judge(Member member) {
    Diff diff = comparisons.between(reference, member);
    Member peer = peers.getOrDefault(Partition.sight(member), reference);
    Diff fromPeer = diff.isEmpty() ? comparisons.between(peer, member) : diff;
    return fromPeer.isEmpty() ? diff : fromPeer;
  }

  private Set<List<Object>> judgements(Member member) {
    return diff(member).changes().stream()
        .map(
            change ->
                List.<Object>of(
                    change.type(),
                    change.columnName().map(Names::fold),
                    change.waiver(),
                    change.impactOn(Audience.READERS),
                    change.impactOn(Audience.WRITERS)))
        .collect(Collectors.toSet());
  }

  private Diff diff(Member member) {
    return Objects.requireNonNull(diffs.get(member));
  }

  /** The reference and the members that are like it. */
  public List<Member> alike() {
    return diffs.keySet().stream().filter(member -> diff(member).isEmpty()).toList();
  }

  /** The other groups, largest first. */
  public List<Odd> odd() {
    return odd;
  }

  /** What limits the answer. A warning that holds for several members is given once. */
  public List<Warning> warnings() {
    return FleetWarnings.of(diffs);
  }
}
