package io.schemadrift.diff.impact;

import static io.schemadrift.diff.impact.Verdict.breaking;
import static io.schemadrift.diff.impact.Verdict.risky;
import static io.schemadrift.diff.impact.Verdict.safe;

import io.schemadrift.diff.match.TablePair;
import io.schemadrift.diff.rules.KeyEquivalence;
import io.schemadrift.diff.rules.KeyMarks;
import io.schemadrift.diff.rules.Keys;
import io.schemadrift.diff.rules.Lookup;
import io.schemadrift.diff.rules.PairChecks;
import io.schemadrift.diff.rules.ReplicaIdentity;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.Fact;
import io.schemadrift.model.Index;
import java.util.List;

/** Whom a change of a constraint or an index breaks, given the ones that stand beside it. */
public final class KeyImpacts {
  public static final Judgement RENAMED_CONSTRAINT =
      new Judgement(
          safe("no query names a constraint"),
          risky("statements that name it fail, as ON CONFLICT ON CONSTRAINT does"));
  public static final Judgement RENAMED_INDEX =
      Judgement.both(risky("index hints that name it fail"));

  static final Verdict LIMITS_ONLY_WRITES = safe("a rule limits only what is written");
  static final Judgement RULE_ADDED =
      new Judgement(LIMITS_ONLY_WRITES, risky("rows that break the new rule are refused"));
  static final Judgement NOTHING_NEW_REFUSED =
      new Judgement(LIMITS_ONLY_WRITES, safe("every row that was accepted before passes it"));
  static final Judgement CONDITION_REMOVED =
      new Judgement(
          risky("rows that the rule kept out can now appear"),
          safe("every old row is still accepted"));

  private static final Judgement ONLY_SPEED =
      Judgement.both(safe("a plain index affects only speed"));
  private static final Judgement NOT_ENFORCED =
      Judgement.both(safe("the engine does not enforce it"));
  private static final Verdict UPSERTS =
      risky("upserts that rely on the key fail or duplicate rows");

  private final TablePair pair;
  private final KeyEquivalence keys;
  private final ReferenceImpacts references;
  private final CheckImpacts checks;
  private final Lookup<Index, Index> earlierKeys;
  private final Lookup<Index, Index> laterKeys;
  private final Lookup<Constraint, Constraint> laterConstraints;

  public KeyImpacts(TablePair pair, KeyEquivalence keys, PairChecks checks, List<Constraint> lost) {
    this.pair = pair;
    this.keys = keys;
    this.checks = new CheckImpacts(checks, lost);
    KeyMarks was = keys.earlier();
    KeyMarks is = keys.later();
    earlierKeys = new Lookup<>(Keys.of(pair.before()), was::ofIndex, is::ofIndex);
    laterKeys = new Lookup<>(Keys.of(pair.after()), is::ofIndex, was::ofIndexOrCoarser);
    laterConstraints =
        new Lookup<>(pair.after().constraints(), is::ofConstraint, was::ofConstraint);
    references = new ReferenceImpacts(pair, keys);
  }

  public Judgement added(Constraint constraint) {
    if (!Keys.isEnforced(constraint)) {
      return NOT_ENFORCED;
    }
    return switch (constraint.kind()) {
      case PRIMARY_KEY, UNIQUE -> added(Keys.asIndex(constraint));
      case FOREIGN_KEY -> references.added(constraint);
      case CHECK -> checks.added(constraint);
      case EXCLUSION -> RULE_ADDED;
    };
  }

  public Judgement removed(Constraint constraint) {
    if (!Keys.isEnforced(constraint)) {
      return NOT_ENFORCED;
    }
    return switch (constraint.kind()) {
      case PRIMARY_KEY, UNIQUE -> removed(Keys.asIndex(constraint));
      case FOREIGN_KEY -> references.removed(constraint);
      case CHECK -> checks.removed(constraint);
      case EXCLUSION ->
          stillStands(constraint)
              ? Judgement.both(safe("another rule says the same"))
              : CONDITION_REMOVED;
    };
  }

  private boolean stillStands(Constraint lost) {
    return laterConstraints.candidates(lost).anyMatch(other -> keys.sameConstraint(lost, other));
  }

  public Judgement added(Index index) {
    if (!index.isUnique()) {
      return ONLY_SPEED;
    }
    return earlierKeys.candidates(index).anyMatch(old -> keys.earlierCovers(old, index))
        ? NOTHING_NEW_REFUSED
        : RULE_ADDED;
  }

  public Judgement removed(Index index) {
    if (!index.isUnique()) {
      return isMissedByQueries(index)
          ? new Judgement(
              breaking("searches that need this index fail"), safe("inserts do not need it"))
          : ONLY_SPEED;
    }
    Judgement ofKey = removedKey(index);
    return ReplicaIdentity.isMissed(pair) && ReplicaIdentity.of(pair.before()).restsOn(index)
        ? new Judgement(ofKey.readers(), OptionImpacts.NO_REPLICA_IDENTITY)
        : ofKey;
  }

  private Judgement removedKey(Index index) {
    List<Index> heirs =
        laterKeys.candidates(index).filter(key -> keys.laterCovers(index, key)).toList();
    if (heirs.isEmpty()) {
      boolean replaced =
          laterKeys
              .candidates(index)
              .anyMatch(key -> key.predicate().isEmpty() && keys.sameSearch(index, key));
      return new Judgement(
          risky(
              replaced
                  ? "the key that replaces it treats duplicates otherwise"
                  : "duplicates can now appear"),
          UPSERTS);
    }
    // An upsert names all of a key's columns, so a key on fewer or on parts of them does not serve
    // it.
    boolean servesUpserts = heirs.stream().anyMatch(key -> keys.sameKeys(index, key));
    Verdict still = safe("another key still refuses the same duplicates");
    return new Judgement(
        still, servesUpserts ? still : risky("upserts that name this key's columns may fail"));
  }

  private boolean isMissedByQueries(Index index) {
    return index.facts().containsKey(Fact.NEEDED_BY_QUERIES)
        && pair.after().indexes().stream()
            .noneMatch(
                other ->
                    other.facts().containsKey(Fact.NEEDED_BY_QUERIES)
                        && keys.sameKeys(index, other));
  }
}
