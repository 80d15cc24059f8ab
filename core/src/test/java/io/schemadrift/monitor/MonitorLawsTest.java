package io.schemadrift.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Differ;
import io.schemadrift.diff.RandomSchemas;
import io.schemadrift.json.OddValues;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Tag;

/** What holds for any run of schemas, scopes and refreshes. */
@Tag("slow")
class MonitorLawsTest {
  private static final List<Scope> SCOPES =
      List.of(Scope.all(), Scope.all(), Scope.include("app.*"), Scope.all().exclude("t"));
  private static final List<Differ> DIFFERS =
      List.of(
          Differ.standard(),
          Differ.builder().separateDatabases().mapSchema("app", "a.b").build(),
          Differ.builder().ignoreCase().ignore(ChangeType.TABLE_RENAMED).build(),
          Differ.builder().ignore(ChangeType.TABLE_CREATED, ChangeType.TABLE_DROPPED).build());

  @Property(seed = "1", tries = 20)
  void aRestartedMonitorFindsNothingThatWasRecordedAlready(@ForAll long seed) {
    RandomSchemas schemas = new RandomSchemas(seed);
    Random random = new Random(seed);
    Differ differ = DIFFERS.get(random.nextInt(DIFFERS.size()));
    try (Bench bench = new Bench()) {
      for (int step = 0; step < 8; step++) {
        Scope scope = SCOPES.get(random.nextInt(SCOPES.size()));
        Snapshot schema = schemas.next();
        scanAndRestart(bench.has(schema), b -> b.differ(differ).scope(scope).pinned(true), random);
        assertThat(bench.monitor().assets())
            .map(Asset::table)
            .isEqualTo(schema.restrict(scope).tables());
      }
    }
  }

  @Property(seed = "2", tries = 20)
  void soItIsWithAnyPartUnknownAndAnyOddValue(@ForAll long seed) {
    OddValues values = new OddValues(seed);
    Random random = new Random(seed);
    try (Bench bench = new Bench()) {
      for (int step = 0; step < 4; step++) {
        Table table = values.table(TableName.of("app", "t"));
        bench.has(table.toBuilder().kind(Table.Kind.TABLE).engine(null));
        scanAndRestart(bench, b -> b.pinned(true), random);
      }
    }
  }

  private static void scanAndRestart(
      Bench bench, UnaryOperator<Monitor.Builder> options, Random random) {
    Monitor monitor = bench.monitor(options);
    List<Asset> assets = monitor.assets();
    try {
      if (!assets.isEmpty() && random.nextBoolean()) {
        monitor.refresh(Refresh.of(assets.get(random.nextInt(assets.size())).id().toString()));
      }
      monitor.refresh();
    } catch (TablesVanishedException e) {
      monitor.accept();
    }
    for (FeedEntry entry : monitor.feed(FeedQuery.all().limit(5)).entries()) {
      assertThat(entry.tableBefore().map(Table::fingerprint)).isEqualTo(entry.fingerprintBefore());
      assertThat(entry.tableAfter().map(Table::fingerprint)).isEqualTo(entry.fingerprintAfter());
    }
    long version = bench.history.version("shop");
    assertThat(bench.monitor(options).refresh().entries()).isEmpty();
    assertThat(bench.history.version("shop")).isEqualTo(version);
  }
}
