package io.schemadrift.diff.order;

import static io.schemadrift.diff.Sketch.column;
import static io.schemadrift.diff.Sketch.database;
import static io.schemadrift.diff.Sketch.name;
import static io.schemadrift.diff.Sketch.snapshot;
import static io.schemadrift.diff.Sketch.table;
import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.diff.Audience;
import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Differ;
import io.schemadrift.diff.Impact;
import io.schemadrift.diff.RandomSchemas;
import io.schemadrift.json.SchemaJson;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.ObjectKind;
import io.schemadrift.model.SchemaObject;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What no engine's test reaches: diffs that were built by hand, files, and sizes. */
class DependencyOrderTest {
  private static final Differ DIFFER = Differ.builder().guessRenames(false).build();

  @Test
  void aChainOfRenamesStartsAtItsFreeEnd() {
    assertThat(ordered(renamed("a", "b"), renamed("b", "c"), dropped("d"), renamed("c", "d")))
        .containsExactly("table_dropped d", "c > d", "b > c", "a > b");
  }

  @Test
  void aRingOfRenamesGoesThroughOneUnusedName() {
    assertThat(
            ordered(
                renamed("a", "b"),
                renamed("b", "c"),
                renamed("c", "a"),
                dropped("schemadrift_tmp_1")))
        .containsExactly(
            "table_dropped schemadrift_tmp_1",
            "a > schemadrift_tmp_2",
            "c > a",
            "b > c",
            "schemadrift_tmp_2 > b");
  }

  @Test
  void aDroppedTableStepsAsideForAnHeirThatStillRefersToIt() {
    Change unlinked =
        safe(Change.builder(ChangeType.CONSTRAINT_REMOVED, name("t")).constraint(reference("t")));
    assertThat(ordered(dropped("t"), renamed("t_new", "t"), unlinked))
        .containsExactly(
            "t > schemadrift_tmp_1",
            "t_new > t",
            "constraint_removed t",
            "table_dropped schemadrift_tmp_1");
  }

  @Test
  void aViewIsRedefinedInPlaceWhereThatIsEnough() {
    Diff diff =
        DIFFER.diff(
            database(table("t", "old int"), view("v", "select old as n from t")),
            database(table("t", "fresh int"), view("v", "SELECT FRESH AS n FROM T")));
    assertThat(words(diff.inDependencyOrder()))
        .containsExactly("column_added t", "view_definition_changed v", "column_removed t");
  }

  @Test
  void namesThatDifferOnlyInCaseAreDifferentThings() {
    Diff diff =
        DIFFER.diff(
            database(),
            database(
                view("V", "select n from w"),
                view("v", "select 1 n"),
                view("w", "select n from v")));
    assertThat(words(diff.inDependencyOrder()))
        .containsExactly("table_created v", "table_created w", "table_created V");
  }

  @Test
  void aCycleThatNoSplitOpensKeepsItsChangesWithObjectsFirst() {
    SchemaObject function =
        SchemaObject.builder(ObjectKind.FUNCTION, "app", "f").definition("select n from t").build();
    Table.Builder user = table("t").column(column("n int").defaultValue("f()").build());
    List<ObjectKind> kinds = List.of(ObjectKind.FUNCTION);
    Diff diff =
        DIFFER.diff(
            snapshot().objects(kinds, List.of()).build(),
            snapshot(user).objects(kinds, List.of(function)).build());
    assertThat(diff.inDependencyOrder())
        .extracting(Change::type)
        .containsExactly(ChangeType.OBJECT_CREATED, ChangeType.TABLE_CREATED);
  }

  @Test
  void aRandomDiffHasTheSameOrderAfterAFile() {
    for (int seed = 0; seed < 300; seed++) {
      RandomSchemas schemas = new RandomSchemas(seed);
      Diff diff = Differ.standard().diff(schemas.next(), schemas.next());
      assertThat(SchemaJson.readDiff(SchemaJson.write(diff)).inDependencyOrder())
          .as("seed %d", seed)
          .isEqualTo(diff.inDependencyOrder());
    }
  }

  @Test
  void aChainOfTensOfThousandsOfTablesIsOrderedAndARingOfThemIsOpened() {
    int count = 30_000;
    IntFunction<Table.Builder> linked =
        i -> table("t" + i, "id int").constraint(reference("t" + (i + 1)));
    assertThat(words(DIFFER.diff(database(), many(count, linked)).inDependencyOrder()))
        .isEqualTo(
            IntStream.range(0, count).mapToObj(i -> "table_created t" + (count - 1 - i)).toList());

    IntFunction<Table.Builder> ring =
        i -> table("t" + i, "id int").constraint(reference("t" + (i + 1) % count));
    List<Change> steps = DIFFER.diff(many(count, ring), database()).inDependencyOrder();
    assertThat(steps).hasSize(2 * count);
    assertThat(steps.subList(0, count)).allMatch(s -> s.type() == ChangeType.CONSTRAINT_REMOVED);
  }

  @Test
  void aTowerOfRedefinedViewsIsTakenDownAndBuiltAgain() {
    int count = 2_000;
    Snapshot before =
        many(
            count, i -> i == 0 ? table("v0", "n int") : view("v" + i, "select n from v" + (i - 1)));
    Snapshot after =
        many(
            count,
            i -> i == 0 ? table("v0", "n bigint") : view("v" + i, "select 1 + n from v" + (i - 1)));
    List<String> steps = words(DIFFER.diff(before, after).inDependencyOrder());
    assertThat(steps)
        .hasSize(2 * count - 1)
        .startsWith("table_dropped v1999")
        .containsSequence("table_dropped v1", "column_type_changed v0", "table_created v1")
        .endsWith("table_created v1999");
  }

  private static Snapshot many(int count, IntFunction<Table.Builder> table) {
    return database(IntStream.range(0, count).mapToObj(table).toArray(Table.Builder[]::new));
  }

  private static Table.Builder view(String name, String query) {
    return table(name, "n int").kind(Table.Kind.VIEW).viewDefinition(query);
  }

  private static Constraint reference(String table) {
    return Constraint.foreignKey(List.of("id"), name(table), List.of("id"));
  }

  private static Change renamed(String from, String to) {
    return safe(
        Change.builder(ChangeType.TABLE_RENAMED, name(to))
            .tables(table(from).build(), table(to).build()));
  }

  private static Change dropped(String table) {
    return safe(
        Change.builder(ChangeType.TABLE_DROPPED, name(table)).tables(table(table).build(), null));
  }

  private static Change safe(Change.Builder change) {
    return change
        .impact(Audience.READERS, Impact.SAFE, "")
        .impact(Audience.WRITERS, Impact.SAFE, "")
        .build();
  }

  private static List<String> ordered(Change... changes) {
    return words(Diff.of(List.of(changes), List.of()).inDependencyOrder());
  }

  private static List<String> words(List<Change> changes) {
    return changes.stream()
        .map(
            change ->
                (change.type() == ChangeType.TABLE_RENAMED
                        ? change.oldTable().orElseThrow().table() + " > "
                        : change.type().id() + " ")
                    + change.table().orElseThrow().table())
        .toList();
  }
}
