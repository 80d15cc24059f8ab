package io.schemadrift.consumers.judge;

import static io.schemadrift.diff.Impact.BREAKING;
import static io.schemadrift.diff.Impact.RISKY;
import static io.schemadrift.diff.Impact.SAFE;

import io.schemadrift.consumers.spi.ColumnRef;
import io.schemadrift.diff.Audience;
import io.schemadrift.diff.Change;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;

/** Judges one consumer by the marks on what it reads. */
final class Trial {
  private final Node node;
  private final ViewState view;
  private final Usage before;
  private final Usage after;
  private final List<Fault> newFaults;
  private final Map<Integer, Hit> hits = new TreeMap<>();
  private final Outflow outflow;

  Trial(Node node, ViewState view, List<Mark> all, Function<TableName, Optional<Table>> tables) {
    this.node = node;
    this.view = view;
    before = node.usage();
    List<Mark> marks = view.redefined() ? List.of() : all;
    Usage again = marks.stream().anyMatch(Mark::reshapes) ? node.bindAgain(tables) : before;
    List<Fault> faults = again.faults.stream().filter(f -> !before.faults.contains(f)).toList();
    boolean followed =
        view.followsRenames() && !faults.isEmpty() && marks.stream().noneMatch(this::takesFromView);
    after = followed ? before : again;
    newFaults = followed ? List.of() : faults;
    outflow = new Outflow(node, after);

    // A view that fails does not fail over a rename that it follows.
    List<Mark> suspects =
        newFaults.isEmpty()
            ? marks
            : marks.stream().filter(m -> !m.reshapes() || !view.follows(m.change())).toList();
    for (Mark mark : suspects) {
      boolean ignored =
          mark.reshapes() ? followed : mark.kind() == Mark.Kind.GONE && view.follows(mark.change());
      if (!ignored) {
        weigh(mark);
      }
    }
    if (!newFaults.isEmpty() && hits.values().stream().noneMatch(hit -> hit.impact() == BREAKING)) {
      // No column that it uses is to blame, as when a column list now falls on other columns.
      suspects.stream()
          .filter(Mark::reshapes)
          .forEach(mark -> take(failure(mark, newFaults.get(0))));
    }
    view.brokenBy().ifPresent(cause -> keep(new Hit(cause, BREAKING, 0, "queries of it fail")));
  }

  private boolean takesFromView(Mark mark) {
    ColumnRef column = mark.column();
    return mark.kind() == Mark.Kind.GONE
        && column != null
        && !view.follows(mark.change())
        && before.of(mark.table()).names(column);
  }

  private void weigh(Mark mark) {
    TableUsage usage = before.of(mark.table());
    ColumnRef column = mark.column();
    Hit hit =
        (column == null
                ? TableVerdicts.of(mark, usage)
                : newFault(mark, column).or(() -> ColumnVerdicts.of(mark, column, node, after)))
            .orElse(null);
    Fault trouble = before.trouble().orElse(null);
    if (hit == null) {
      if (trouble != null) {
        take(new Hit(mark.cause(), RISKY, trouble.line(), Hit.ONLY_MENTIONS + mark.table()));
      }
      return;
    }
    keep(hit);
    if (trouble != null || column == null || hit.impact() == BREAKING) {
      outflow.whole(hit);
    }
    if (column != null && hit.impact() == RISKY) {
      outflow.follow(mark, column);
    }
  }

  private Optional<Hit> newFault(Mark mark, ColumnRef column) {
    Usage user = mark.kind() == Mark.Kind.GONE ? before : after;
    if (newFaults.isEmpty()
        || !mark.reshapes()
        || user.of(mark.table()).touching(column).isEmpty()) {
      return Optional.empty();
    }
    return newFaults.stream()
        .filter(f -> f.mayBeOver(column))
        .findFirst()
        .map(f -> failure(mark, f));
  }

  private static Hit failure(Mark mark, Fault fault) {
    return new Hit(mark.cause(), BREAKING, fault.line(), fault.cause());
  }

  /**
   * Weighs a change of a routine that has the name of one that the consumer calls.
   *
   * @param gone whether no routine of that name is left. Which of several is called is not known.
   */
  void calls(Cause cause, int line, boolean gone) {
    Change change = cause.change();
    if (change.impactOn(Audience.READERS) != SAFE && !view.redefined() && !view.follows(change)) {
      String routine = change.objectBefore().orElseThrow().name();
      take(
          before.trouble().isPresent()
              ? new Hit(cause, RISKY, line, Hit.ONLY_MENTIONS + routine)
              : new Hit(
                  cause,
                  gone ? BREAKING : RISKY,
                  line,
                  "it calls " + routine + (gone ? ", which is gone" : ", which changed")));
    }
  }

  /** Keeps a hit that concerns every reader of the consumer. */
  private void take(Hit hit) {
    keep(hit);
    outflow.whole(hit);
  }

  private void keep(Hit hit) {
    hits.merge(hit.cause().place(), hit, Hit::or);
  }

  /** One for each change: worst first, and then in the diff's order. */
  List<Hit> hits() {
    return hits.values().stream().sorted(Hit.WORST_FIRST).toList();
  }

  List<Mark> passedOn() {
    return outflow.marks(hits);
  }

  /** Its result, if that may have other columns now. */
  Optional<Table> result() {
    return after == before || !newFaults.isEmpty() ? Optional.empty() : node.result(after);
  }
}
