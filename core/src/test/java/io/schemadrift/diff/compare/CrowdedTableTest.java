package io.schemadrift.diff.compare;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.diff.Audience;
import io.schemadrift.diff.Change;
import io.schemadrift.diff.Differ;
import io.schemadrift.diff.Impact;
import io.schemadrift.model.Column;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Index;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** A few keys are tried one by one, and many are looked up. Both must give the same verdicts. */
class CrowdedTableTest {
  private static final List<String> OPERATORS = List.of("<>", "<>", "=", "<", "<=", ">", ">=");
  private static final List<String> TEXTS = List.of("'a'", "'A'", "'a '", "'b'", "'c'");

  @Test
  void keysOnOtherColumnsChangeNoVerdict() {
    int compared = 0;
    for (int seed = 0; seed < 300; seed++) {
      List<String> alone = verdicts(seed, 0);
      assertThat(verdicts(seed, 12)).as("seed " + seed).containsExactlyInAnyOrderElementsOf(alone);
      compared += alone.size();
    }
    assertThat(compared).isGreaterThan(1000);
  }

  @Test
  void aLongListTellsTheOneValueThatItLost() {
    List<Change> changes =
        changes(
            listed("n IN (10, 20, 30, 40, 50, 60, 70, 80, 90, 100, 110)"),
            listed("n IN (110, 100, 90, 80, 70, 50, 40, 30, 20, 10)"));

    assertThat(changes)
        .filteredOn(change -> change.impactOn(Audience.WRITERS) == Impact.BREAKING)
        .extracting(change -> change.reasonFor(Audience.WRITERS))
        .containsExactly("\"n\" = 60 was allowed, and is now refused");
  }

  private static Table.Builder listed(String check) {
    return table().column(column("n", "integer")).constraint(Constraint.check(check));
  }

  private static List<String> verdicts(int seed, int crowd) {
    return changes(side(seed, false, crowd), side(seed, true, crowd)).stream()
        .map(c -> c + ": " + c.reasonFor(Audience.READERS) + ", " + c.reasonFor(Audience.WRITERS))
        .filter(verdict -> !verdict.contains("other_"))
        .toList();
  }

  private static List<Change> changes(Table.Builder before, Table.Builder after) {
    return Differ.standard()
        .diff(Snapshot.of(before.build()), Snapshot.of(after.build()))
        .changes();
  }

  private static Table.Builder side(int seed, boolean later, int crowd) {
    String n = later && seed % 3 == 0 ? "renamed" : "n";
    Table.Builder table = table().column(column("s", "text"));
    table.column(
        column(n, "integer").toBuilder().formerNames(later ? List.of("n") : List.of()).build());
    Random plan = new Random(seed);
    for (int i = 0; i < 6; i++) {
      long kept = plan.nextLong();
      long changed = plan.nextBoolean() ? kept : plan.nextLong();
      addKey(table, new Random(later ? changed : kept), n);
    }
    for (int i = 0; i < crowd; i++) {
      String other = "other_" + i;
      String condition = other + (later ? " > 5" : " > 0");
      table.column(column(other, "integer"));
      table.constraint(Constraint.check(condition + " OR " + other + " < -9"));
      table.constraint(reference(other, later));
      table.index(Index.builder().unique(true).column(other).predicate(condition).build());
    }
    return table;
  }

  private static void addKey(Table.Builder table, Random random, String n) {
    String column = random.nextBoolean() ? n : "s";
    Index.Builder unique = Index.builder().unique(true);
    switch (random.nextInt(9)) {
      case 0 -> table.constraint(Constraint.unique(column));
      case 1 -> table.constraint(reference(column, random.nextBoolean()));
      case 2 -> table.index(unique.key(Index.Key.expression("lower(s)")).build());
      case 3 -> table.index(unique.column(column).predicate(test(random, n)).build());
      case 4 -> table.constraint(Constraint.check(test(random, n) + " OR " + test(random, n)));
      default -> table.constraint(Constraint.check(test(random, n)));
    }
  }

  private static String test(Random random, String n) {
    String operator = OPERATORS.get(random.nextInt(OPERATORS.size()));
    return switch (random.nextInt(5)) {
      case 0 -> n + (random.nextBoolean() ? " IS NULL" : " IS NOT NULL");
      case 1 -> "s " + operator + " " + TEXTS.get(random.nextInt(TEXTS.size()));
      default -> n + " " + operator + " " + random.nextInt(6);
    };
  }

  private static Constraint reference(String column, boolean cascades) {
    return Constraint.builder(Constraint.Kind.FOREIGN_KEY)
        .columns(List.of(column))
        .references(TableName.of("public", "target"), List.of("id"))
        .onDelete(cascades ? Constraint.Action.CASCADE : Constraint.Action.RESTRICT)
        .build();
  }

  private static Table.Builder table() {
    return Table.builder(TableName.of("public", "t"))
        .engine("postgresql")
        .constraints(List.of())
        .indexes(List.of());
  }

  private static Column column(String name, String type) {
    return Column.builder(name, DataType.parse(type)).nullable(true).noDefault().build();
  }
}
