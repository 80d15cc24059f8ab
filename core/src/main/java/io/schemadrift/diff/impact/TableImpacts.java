package io.schemadrift.diff.impact;

import static io.schemadrift.diff.impact.Verdict.breaking;
import static io.schemadrift.diff.impact.Verdict.risky;
import static io.schemadrift.diff.impact.Verdict.safe;

import io.schemadrift.diff.Audience;
import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.match.LetterCase;
import io.schemadrift.diff.match.TablePair;
import io.schemadrift.model.Table;
import java.util.List;
import java.util.Set;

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

  static final Verdict ANY_CASE = safe("the engine ignores the letter case of names");

  /** A view shows nothing of the defaults and rules of the table that it writes to. */
  private static final Set<ChangeType> SEEN_THROUGH_A_VIEW =
      Set.of(ChangeType.COLUMN_REMOVED, ChangeType.COLUMN_RENAMED, ChangeType.COLUMN_TYPE_CHANGED);

  private TableImpacts() {}

  public static Judgement renamed(TablePair pair) {
    Table after = pair.after();
    return LetterCase.ofTable(after, pair.before().name())
            .equals(LetterCase.ofTable(after, after.name()))
        ? Judgement.both(ANY_CASE)
        : RENAMED;
  }

  public static Judgement schemaDropped(boolean hadTables) {
    return hadTables
        ? GONE
        : new Judgement(
            safe("it had no table to read"), risky("tables can no longer be created in it"));
  }

  /** This change stands alone, so it answers for what happened to the columns too. */
  public static Judgement kindChanged(Table before, Table after, List<Change> ofColumns) {
    Verdict readers = worst(risky("its rows now come from elsewhere"), ofColumns, Audience.READERS);
    if (!ViewImpacts.takesWrites(before)) {
      return new Judgement(readers, ViewImpacts.noWriters(before));
    } else if (!ViewImpacts.takesWrites(after)) {
      return new Judgement(
          readers,
          breaking(
              "it is a "
                  + after.kind().displayName()
                  + " now, and "
                  + ViewImpacts.noWriters(after).reason()));
    }
    List<Change> felt =
        ofColumns.stream()
            .filter(change -> !after.kind().isView() || SEEN_THROUGH_A_VIEW.contains(change.type()))
            .toList();
    return new Judgement(
        readers,
        worst(risky("what is written to it is now stored elsewhere"), felt, Audience.WRITERS));
  }

  private static Verdict worst(Verdict least, List<Change> changes, Audience audience) {
    return changes.stream()
        .map(change -> new Verdict(change.impactOn(audience), change.description()))
        .reduce(least, Verdict::orWorse);
  }
}
