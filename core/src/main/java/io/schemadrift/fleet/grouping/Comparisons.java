package io.schemadrift.fleet.grouping;

import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Differ;
import io.schemadrift.fleet.member.Member;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Compares members, each pair at most once. */
public final class Comparisons {
  private final Differ differ;
  private final Map<List<Member>, Diff> done = new HashMap<>();

  public Comparisons(Differ differ) {
    this.differ = differ;
  }

  /** How {@code member} differs from {@code reference}. */
  public Diff between(Member reference, Member member) {
    return done.computeIfAbsent(
        List.of(reference, member), pair -> reference.diffTo(member, differ));
  }
}
