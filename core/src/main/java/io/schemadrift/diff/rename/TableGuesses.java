package io.schemadrift.diff.rename;

import io.schemadrift.diff.RenameGuess;
import io.schemadrift.diff.match.DiffRun;
import io.schemadrift.diff.match.Lists;
import io.schemadrift.diff.match.Pairing;
import io.schemadrift.diff.match.SharedScope;
import io.schemadrift.diff.match.TablePair;
import io.schemadrift.diff.options.IdentityTrust;
import io.schemadrift.model.Column;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.model.names.Names;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The library's own guesses at which dropped table became which created one. The weights are
 * logarithms of odds, set by judgement.
 */
public final class TableGuesses {
  private static final double ANY_PAIR = -3;
  private static final double PER_TELLING_COLUMN = 1.4;
  private static final double MOST_TELLING_COLUMNS = 5;
  private static final double NO_COLUMN_SHARED = -10;
  private static final double DEFINITIONS_KEPT = 1.5;
  private static final double LIKE_NAME = 5;
  private static final double SAME_COMMENT = 3;
  private static final double KEY_NAME_KEPT = 2;
  private static final double REFERENCE_FOLLOWED = 5;
  private static final double OTHER_DATA = -8;

  private static final double LEAST_OVERLAP = 0.5;
  private static final double LEAST_CONFIDENCE = 0.05;
  private static final int FEWEST_COLUMNS_KEPT = 3;

  /** Any table may have these, even in a database too small to show it. */
  private static final Set<String> EVERYDAY_COLUMNS =
      Set.of("id", "name", "description", "code", "key", "value", "created_at", "updated_at");

  private static final double EVERYDAY_COLUMN = 0.2;

  private final SharedScope scope;
  private final Pairing<Table> pairing;
  private final DiffRun run;

  public TableGuesses(SharedScope scope, Pairing<Table> pairing, DiffRun run) {
    this.scope = scope;
    this.pairing = pairing;
    this.run = run;
  }

  /**
   * False if ids prove them to be two tables. Those of a table that is always rebuilt prove
   * nothing.
   */
  public boolean mayBeRename(Table before, Table after) {
    return before.kind() == after.kind()
        && (run.options().identityTrust().proofFor(before, after) != IdentityTrust.Proof.DIFFERENT
            || run.declarations().isRebuilt(after));
  }

  public List<RenameGuess<Table>> guesses() {
    Map<Integer, TableShape> removed = shapes(pairing.removed(), pairing.before());
    Map<Integer, TableShape> added = shapes(pairing.added(), pairing.after());
    IntFunction<TableShape> was = i -> Objects.requireNonNull(removed.get(i));
    IntFunction<TableShape> is = i -> Objects.requireNonNull(added.get(i));
    List<Shortlist.Pick> picks =
        Shortlist.of(
                pairing.removed(),
                pairing.added(),
                i ->
                    was.apply(i)
                        .searchKeys(
                            scope.schemas().toAfter(pairing.before().get(i).name().schema())),
                i -> is.apply(i).searchKeys(pairing.after().get(i).name().schema()))
            .stream()
            .filter(
                p ->
                    mayBeRename(was.apply(p.from()).table(), is.apply(p.to()).table())
                        && !pairing.forbids(p.from(), p.to()))
            .filter(p -> overlap(was.apply(p.from()), is.apply(p.to())) >= LEAST_OVERLAP)
            .toList();
    if (picks.isEmpty()) {
      return List.of();
    }
    TableSurvey survey =
        new TableSurvey(scope, Stream.concat(removed.values().stream(), added.values().stream()));
    Set<List<TableName>> followed = referencesThatFollowed();
    List<PairingOdds.Pair> pairs = new ArrayList<>();
    List<List<String>> evidence = new ArrayList<>();
    for (Shortlist.Pick pick : withinTenants(picks, was, is, survey)) {
      List<String> words = new ArrayList<>();
      pairs.add(
          new PairingOdds.Pair(
              pick.from(),
              pick.to(),
              score(was.apply(pick.from()), is.apply(pick.to()), survey, followed, words)));
      evidence.add(words);
    }
    double[] confidences = PairingOdds.confidences(pairs);
    return IntStream.range(0, pairs.size())
        .filter(i -> confidences[i] >= LEAST_CONFIDENCE)
        .mapToObj(
            i ->
                RenameGuess.of(
                    pairing.before().get(pairs.get(i).from()),
                    pairing.after().get(pairs.get(i).to()),
                    PairingOdds.reported(confidences[i]),
                    evidence.get(i)))
        .toList();
  }

  private static Map<Integer, TableShape> shapes(int[] indexes, List<Table> tables) {
    return Arrays.stream(indexes)
        .boxed()
        .collect(Collectors.toMap(i -> i, i -> TableShape.of(tables.get(i))));
  }

  /** A tenant's table that has a candidate in its own schema can leave it only under its name. */
  private static List<Shortlist.Pick> withinTenants(
      List<Shortlist.Pick> picks,
      IntFunction<TableShape> was,
      IntFunction<TableShape> is,
      TableSurvey survey) {
    Predicate<Shortlist.Pick> atHome =
        p -> survey.areOfOneTenant(was.apply(p.from()), is.apply(p.to()));
    Set<Integer> staying =
        picks.stream().filter(atHome).map(Shortlist.Pick::from).collect(Collectors.toSet());
    return picks.stream()
        .filter(
            p ->
                !staying.contains(p.from())
                    || atHome.test(p)
                    || was.apply(p.from()).words().equals(is.apply(p.to()).words()))
        .toList();
  }

  /** The old and new targets of foreign keys that stayed on the same columns of the same table. */
  private Set<List<TableName>> referencesThatFollowed() {
    Map<List<Object>, TableName> targets = new HashMap<>();
    Set<List<TableName>> followed = new HashSet<>();
    for (Table table : scope.before().tables()) {
      for (Constraint key : table.constraints()) {
        key.referencedTable()
            .ifPresent(
                target ->
                    targets.put(
                        List.of(scope.schemas().toAfter(table.name()), key.columns()), target));
      }
    }
    for (Table table : scope.after().tables()) {
      for (Constraint key : table.constraints()) {
        TableName was = targets.get(List.of(table.name(), key.columns()));
        if (was != null) {
          key.referencedTable().ifPresent(target -> followed.add(List.of(was, target)));
        }
      }
    }
    return followed;
  }

  private double score(
      TableShape before,
      TableShape after,
      TableSurvey survey,
      Set<List<TableName>> followed,
      List<String> evidence) {
    List<Table> twins = survey.twinsOf(before, after);
    double overlap = overlap(before, after);
    evidence.add(overlap == 1 ? "the same columns" : "mostly the same columns");
    double score = ANY_PAIR + NO_COLUMN_SHARED * (1 - overlap - explained(before, after));
    if (!areOfASeries(before, after)) {
      double likeness = ownLikeness(before, after, twins, survey);
      // Columns that other tables have too do not tell which of them this is.
      score +=
          PER_TELLING_COLUMN * tellingColumns(before, after, survey) / (1 + twins.size())
              + LIKE_NAME * likeness;
      if (twins.isEmpty() && keepsEveryColumn(before.table(), after.table())) {
        score += DEFINITIONS_KEPT;
      }
      if (likeness >= LEAST_OVERLAP) {
        evidence.add(before.words().equals(after.words()) ? "the same name" : "a like name");
      }
    }
    Table was = before.table();
    Table is = after.table();
    if (twins.isEmpty()
        && was.comment().value().filter(text -> !text.isBlank()).isPresent()
        && was.comment().equals(is.comment())) {
      score += SAME_COMMENT;
      evidence.add("the same comment");
    }
    if (followed.contains(List.of(was.name(), is.name()))) {
      score += REFERENCE_FOLLOWED;
      evidence.add("a foreign key followed it");
    }
    if (keepsAKeyName(before, after, survey)) {
      score += KEY_NAME_KEPT;
      evidence.add("a key or index kept its name");
    }
    return holdsOtherData(was, is) ? score + OTHER_DATA : score;
  }

  /** Engines reuse the names that they make up, so only one that echoes the table's counts. */
  private static boolean keepsAKeyName(TableShape before, TableShape after, TableSurvey survey) {
    return before.keyNames().stream()
        .filter(after.keyNames()::contains)
        .filter(name -> survey.tablesWithKeyName(name) == 1 || survey.areOfOneTenant(before, after))
        .anyMatch(name -> NameWords.of(name).containsAll(before.words()));
  }

  private static boolean areOfASeries(TableShape before, TableShape after) {
    boolean ofTables = NameWords.areOfASeries(before.words(), after.words());
    String was = before.table().name().schema();
    String is = after.table().name().schema();
    return was.equals(is)
        ? ofTables
        : (ofTables || before.words().equals(after.words()))
            && NameWords.areOfASeries(NameWords.of(was), NameWords.of(is));
  }

  /** How alike the names are, without the words that tables of the same shape have too. */
  private static double ownLikeness(
      TableShape before, TableShape after, List<Table> twins, TableSurvey survey) {
    if (before.words().equals(after.words())) {
      return survey.tablesNamedLike(before) > 1 && !twins.isEmpty() ? 0 : 1;
    }
    Set<String> ofTwins =
        twins.stream()
            .flatMap(table -> NameWords.of(table.name().table()).stream())
            .collect(Collectors.toSet());
    Function<TableShape, List<String>> own =
        shape -> shape.words().stream().filter(word -> !ofTwins.contains(word)).toList();
    NameLikeness likeness = NameLikeness.of(own.apply(before), own.apply(after), word -> 1);
    return (likeness.overlap() + likeness.containment()) / 2;
  }

  private static double overlap(TableShape before, TableShape after) {
    double shared = 0;
    for (Map.Entry<String, DataType.Kind> column : before.columns().entrySet()) {
      DataType.Kind kind = after.columns().get(column.getKey());
      if (kind != null) {
        shared += kind == column.getValue() ? 1 : 0.5;
      }
    }
    return 2 * shared / Math.max(1, before.columns().size() + after.columns().size());
  }

  /** Whether the later table begins with the earlier one's columns, defined just as they were. */
  private static boolean keepsEveryColumn(Table before, Table after) {
    int count = before.columns().size();
    return count >= FEWEST_COLUMNS_KEPT
        && count <= after.columns().size()
        && Lists.pairwise(
            before.columns(),
            after.columns().subList(0, count),
            (was, is) -> was.name().equals(is.name()) && definedAlike(was, is));
  }

  private static boolean definedAlike(Column before, Column after) {
    return before.type().equals(after.type()) && before.nullability() == after.nullability();
  }

  /** Columns that were appended, or renamed in their place, count half towards the overlap. */
  private static double explained(TableShape before, TableShape after) {
    List<Column> was = before.table().columns();
    List<Column> is = after.table().columns();
    double columns = keepsEveryColumn(before.table(), after.table()) ? is.size() - was.size() : 0;
    for (int i = 0; was.size() == is.size() && i < was.size(); i++) {
      if (!after.columns().containsKey(Names.fold(was.get(i).name()))
          && !before.columns().containsKey(Names.fold(is.get(i).name()))
          && definedAlike(was.get(i), is.get(i))) {
        columns += 2;
      }
    }
    return columns / 2 / Math.max(1, was.size() + is.size());
  }

  private static double tellingColumns(TableShape before, TableShape after, TableSurvey survey) {
    double telling = 0;
    for (String column : before.columns().keySet()) {
      if (after.columns().containsKey(column)) {
        telling +=
            EVERYDAY_COLUMNS.contains(column)
                ? EVERYDAY_COLUMN
                : 1 / Math.sqrt(survey.shapesWithColumn(column));
      }
    }
    return Math.min(MOST_TELLING_COLUMNS, telling);
  }

  private static boolean holdsOtherData(Table before, Table after) {
    boolean fromFooters = TablePair.areSelfDescribing(before, after);
    long shifted =
        before.columns().stream()
            .filter(column -> column.profile().isPresent())
            .filter(
                column ->
                    after
                        .findColumn(column.name())
                        .filter(
                            other ->
                                DataLikeness.of(column, other, fromFooters) == DataLikeness.SHIFTED)
                        .isPresent())
            .count();
    return shifted * 2 >= before.columns().size();
  }
}
