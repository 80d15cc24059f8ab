package io.schemadrift.benchmarks.speed;

import io.schemadrift.benchmarks.measure.Figures;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Differ;
import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.model.Snapshot;
import java.util.ArrayList;
import java.util.List;
import liquibase.diff.DiffGeneratorFactory;
import liquibase.diff.DiffResult;
import liquibase.diff.compare.CompareControl;
import liquibase.snapshot.DatabaseSnapshot;
import liquibase.structure.core.Column;

/** Compares two snapshots of one H2 database, between which a few tables gained a column. */
final class DiffBenchmark {
  private static final int TABLES = 1_000;
  private static final int CHANGES = 10;

  private DiffBenchmark() {}

  static void run(Options options) throws Exception {
    try (Catalog catalog = Catalog.build(Engine.H2, TABLES, false);
        Sessions sessions = new Sessions()) {
      JdbcSource source = JdbcSource.of(sessions.open(catalog));
      Snapshot before = source.snapshot();
      DatabaseSnapshot theirsBefore =
          options.runsPeer("Liquibase")
              ? LiquibaseContender.snapshot(sessions.open(catalog))
              : null;
      for (int i = 0; i < CHANGES; i++) {
        catalog.run("ALTER TABLE " + catalog.table(i * (TABLES / CHANGES) + 1) + " ADD extra int");
      }
      List<Entrant> entrants = new ArrayList<>(List.of(ours(before, source.snapshot())));
      if (theirsBefore != null) {
        entrants.add(theirs(theirsBefore, LiquibaseContender.snapshot(sessions.open(catalog))));
      }
      Entrant.race(entrants, options.cap());
      Figures.heading(
          "Diff of two snapshots of " + Figures.count(TABLES) + " tables",
          "Differ",
          "Best time",
          "Runs",
          "To SchemaDrift");
      for (Entrant entrant : entrants) {
        Figures.row(
            entrant.name,
            entrant.time(),
            Integer.toString(entrant.runs()),
            entrant.timesThatOf(entrants.get(0)));
      }
    }
  }

  private static Entrant ours(Snapshot before, Snapshot after) {
    return new Entrant(
        SchemaDriftContender.NAME,
        () -> {
          Diff diff = Differ.standard().diff(before, after);
          return () ->
              requireAll(
                  diff.changes().stream().filter(c -> c.type() == ChangeType.COLUMN_ADDED).count());
        });
  }

  private static Entrant theirs(DatabaseSnapshot before, DatabaseSnapshot after) {
    return new Entrant(
        "Liquibase",
        () -> {
          CompareControl control =
              new CompareControl(before.getSnapshotControl().getTypesToInclude());
          DiffResult diff = DiffGeneratorFactory.getInstance().compare(before, after, control);
          return () -> requireAll(diff.getUnexpectedObjects(Column.class).size());
        });
  }

  private static void requireAll(long added) {
    if (added != CHANGES) {
      throw new IllegalStateException("Found " + added + " added columns, not " + CHANGES);
    }
  }
}
