package io.schemadrift.report;

import io.schemadrift.consumers.Unresolved;
import io.schemadrift.consumers.judge.Hit;
import io.schemadrift.diff.Change;
import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Impact;
import io.schemadrift.diff.wording.Guesses;
import io.schemadrift.model.Warning;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** What a report of consumers says and in which order, whatever its format. */
final class ImpactOutline {
  /** A consumer, below {@code depth} others. */
  record Branch(AffectedConsumer consumer, int depth) {}

  /**
   * A change and its consumers, each before those that read it.
   *
   * @param unclear how many more are left to the list of those that are not understood
   */
  record Tree(Change change, List<Branch> branches, int unclear) {
    boolean isWaived() {
      return change.waiver().isPresent();
    }

    Label labelOf(Impact impact) {
      return isWaived() ? Label.WAIVED : Label.valueOf(impact.name());
    }

    /** What stands for the consumers that are only counted. Empty if there are none. */
    Optional<String> counted() {
      return unclear == 0
          ? Optional.empty()
          : Optional.of(
              unclear
                  + (unclear == 1 ? " consumer that is" : " consumers that are")
                  + " not understood (see below)");
    }

    String title() {
      return change
          + Guesses.caveat(change).map(caveat -> " (" + caveat + ")").orElse("")
          + change.waiver().map(reason -> " (waived: " + reason + ")").orElse("");
    }

    private boolean breaksAny() {
      return branches.stream().anyMatch(branch -> branch.consumer().impact() == Impact.BREAKING);
    }
  }

  private final Diff diff;
  private final List<Tree> trees;
  private final List<Unresolved> unresolved;

  ImpactOutline(
      Diff diff, Function<Change, List<AffectedConsumer>> affected, List<Unresolved> unresolved) {
    this.diff = diff;
    this.unresolved = List.copyOf(unresolved);
    Set<String> listed = unresolved.stream().map(Unresolved::name).collect(Collectors.toSet());
    trees =
        diff.changes().stream()
            .map(change -> tree(change, affected.apply(change), listed))
            .filter(tree -> !tree.branches().isEmpty() || tree.unclear() > 0)
            .sorted(Comparator.comparing(Tree::isWaived).thenComparing(tree -> !tree.breaksAny()))
            .toList();
  }

  /** A consumer that is listed at the end is only counted, unless others stand under it. */
  private static Tree tree(Change change, List<AffectedConsumer> consumers, Set<String> listed) {
    Set<String> read =
        consumers.stream().flatMap(one -> one.via().stream()).collect(Collectors.toSet());
    List<AffectedConsumer> named =
        consumers.stream()
            .filter(
                one ->
                    !listed.contains(one.name())
                        || !one.reason().startsWith(Hit.ONLY_MENTIONS)
                        || read.contains(one.name()))
            .toList();
    return new Tree(change, branches(named), consumers.size() - named.size());
  }

  /** Depth first, with a stack of its own since a chain of models can be long. */
  private static List<Branch> branches(List<AffectedConsumer> consumers) {
    Map<Optional<String>, List<AffectedConsumer>> below =
        consumers.stream().collect(Collectors.groupingBy(AffectedConsumer::via));
    Deque<Branch> waiting = new ArrayDeque<>();
    below
        .getOrDefault(Optional.empty(), List.of())
        .forEach(root -> waiting.add(new Branch(root, 0)));
    // Views that read each other in a cycle may have no root above them.
    consumers.forEach(consumer -> waiting.add(new Branch(consumer, 0)));
    Set<AffectedConsumer> shown = new HashSet<>();
    List<Branch> branches = new ArrayList<>();
    while (!waiting.isEmpty()) {
      Branch branch = waiting.pop();
      if (shown.add(branch.consumer())) {
        branches.add(branch);
        List<AffectedConsumer> readers =
            below.getOrDefault(Optional.of(branch.consumer().name()), List.of());
        for (int i = readers.size() - 1; i >= 0; i--) {
          waiting.push(new Branch(readers.get(i), branch.depth() + 1));
        }
      }
    }
    return branches;
  }

  List<Tree> trees() {
    return trees;
  }

  List<Unresolved> unresolved() {
    return unresolved;
  }

  List<Warning> warnings() {
    return diff.warnings();
  }

  /** The line about the changes that reach no consumer. Empty if every change reaches one. */
  Optional<String> rest() {
    if (diff.isEmpty()) {
      return Optional.of(diff.comparedNothing() ? "Nothing was compared" : "No changes");
    }
    int others = diff.changes().size() - trees.size();
    return others == 0
        ? Optional.empty()
        : Optional.of(
            others
                + (trees.isEmpty() ? "" : " other")
                + (others == 1 ? " change touches" : " changes touch")
                + " nothing of yours");
  }
}
