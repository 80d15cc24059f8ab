package io.schemadrift.diff.compare;

import static io.schemadrift.diff.Sketch.column;
import static io.schemadrift.diff.Sketch.database;
import static io.schemadrift.diff.Sketch.diff;
import static io.schemadrift.diff.Sketch.facts;
import static io.schemadrift.diff.Sketch.impact;
import static io.schemadrift.diff.Sketch.name;
import static io.schemadrift.diff.Sketch.table;
import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Differ;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.Index;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class KeyChangesTest {
  private static Table.Builder plain() {
    return table("t #1", "a int #1", "b int #2");
  }

  private static Index uniqueIndex(String column) {
    return Index.builder().unique(true).column(column).build();
  }

  private static Constraint reference(String table, String column) {
    return Constraint.foreignKey(List.of("a"), name(table), List.of(column));
  }

  @Test
  void namesAreNotCompared() {
    Diff diff =
        diff(
            plain()
                .constraint(Constraint.primaryKey("a").toBuilder().name("x").build())
                .index(Index.on("b").toBuilder().name("i").build()),
            plain()
                .constraint(Constraint.primaryKey("a").toBuilder().name("y").build())
                .index(Index.on("b")));
    assertThat(diff.changes()).isEmpty();
  }

  @Test
  void theIndexThatAForeignKeyImpliesIsNeitherAddedNorRemoved() {
    Table.Builder indexed = plain().constraints(List.of()).index(Index.on("a"));
    Table.Builder referring = plain().constraint(reference("p", "id")).indexes(List.of());
    assertThat(facts(diff(indexed, referring))).contains("index_removed t");

    referring.trait(Table.Trait.INDEXED_FOREIGN_KEYS, true);
    assertThat(facts(diff(indexed, referring))).containsExactly("constraint_added t");
    assertThat(facts(diff(referring, indexed))).containsExactly("constraint_removed t");

    referring.index(Index.on("a", "b"));
    assertThat(facts(diff(indexed, referring))).contains("index_removed t");
  }

  @Test
  void anAlteredOneIsARemovalAndAnAddition() {
    assertThat(
            facts(
                diff(
                    plain().constraint(Constraint.unique("a", "b")),
                    plain().constraint(Constraint.unique("b", "a")))))
        .containsExactly("constraint_removed t", "constraint_added t");
    List<Index> variants =
        List.of(
            uniqueIndex("a"),
            Index.on("a").toBuilder().predicate("b > 0").build(),
            Index.on("a").toBuilder().method("hash").build(),
            Index.on("a").toBuilder().includedColumns(List.of("b")).build(),
            Index.on("a").toBuilder().option("INVISIBLE").build(),
            Index.builder().key(Index.Key.column("a").descending(true)).build(),
            Index.builder().key(Index.Key.column("a").options("NULLS FIRST")).build(),
            Index.builder().key(Index.Key.expression("abs(a)")).build());
    assertThat(variants)
        .allSatisfy(
            index ->
                assertThat(facts(diff(plain().index(Index.on("a")), plain().index(index))))
                    .containsExactly("index_removed t", "index_added t"));
  }

  @Test
  void aPlainUniqueIndexEqualsAUniqueConstraint() {
    Table.Builder constrained = plain().constraint(Constraint.unique("a"));
    assertThat(diff(constrained, plain().index(uniqueIndex("a"))).changes()).isEmpty();
    assertThat(diff(plain().index(uniqueIndex("a")), constrained).changes()).isEmpty();
    assertThat(
            diff(
                    constrained,
                    plain().index(uniqueIndex("a").toBuilder().predicate("b = 1").build()))
                .changes())
        .hasSize(2);
  }

  @Test
  void impactsFollowWhatTheRuleProtected() {
    assertThat(impact(diff(plain(), plain().index(Index.on("a"))))).isEqualTo("SAFE/SAFE");
    assertThat(impact(diff(plain().index(Index.on("a")), plain()))).isEqualTo("SAFE/SAFE");
    assertThat(impact(diff(plain(), plain().index(uniqueIndex("a"))))).isEqualTo("SAFE/RISKY");
    assertThat(impact(diff(plain().index(uniqueIndex("a")), plain()))).isEqualTo("RISKY/RISKY");
    assertThat(impact(diff(plain(), plain().constraint(Constraint.check("a > 0")))))
        .isEqualTo("SAFE/RISKY");
    assertThat(impact(diff(plain().constraint(Constraint.check("a > 0")), plain())))
        .isEqualTo("RISKY/SAFE");
    assertThat(impact(diff(plain().constraint(Constraint.primaryKey("a")), plain())))
        .isEqualTo("RISKY/RISKY");
    assertThat(impact(diff(plain().constraint(reference("u", "id")), plain())))
        .isEqualTo("RISKY/RISKY");
  }

  @Test
  void keysAndChecksFollowASwapOfNames() {
    Table.Builder before =
        plain().constraint(Constraint.primaryKey("a")).constraint(Constraint.check("a < b"));
    Diff followed =
        diff(
            before,
            table("t #1", "b int #1", "a int #2")
                .constraint(Constraint.primaryKey("b"))
                .constraint(Constraint.check("b < a")));
    assertThat(followed.changes()).extracting(Change::type).containsOnly(ChangeType.COLUMN_RENAMED);
    Diff stayed =
        diff(
            before,
            table("t #1", "b int #1", "a int #2")
                .constraint(Constraint.primaryKey("a"))
                .constraint(Constraint.check("a < b")));
    assertThat(stayed.changes()).filteredOn(change -> change.constraint().isPresent()).hasSize(4);
  }

  @Test
  void aForeignKeyFollowsItsTargetsRenamesAndNoOtherTarget() {
    Snapshot before =
        database(
            plain().constraint(reference("u", "id")),
            table("u #2", "id int #1"),
            table("w #3", "id int #1"));
    Snapshot renamed =
        database(
            plain().constraint(reference("v", "key")),
            table("v #2", "key int #1"),
            table("w #3", "id int #1"));
    assertThat(facts(Differ.standard().diff(before, renamed)))
        .containsExactly("table_renamed v", "column_renamed v.key");
    Snapshot repointed =
        database(
            plain().constraint(reference("w", "id")),
            table("u #2", "id int #1"),
            table("w #3", "id int #1"));
    assertThat(facts(Differ.standard().diff(before, repointed)))
        .containsExactly("constraint_removed t", "constraint_added t");
  }

  @Test
  void aForeignKeysActionsCountWhereBothAreKnown() {
    Function<Constraint.Action, Table.Builder> onDelete =
        action -> plain().constraint(reference("u", "id").toBuilder().onDelete(action).build());
    assertThat(
            diff(
                    onDelete.apply(Constraint.Action.NO_ACTION),
                    onDelete.apply(Constraint.Action.RESTRICT))
                .changes())
        .hasSize(2);
    assertThat(
            diff(
                    onDelete.apply(Constraint.Action.CASCADE),
                    plain().constraint(reference("u", "id")))
                .changes())
        .isEmpty();
    assertThat(
            diff(
                    onDelete.apply(Constraint.Action.NO_ACTION),
                    onDelete.apply(Constraint.Action.RESTRICT).engine("other"))
                .changes())
        .isEmpty();
  }

  @Test
  void oneKindOfConstraintCanBeUnknown() {
    Table.Builder before =
        plain().constraint(Constraint.check("a > 0")).constraint(Constraint.primaryKey("a"));
    assertThat(diff(before, plain().unknownConstraints(Constraint.Kind.CHECK)).changes())
        .extracting(Change::description)
        .containsExactly("primary key (a) removed");
  }

  @Test
  void betweenEnginesOnlyPortableKeysAreCompared() {
    Table.Builder before =
        plain()
            .constraint(Constraint.check("a > 0"))
            .index(Index.on("a").toBuilder().method("gin").build())
            .index(Index.on("b"));
    assertThat(diff(before, plain().engine("other")).changes())
        .extracting(Change::description)
        .containsExactly("index (b) removed");
  }

  @Test
  void aForeignKeyToOtherColumnsIsAnotherUnlessTheyAreUnknown() {
    Function<List<String>, Table.Builder> to =
        columns ->
            table("t", "a int").constraint(Constraint.foreignKey(List.of("a"), name("p"), columns));
    assertThat(facts(diff(to.apply(List.of("id")), to.apply(List.of("code")))))
        .containsExactly("constraint_removed t", "constraint_added t");
    assertThat(facts(diff(to.apply(List.of("id")), to.apply(List.of())))).isEmpty();
    assertThat(facts(diff(to.apply(List.of()), to.apply(List.of("id"))))).isEmpty();
  }

  @Test
  void aCopyOfATableMayPointAtItselfOrAtTheOriginal() {
    Function<String, Constraint> parent =
        target -> Constraint.foreignKey(List.of("up"), name(target), List.of("id"));
    Table original = table("t", "id int", "up int").constraint(parent.apply("t")).build();
    Function<String, Diff> copyTo =
        target ->
            Differ.standard()
                .diff(
                    original,
                    table("copy", "id int", "up int").constraint(parent.apply(target)).build());
    assertThat(copyTo.apply("copy").changes()).isEmpty();
    assertThat(copyTo.apply("t").changes()).isEmpty();
    assertThat(copyTo.apply("other").changes()).hasSize(2);
  }

  @Test
  void betweenEnginesOnlyTheTwoWaysToRefuseAreOneAction() {
    Function<Constraint.Action, Table.Builder> onDelete =
        action ->
            table("t", "a int")
                .constraint(
                    Constraint.foreignKey(List.of("a"), name("p"), List.of("id")).toBuilder()
                        .onDelete(action)
                        .build());
    Table restricting = onDelete.apply(Constraint.Action.RESTRICT).engine("a").build();
    Function<Constraint.Action, Diff> against =
        action -> Differ.standard().diff(restricting, onDelete.apply(action).engine("b").build());
    assertThat(against.apply(Constraint.Action.NO_ACTION).changes()).isEmpty();
    assertThat(against.apply(Constraint.Action.CASCADE).changes()).hasSize(2);
  }

  @Test
  void anIndexOnAnExpressionFollowsItsMeaning() {
    Function<String, Table.Builder> on =
        sql -> table("t", "a text").index(Index.builder().key(Index.Key.expression(sql)).build());
    assertThat(facts(diff(on.apply("lower(a)"), on.apply("lower((a)::text)")))).isEmpty();
    assertThat(facts(diff(on.apply("lower(a)"), on.apply("upper(a)")))).hasSize(2);
  }

  @Test
  void aUniqueKeyWithAnOptionIsNoPlainUniqueIndex() {
    Constraint deferred = Constraint.unique("a").toBuilder().option("DEFERRABLE").build();
    Index plain = Index.builder().unique(true).column("a").build();
    assertThat(
            facts(diff(table("t", "a int").constraint(deferred), table("t", "a int").index(plain))))
        .containsExactly("constraint_removed t", "index_added t");
  }

  @Test
  void anIndexOnAForeignKeyIsImpliedUnlessAnotherKeyStartsWithItsColumns() {
    Function<Constraint, List<String>> indexedBeside =
        other -> {
          Table.Builder table =
              table("t", "a int", "b int")
                  .trait(Table.Trait.INDEXED_FOREIGN_KEYS, true)
                  .constraint(Constraint.foreignKey(List.of("a"), name("p"), List.of("id")))
                  .constraint(other);
          return facts(diff(table.build().toBuilder(), table.index(Index.on("a"))));
        };
    assertThat(indexedBeside.apply(Constraint.unique("b", "a"))).isEmpty();
    assertThat(indexedBeside.apply(Constraint.unique("a", "b"))).containsExactly("index_added t");
  }
}
