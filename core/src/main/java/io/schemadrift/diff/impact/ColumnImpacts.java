package io.schemadrift.diff.impact;

import static io.schemadrift.diff.impact.Verdict.breaking;
import static io.schemadrift.diff.impact.Verdict.risky;
import static io.schemadrift.diff.impact.Verdict.safe;

import io.schemadrift.diff.match.Aliases;
import io.schemadrift.diff.match.LetterCase;
import io.schemadrift.diff.match.TablePair;
import io.schemadrift.diff.rules.PairChecks;
import io.schemadrift.model.Column;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Fact;
import io.schemadrift.model.Generation;
import io.schemadrift.model.TypeFact;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Whom it breaks when a column or a nested field comes, goes, moves or is renamed. That depends on
 * what its name means afterwards.
 */
public final class ColumnImpacts {
  public static final Judgement RECREATED =
      Judgement.both(risky("the name is the same, but the old values are gone"));

  private static final Verdict BY_POSITION = safe("only statements that rely on position notice");

  private final TablePair tables;
  private final ValueImpacts values;
  private final Map<String, Column> before = new HashMap<>();
  private final Map<String, Column> after = new HashMap<>();
  private final boolean areBranches;
  private final boolean positional;
  private final Optional<UnconvertedData> unconverted;

  /** For the columns of a table, or the members of one {@code holder} that are nested in it. */
  public ColumnImpacts(
      TablePair tables,
      PairChecks checks,
      List<Column> before,
      List<Column> after,
      @Nullable DataType holder) {
    this.tables = tables;
    values = new ValueImpacts(tables, checks, holder != null);
    before.forEach(column -> this.before.put(key(column.name()), column));
    after.forEach(column -> this.after.put(key(column.name()), column));
    areBranches = holder != null && holder.kind() == DataType.Kind.UNION;
    positional = holder != null && holder.facts().containsKey(TypeFact.POSITIONAL);
    unconverted = UnconvertedData.of(tables);
  }

  private String key(String name) {
    return LetterCase.ofColumn(tables.after(), name);
  }

  public Judgement added(Column column) {
    if (areBranches) {
      return new Judgement(
          risky("the union can now hold another kind of value"),
          safe("every old value still fits"));
    }
    return unconverted.flatMap(data -> data.added(column)).orElseGet(() -> addedField(column));
  }

  private Judgement addedField(Column column) {
    return new Judgement(
        safe(
            before.containsKey(key(column.name()))
                ? "its name was another column's, whose own change tells the effect"
                : "no query names it yet"),
        positional && before.size() != after.size()
            ? breaking(
                "values are written by position, so those with the old number of fields are refused")
            : values.ofAdded(column));
  }

  public Judgement removed(Column column) {
    return lostBranch(column)
        .or(() -> successor(column).map(ColumnImpacts::takenOver))
        .orElse(TableImpacts.GONE);
  }

  private Optional<Judgement> lostBranch(Column branch) {
    return unconverted
        .filter(data -> areBranches)
        .flatMap(data -> data.removed(branch, after.values()));
  }

  public Judgement renamed(Column was, Column is) {
    Column successor = successor(was).orElse(null);
    if (successor == null) {
      return TableImpacts.RENAMED;
    }
    if (successor.name().equals(is.name())) {
      return new Judgement(
          risky("statements still work, but results can give the name in its new letter case"),
          TableImpacts.ANY_CASE);
    }
    Judgement takenOver = takenOver(successor);
    return Aliases.repeats(successor, is)
        ? new Judgement(
            safe("a generated column still gives the same values under the old name"),
            takenOver.writers())
        : takenOver;
  }

  public Judgement moved() {
    if (tables.after().facts().containsKey(Fact.LOADED_BY_POSITION)) {
      return Judgement.both(risky("a load that goes by position puts values in the wrong column"));
    }
    return new Judgement(
        BY_POSITION,
        positional
            ? breaking("values are written by position, so they land in other fields")
            : BY_POSITION);
  }

  /** The column that answers to this one's name afterwards. */
  private Optional<Column> successor(Column column) {
    return Optional.ofNullable(after.get(key(column.name())));
  }

  private static Judgement takenOver(Column successor) {
    String statements = "statements that name " + successor.name();
    return new Judgement(
        breaking(statements + " now read another column's data"),
        breaking(
            successor.generation().value().filter(Generation::refusesValues).isPresent()
                ? successor.name() + " is now generated, so inserts that name it are refused"
                : statements + " now write to another column"));
  }
}
