package io.schemadrift.diff;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class DiffLawsTest {
  private static final Differ DIFFER = Differ.builder().guessRenames(false).build();
  private static final Map<ChangeType, ChangeType> OPPOSITES =
      Map.of(
          ChangeType.SCHEMA_ADDED, ChangeType.SCHEMA_DROPPED,
          ChangeType.TABLE_CREATED, ChangeType.TABLE_DROPPED,
          ChangeType.COLUMN_ADDED, ChangeType.COLUMN_REMOVED,
          ChangeType.CONSTRAINT_ADDED, ChangeType.CONSTRAINT_REMOVED,
          ChangeType.INDEX_ADDED, ChangeType.INDEX_REMOVED);

  @Property(seed = "1", tries = 300)
  void aSnapshotDiffedWithItselfIsEmpty(@ForAll long seed) {
    assertThat(
            DIFFER.diff(new RandomSchemas(seed).next(), new RandomSchemas(seed).next()).changes())
        .isEmpty();
  }

  @Property(seed = "2", tries = 1000)
  void replayingTheDiffGivesTheLaterStructure(@ForAll long seed) {
    RandomSchemas schemas = new RandomSchemas(seed);
    Snapshot before = schemas.next();
    Snapshot after = schemas.next();
    Snapshot replayed = Replay.of(DIFFER.diff(before, after), before);
    assertThat(replayed.schemas()).isEqualTo(after.schemas());
    assertThat(structure(replayed)).isEqualTo(structure(after));
  }

  @Property(seed = "3", tries = 1000)
  void swappingTheArgumentsMirrorsTheChanges(@ForAll long seed) {
    RandomSchemas schemas = new RandomSchemas(seed);
    Snapshot first = schemas.next();
    Snapshot second = schemas.next();
    assertThat(mirrorable(second, first).map(change -> essence(change, true)))
        .containsExactlyInAnyOrderElementsOf(
            mirrorable(first, second).map(change -> essence(change, false)).toList());
  }

  @Property(seed = "4", tries = 300)
  void theOrderOfInputTablesDoesNotMatter(@ForAll long seed) {
    RandomSchemas schemas = new RandomSchemas(seed);
    Snapshot before = schemas.next();
    Snapshot after = schemas.next();
    assertThat(DIFFER.diff(shuffled(before, seed), shuffled(after, ~seed)))
        .isEqualTo(DIFFER.diff(before, after));
  }

  @Test
  void theRandomSchemasReachEveryTypeOfChange() {
    Stream<ChangeType> seen =
        IntStream.range(0, 1000)
            .mapToObj(RandomSchemas::new)
            .flatMap(schemas -> DIFFER.diff(schemas.next(), schemas.next()).changes().stream())
            .map(Change::type);
    // Objects and the names of keys have random tests on the engines.
    assertThat(seen.distinct())
        .containsExactlyInAnyOrderElementsOf(
            EnumSet.range(ChangeType.SCHEMA_ADDED, ChangeType.VIEW_BROKEN));
  }

  /** A view that answers again breaks nothing, so a broken one has no opposite. */
  private static Stream<Change> mirrorable(Snapshot before, Snapshot after) {
    return DIFFER.diff(before, after).changes().stream()
        .filter(change -> change.type() != ChangeType.VIEW_BROKEN);
  }

  private static List<String> structure(Snapshot snapshot) {
    return snapshot.tables().stream()
        .map(table -> table + " " + table.constraints() + table.indexes() + table.fingerprint())
        .toList();
  }

  /** What a change says, read forward or backward. Any equally short set of moves is as good. */
  private static List<Object> essence(Change change, boolean backward) {
    ChangeType type = change.type();
    if (type == ChangeType.COLUMN_MOVED) {
      return List.of(type, change.columnPath().size());
    }
    boolean appears = OPPOSITES.containsKey(type);
    boolean mirrored = appears || OPPOSITES.containsValue(type);
    List<Object> before =
        List.of(change.tableBefore(), change.columnBefore(), change.positionBefore());
    List<Object> after = List.of(change.tableAfter(), change.columnAfter(), change.positionAfter());
    return List.of(
        OPPOSITES.getOrDefault(type, type),
        mirrored && appears != backward,
        backward ? List.of(after, before) : List.of(before, after),
        change.constraint(),
        change.index(),
        change.table().isEmpty() ? change.schema() : "");
  }

  private static Snapshot shuffled(Snapshot snapshot, long seed) {
    List<Table> tables = new ArrayList<>(snapshot.tables());
    Collections.shuffle(tables, new Random(seed));
    return snapshot.toBuilder().tables(tables).build();
  }
}
