package io.schemadrift.diff.impact;

import static io.schemadrift.diff.impact.Verdict.breaking;
import static io.schemadrift.diff.impact.Verdict.risky;
import static io.schemadrift.diff.impact.Verdict.safe;

import io.schemadrift.diff.match.TablePair;
import io.schemadrift.model.Fact;
import io.schemadrift.model.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Whom a change of a view breaks. A view has writers only if the engine lets it take writes. */
public final class ViewImpacts {
  private ViewImpacts() {}

  public static boolean takesWrites(Table table) {
    return !table.kind().isView() || table.facts().containsKey(Fact.TAKES_WRITES);
  }

  static Verdict noWriters(Table view) {
    return safe(
        view.knows(Fact.TAKES_WRITES) || view.kind() == Table.Kind.MATERIALIZED_VIEW
            ? "the view takes no writes"
            : "the view is not known to take writes");
  }

  /** The judgement of a view that answered and no longer does. */
  public static Optional<Judgement> broken(TablePair pair) {
    if (!pair.differsIn(Fact.VIEW_ERROR) || pair.before().facts().containsKey(Fact.VIEW_ERROR)) {
      return Optional.empty();
    }
    return Optional.of(
        new Judgement(breaking("queries of it fail"), breaking("writes through it fail")));
  }

  /** The judgement of a view whose query or options changed. */
  public static Optional<Judgement> redefined(TablePair pair, boolean otherQuery) {
    List<Judgement> effects = new ArrayList<>();
    if (otherQuery) {
      effects.add(
          new Judgement(
              risky("the view may return other rows or values"),
              risky("writes through it may reach other rows or columns")));
    }
    if (pair.differsIn(Fact.VIEW_SECURITY)) {
      effects.add(
          Judgement.both(
              risky("it guards its tables otherwise, so a role may be refused or see other rows")));
    }
    if (pair.differsIn(Fact.CHECK_OPTION)) {
      effects.add(checkOption(pair));
    }
    // A trigger is no part of the view, so its coming or going alone does not redefine it.
    if (pair.differsIn(Fact.TAKES_WRITES)
        && (!effects.isEmpty() || !(byTrigger(pair.before()) || byTrigger(pair.after())))) {
      effects.add(
          new Judgement(
              safe("queries return the same rows"),
              takesWrites(pair.after())
                  ? safe("it takes writes now")
                  : breaking("it no longer takes writes")));
    }
    return effects.stream().reduce(Judgement::orWorse);
  }

  private static Judgement checkOption(TablePair pair) {
    boolean stricter =
        !pair.before().facts().containsKey(Fact.CHECK_OPTION)
            || "cascaded".equals(pair.after().facts().get(Fact.CHECK_OPTION));
    return new Judgement(
        safe("a check option limits only what is written"),
        stricter
            ? risky("rows that the view would not show are refused")
            : safe("every old row is still accepted"));
  }

  static boolean byTrigger(Table view) {
    return Fact.BY_TRIGGER.equals(view.facts().get(Fact.TAKES_WRITES));
  }
}
