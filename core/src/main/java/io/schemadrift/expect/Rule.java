package io.schemadrift.expect;

import io.schemadrift.diff.options.ColumnPattern;
import io.schemadrift.expect.mismatch.Wording;
import io.schemadrift.expect.rules.Inspection;
import io.schemadrift.expect.rules.Reach;
import io.schemadrift.expect.rules.Verdict;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TablePattern;
import io.schemadrift.model.names.Glob;
import io.schemadrift.text.Printable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A house rule from {@link Rules}, for {@link SnapshotAssert#follows}. It is immutable.
 *
 * <p>A rule skips migration tools' own tables. It fails on what could not be read, and if the
 * schema has nothing that it is about.
 */
public final class Rule {
  private final String subject;
  private final String demand;
  private final Inspection inspection;
  private final Reach reach;
  private final boolean mayMatchNothing;

  Rule(String subject, String demand, Reach reach, Inspection inspection) {
    this(subject, demand, reach, inspection, false);
  }

  private Rule(
      String subject, String demand, Reach reach, Inspection inspection, boolean mayMatchNothing) {
    if (demand.isBlank()) {
      throw new IllegalArgumentException(
          "Say what every " + subject + " should do: a failure shows it");
    }
    this.subject = subject;
    this.demand = demand;
    this.reach = reach;
    this.inspection = inspection;
    this.mayMatchNothing = mayMatchNothing;
  }

  /** This rule without the tables that match a {@link TablePattern}, such as {@code legacy_*}. */
  public Rule except(String... tables) {
    return within(
        new Reach(
            reach.kinds(),
            reach.only(),
            plus(reach.exceptTables(), tables, TablePattern::parse),
            reach.exceptColumns()));
  }

  /**
   * This rule without some columns, their nested fields, and the keys and indexes that hold one.
   *
   * @param tables a {@link TablePattern}, such as {@code *} or {@code orders}
   * @param columns globs over a column's name or a nested field's dotted path
   */
  public Rule exceptColumns(String tables, String... columns) {
    TablePattern pattern = TablePattern.parse(tables);
    return within(
        new Reach(
            reach.kinds(),
            reach.only(),
            reach.exceptTables(),
            plus(
                reach.exceptColumns(),
                columns,
                column -> new ColumnPattern(pattern, Glob.of(column)))));
  }

  /** This rule for just the tables that match a {@link TablePattern}, such as {@code sales.*}. */
  public Rule only(String... tables) {
    return within(
        new Reach(
            reach.kinds(),
            plus(reach.only(), tables, TablePattern::parse),
            reach.exceptTables(),
            reach.exceptColumns()));
  }

  /** This rule for views, materialized views and foreign tables too. */
  public Rule includingViews() {
    return within(
        new Reach(
            Set.of(Table.Kind.values()),
            reach.only(),
            reach.exceptTables(),
            reach.exceptColumns()));
  }

  /** This rule, but passing where it matches nothing, as one that many schemas share may. */
  public Rule allowEmpty() {
    return new Rule(subject, demand, reach, inspection, true);
  }

  private Rule within(Reach other) {
    return new Rule(subject, demand, other, inspection, mayMatchNothing);
  }

  private static <T> List<T> plus(List<T> earlier, String[] patterns, Function<String, T> parse) {
    if (patterns.length == 0) {
      throw new IllegalArgumentException("Give at least one name or pattern");
    }
    return Stream.concat(earlier.stream(), Arrays.stream(patterns).map(parse)).toList();
  }

  /** Why the snapshot does not follow it, if it does not. */
  Optional<String> failure(Snapshot snapshot) {
    boolean matched = false;
    List<String> breaches = new ArrayList<>();
    for (Table table : snapshot.tables().stream().filter(reach::covers).toList()) {
      for (Verdict verdict :
          inspection.of(table, snapshot).filter(one -> reach.covers(table, one)).toList()) {
        matched = true;
        verdict
            .breach()
            .ifPresent(breach -> breaches.add(Printable.line(table.name() + ": " + breach)));
      }
    }
    if (!matched && !mayMatchNothing) {
      return Optional.of(
          this
              + ", but the rule matched no "
              + subject
              + ". If that is intended, add allowEmpty()");
    }
    return breaches.isEmpty()
        ? Optional.empty()
        : Optional.of(Wording.list(toString(), breaches.stream().distinct().toList()));
  }

  /** The rule as a sentence, such as {@code Every table should have a primary key}. */
  @Override
  public String toString() {
    return Printable.line("Every " + subject + " should " + demand);
  }
}
