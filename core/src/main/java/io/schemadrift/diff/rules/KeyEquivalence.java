package io.schemadrift.diff.rules;

import io.schemadrift.diff.match.Lists;
import io.schemadrift.diff.match.TablePair;
import io.schemadrift.diff.sql.Renames;
import io.schemadrift.diff.sql.SqlEquivalence;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.Constraint.Action;
import io.schemadrift.model.Fact;
import io.schemadrift.model.Index;
import io.schemadrift.model.sql.Quotes;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells whether a constraint or an index of the earlier side is one of the later side. */
public final class KeyEquivalence {
  private static final Pattern PREFIX = Pattern.compile("\\(\\d+\\)");

  private final TablePair pair;
  private final Renames renames;
  private final SqlEquivalence sql;
  private final boolean sameDialect;
  private final KeyMarks earlier;
  private final KeyMarks later;

  public KeyEquivalence(TablePair pair, Renames renames, SqlEquivalence sql) {
    this.pair = pair;
    this.renames = renames;
    this.sql = sql;
    this.sameDialect = pair.strictness().sameDialect();
    earlier = new KeyMarks(pair, sql, true);
    later = new KeyMarks(pair, sql, false);
  }

  public KeyMarks earlier() {
    return earlier;
  }

  public KeyMarks later() {
    return later;
  }

  public boolean sameConstraint(Constraint before, Constraint after) {
    return sameSubject(before, after)
        && sameAction(before.onDelete(), after.onDelete())
        && sameAction(before.onUpdate(), after.onUpdate())
        && sameSql(before.expression(), after.expression())
        && sameOptions(before.options(), after.options())
        && sameClauses(before.facts(), after.facts());
  }

  /** Whether they are of one kind, on the same columns, and refer to the same ones. */
  public boolean sameSubject(Constraint before, Constraint after) {
    return before.kind() == after.kind()
        && pair.sameColumns(before.columns(), after.columns())
        && (before.kind() != Constraint.Kind.FOREIGN_KEY
            || renames.sameTarget(before, after, pair.strictness()));
  }

  public boolean sameAction(Optional<Action> before, Optional<Action> after) {
    return before.isEmpty()
        || after.isEmpty()
        || before.equals(after)
        || (!sameDialect && Keys.refuses(before.get()) && Keys.refuses(after.get()));
  }

  public boolean sameIndex(Index before, Index after) {
    return sameSearch(before, after)
        && before.isUnique() == after.isUnique()
        && (!sameDialect || pair.sameColumns(before.includedColumns(), after.includedColumns()))
        && sameRule(before, after)
        && (!sameDialect || before.options().size() == after.options().size());
  }

  /** Whether they index the same keys by the same method. */
  public boolean sameSearch(Index before, Index after) {
    return Lists.pairwise(
            before.keys(),
            after.keys(),
            (was, is) -> was.isDescending() == is.isDescending() && sameKey(was, is))
        && before.method().orElse("").equalsIgnoreCase(after.method().orElse(""));
  }

  /** Whether the later unique index refuses every duplicate that the earlier one did. */
  public boolean laterCovers(Index before, Index after) {
    return after.keys().stream()
            .allMatch(
                is ->
                    before.keys().stream().anyMatch(was -> sameKey(was, is) || isCoarser(is, was)))
        && sameRule(after.predicate().isEmpty() ? whole(before) : before, after);
  }

  /** Whether the earlier unique index refused every duplicate that the later one does. */
  public boolean earlierCovers(Index before, Index after) {
    return before.keys().stream()
            .allMatch(was -> after.keys().stream().anyMatch(is -> sameKey(was, is)))
        && sameRule(before, before.predicate().isEmpty() ? whole(after) : after);
  }

  /** Whether the later key is a prefix of the earlier one's column, or that column in one case. */
  private boolean isCoarser(Index.Key later, Index.Key earlier) {
    if (earlier.isExpression() || earlier.options().isPresent()) {
      return false;
    }
    return later.isExpression()
        ? inOneCase(earlier).anyMatch(call -> sql.sameExpression(call, later.text()))
        : later.options().filter(PREFIX.asMatchPredicate()).isPresent()
            && pair.sameColumn(earlier.text(), later.text());
  }

  static Stream<String> inOneCase(Index.Key column) {
    return Stream.of("lower(", "upper(").map(call -> call + Quotes.name(column.text()) + ")");
  }

  /** An index that the planner does not see still refuses duplicates. */
  private boolean sameRule(Index before, Index after) {
    return sameSql(before.predicate(), after.predicate())
        && sameOptions(withoutVisibility(before), withoutVisibility(after))
        && sameClauses(before.facts(), after.facts());
  }

  private static List<String> withoutVisibility(Index index) {
    return index.options().stream().filter(option -> !option.equals("INVISIBLE")).toList();
  }

  /** Whether they index the same keys, in any order. */
  public boolean sameKeys(Index before, Index after) {
    return before.keys().size() == after.keys().size()
        && before.keys().stream()
            .allMatch(was -> after.keys().stream().anyMatch(is -> sameKey(was, is)));
  }

  private static Index whole(Index partial) {
    return partial.toBuilder().predicate(null).build();
  }

  private boolean sameKey(Index.Key before, Index.Key after) {
    return before.isExpression() == after.isExpression()
        && (before.isExpression()
            ? sql.sameExpression(before.text(), after.text())
            : pair.sameColumn(before.text(), after.text()))
        && (!sameDialect || sameSql(before.options(), after.options()));
  }

  private boolean sameSql(Optional<String> before, Optional<String> after) {
    return before.isPresent() == after.isPresent()
        && (before.isEmpty() || sql.sameExpression(before.get(), after.orElseThrow()));
  }

  private boolean sameOptions(List<String> before, List<String> after) {
    return !sameDialect || Lists.pairwise(before, after, sql::sameExpression);
  }

  private boolean sameClauses(Map<Fact, String> before, Map<Fact, String> after) {
    return !pair.compares(Fact.KEY_CLAUSES)
        || sameSql(
            Optional.ofNullable(before.get(Fact.KEY_CLAUSES)),
            Optional.ofNullable(after.get(Fact.KEY_CLAUSES)));
  }
}
