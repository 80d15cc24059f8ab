package io.schemadrift.diff.impact;

import static io.schemadrift.diff.impact.Verdict.breaking;
import static io.schemadrift.diff.impact.Verdict.risky;
import static io.schemadrift.diff.impact.Verdict.safe;

import io.schemadrift.diff.match.TablePair;
import io.schemadrift.diff.rules.ReplicaIdentity;
import io.schemadrift.diff.sql.Renames;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.Fact;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.model.sql.SqlToken;
import io.schemadrift.model.sql.SqlTokenizer;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Whom it breaks when a table's options change. */
public final class OptionImpacts {
  static final Verdict NO_REPLICA_IDENTITY =
      breaking("it is published and has no replica identity now, so updates or deletes fail");

  private static final Verdict SAME_ROWS = safe("queries return the same rows");
  private static final Judgement STRICT =
      new Judgement(SAME_ROWS, risky("a value of another type than its column's is refused"));
  private static final Judgement LAX =
      new Judgement(
          risky("a column can now hold a value of any type"),
          risky("text that looks like a number may be stored as one"));
  private static final Judgement NO_ROWID =
      Judgement.both(risky("statements that name rowid fail"));
  private static final Judgement ROWID = Judgement.both(safe("it only gains a rowid"));
  private static final Judgement VERSIONED =
      Judgement.both(safe("it only keeps its past rows too"));
  private static final Judgement UNVERSIONED =
      new Judgement(
          breaking("queries of its past rows fail"), safe("every old write is still accepted"));
  private static final Judgement OTHER_MODULE =
      Judgement.both(risky("its module may store or find rows otherwise"));

  private OptionImpacts() {}

  /** The judgement of all options that changed, if any did. */
  public static Optional<Judgement> of(TablePair pair, Renames renames) {
    if (pair.before().facts().isEmpty() && pair.after().facts().isEmpty()) {
      return Optional.empty();
    }
    return Arrays.stream(Fact.values())
        .filter(fact -> fact.role() == Fact.Role.TABLE_OPTION && pair.compares(fact))
        .flatMap(fact -> of(fact, pair, renames).stream())
        .reduce(Judgement::orWorse);
  }

  private static Optional<Judgement> of(Fact option, TablePair pair, Renames renames) {
    return switch (option) {
      case PARENTS -> inheritance(pair, renames);
      case REPLICA_IDENTITY -> replicaIdentity(pair);
      case STRICT ->
          when(pair.differsIn(option) && !toldByTheKey(pair), has(pair, option) ? STRICT : LAX);
      case WITHOUT_ROWID ->
          when(pair.differsIn(option) && !toldByTheKey(pair), has(pair, option) ? NO_ROWID : ROWID);
      case SYSTEM_VERSIONING ->
          when(pair.differsIn(option), has(pair, option) ? VERSIONED : UNVERSIONED);
      case MODULE -> when(pair.differsIn(option), OTHER_MODULE);
      case ROW_SECURITY -> rowSecurity(pair);
      default -> throw new IllegalStateException("No verdict for the option " + option);
    };
  }

  private static Optional<Judgement> when(boolean changed, Judgement judgement) {
    return changed ? Optional.of(judgement) : Optional.empty();
  }

  private static boolean has(TablePair pair, Fact option) {
    return pair.after().facts().containsKey(option);
  }

  /** Such an option makes the primary key required or stops its counter, which is reported. */
  private static boolean toldByTheKey(TablePair pair) {
    List<String> key = pair.after().primaryKey().map(Constraint::columns).orElse(List.of());
    return pair.columns().stream()
        .flatMap(tree -> tree.pairing().matches().stream())
        .anyMatch(
            column ->
                key.contains(column.after().name())
                    && (column.before().nullability() != column.after().nullability()
                        || !column.before().generation().equals(column.after().generation())));
  }

  private static Optional<Judgement> inheritance(TablePair pair, Renames renames) {
    Set<TableName> was = parents(pair.before()).map(renames::laterName).collect(Collectors.toSet());
    Set<TableName> is = parents(pair.after()).collect(Collectors.toSet());
    if (was.equals(is)) {
      return Optional.empty();
    }
    String effect =
        is.containsAll(was) ? "of its new parent now " : "of its former parent no longer ";
    return Optional.of(
        new Judgement(
            risky("queries " + effect + "return its rows"),
            risky("updates and deletes " + effect + "reach its rows")));
  }

  private static Stream<TableName> parents(Table table) {
    List<String> names =
        SqlTokenizer.tokenize(table.facts().getOrDefault(Fact.PARENTS, "")).stream()
            .filter(SqlToken::isName)
            .map(SqlToken::text)
            .toList();
    return IntStream.range(0, names.size() / 2)
        .mapToObj(i -> TableName.of(names.get(2 * i), names.get(2 * i + 1)));
  }

  private static Optional<Judgement> rowSecurity(TablePair pair) {
    if (Objects.equals(
        pair.before().facts().get(Fact.ROW_SECURITY),
        pair.after().facts().get(Fact.ROW_SECURITY))) {
      return Optional.empty();
    }
    int was = rowSecurityLevel(pair.before());
    int is = rowSecurityLevel(pair.after());
    if (was == is) {
      Verdict off = safe("row security is still off");
      return Optional.of(new Judgement(off, off));
    }
    String whom = Math.min(was, is) == 0 ? "" : " from its owner";
    return Optional.of(
        is > was
            ? new Judgement(
                risky("policies can now hide rows" + whom),
                risky("policies can now refuse writes" + whom))
            : new Judgement(
                risky("policies no longer hide rows" + whom),
                risky("updates and deletes can reach rows that policies hid" + whom)));
  }

  /**
   * 0 if row security is off, 1 if it spares the table's owner, and 2 if it binds the owner too.
   */
  static int rowSecurityLevel(Table table) {
    return List.of("enabled", "forced").indexOf(table.facts().getOrDefault(Fact.ROW_SECURITY, ""))
        + 1;
  }

  private static Optional<Judgement> replicaIdentity(TablePair pair) {
    if (!ReplicaIdentity.changed(pair)) {
      return Optional.empty();
    }
    return Optional.of(
        new Judgement(
            SAME_ROWS,
            ReplicaIdentity.isMissed(pair)
                ? NO_REPLICA_IDENTITY
                : safe("every write that worked still does")));
  }
}
