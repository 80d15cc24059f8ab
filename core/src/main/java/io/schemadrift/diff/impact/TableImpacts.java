package io.schemadrift.diff.impact;

import static io.schemadrift.diff.impact.Verdict.breaking;
import static io.schemadrift.diff.impact.Verdict.risky;
import static io.schemadrift.diff.impact.Verdict.safe;

import io.schemadrift.diff.Audience;
import io.schemadrift.diff.Change;
import io.schemadrift.model.Table;
import java.util.List;

/** Whom a change of a schema or of a whole table breaks. */
public final class TableImpacts {
  public static final Judgement NEW = Judgement.both(safe("nothing depends on it yet"));
  public static final Judgement COMMENT = Judgement.both(safe("a comment affects no statement"));
  public static final Judgement GONE = Judgement.both(breaking("statements that name it fail"));
  public static final Judgement RENAMED =
      Judgement.both(breaking("statements that use the old name fail"));
  public static final Judgement RECREATED =
      Judgement.both(risky("its rows and grants may not have been kept"));
  public static final Judgement REPARTITIONED =
      new Judgement(
          safe("queries return the same rows"), risky("a row that fits no partition is refused"));
  public static final Judgement REDEFINED =
      Judgement.both(risky("the view may return other rows or values"));

  private TableImpacts() {}

  public static Judgement schemaDropped(boolean hadTables) {
    return hadTables
        ? GONE
        : new Judgement(
            safe("it had no table to read"), risky("tables can no longer be created in it"));
  }

  /** This change stands alone, so it answers for what happened to the columns too. */
  public static Judgement kindChanged(Table.Kind before, Table.Kind after, List<Change> ofColumns) {
    Verdict readers = worst(risky("its rows now come from elsewhere"), ofColumns, Audience.READERS);
    if (before.isView()) {
      return new Judgement(readers, safe("a view has no writers"));
    }
    return new Judgement(
        readers,
        after.isView()
            ? breaking("it is a view now, which has no writers")
            : worst(risky("its rows are now stored elsewhere"), ofColumns, Audience.WRITERS));
  }

  private static Verdict worst(Verdict least, List<Change> changes, Audience audience) {
    return changes.stream()
        .map(change -> new Verdict(change.impactOn(audience), change.description()))
        .reduce(least, Verdict::orWorse);
  }
}
