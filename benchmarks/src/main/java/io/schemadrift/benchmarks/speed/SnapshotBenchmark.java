package io.schemadrift.benchmarks.speed;

import io.schemadrift.benchmarks.measure.Figures;
import io.schemadrift.benchmarks.measure.Memory;
import io.schemadrift.benchmarks.speed.Options.Part;
import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import java.io.IOException;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Snapshots of one engine: beside the peers at each size, then the largest against a tenth. */
final class SnapshotBenchmark {
  private static final int CHARTED_SIZE = 1_000;

  /** A peer that needs a third of the cap has no chance with ten times the tables. */
  private static final int HOPELESS_SHARE_OF_CAP = 3;

  private static final List<Map.Entry<String, Contender>> PEERS =
      List.of(
          Map.entry("DatabaseMetaData loop", new MetaDataLoop()),
          Map.entry("SchemaCrawler", new SchemaCrawlerContender()),
          Map.entry("jOOQ meta()", new JooqContender()),
          Map.entry("jooq-meta", new JooqMetaContender()),
          Map.entry("Liquibase", new LiquibaseContender()));

  private final Engine engine;
  private final Options options;
  private final Chart chart;
  private final @Nullable Release release;
  private final Map<Integer, Catalog> catalogs = new HashMap<>();
  private final Set<String> tooSlow = new TreeSet<>();

  SnapshotBenchmark(Engine engine, Options options, Chart chart)
      throws IOException, ClassNotFoundException {
    this.engine = engine;
    this.options = options;
    this.chart = chart;
    release = options.release() == null ? null : new Release(options.release());
  }

  void run() throws Exception {
    try {
      if (options.runs(Part.SNAPSHOTS)) {
        for (int size : options.sizes()) {
          againstPeers(catalog(size));
        }
      }
      if (options.runs(Part.SCALING)) {
        int largest = options.sizes().get(options.sizes().size() - 1);
        scaling(catalog(Math.max(1, largest / 10)), catalog(largest));
      }
    } finally {
      for (Catalog catalog : catalogs.values()) {
        catalog.close();
      }
    }
  }

  /** Built only when due, since some peers list every database on a server. */
  private Catalog catalog(int size) throws Exception {
    Catalog catalog = catalogs.get(size);
    if (catalog == null) {
      catalog = Catalog.build(engine, size, options.keep());
      catalogs.put(size, catalog);
    }
    return catalog;
  }

  private void againstPeers(Catalog catalog) throws Exception {
    List<Entrant> entrants = new ArrayList<>();
    Entrant ours;
    try (Sessions sessions = new Sessions()) {
      ours = sessions.enter(SchemaDriftContender.NAME, new SchemaDriftContender(), catalog);
      entrants.add(ours);
      if (engine.isMeasuredInFull()) {
        for (Map.Entry<String, Contender> peer : PEERS) {
          if (options.runsPeer(peer.getKey()) && !tooSlow.contains(peer.getKey())) {
            entrants.add(sessions.enter(peer.getKey(), peer.getValue(), catalog));
          }
        }
      }
      if (release != null) {
        entrants.add(0, release.entrant(sessions.open(catalog), catalog));
      }
      entrants.add(0, new Entrant(Floor.NAME, new Floor(sessions.open(catalog))));
      Entrant.race(entrants, options.cap());
    }
    Figures.heading(
        "%s %s: %s tables"
            .formatted(engine.title, catalog.version(), Figures.count(catalog.tables)),
        "Reader",
        "Best time",
        "Runs",
        "To the floor",
        "To SchemaDrift");
    tooSlow.forEach(name -> Figures.row(name, "not run: too slow at a smaller size", "", "", ""));
    for (Entrant entrant : entrants) {
      Figures.row(
          entrant.name,
          entrant.time(),
          Integer.toString(entrant.runs()),
          entrant.timesThatOf(entrants.get(0)),
          entrant.timesThatOf(ours));
      boolean peer = entrants.indexOf(entrant) > entrants.indexOf(ours);
      if (peer && entrant.nanos() > options.cap().toNanos() / HOPELESS_SHARE_OF_CAP) {
        tooSlow.add(entrant.name);
      }
    }
    if (catalog.tables == CHARTED_SIZE && engine.isMeasuredInFull()) {
      entrants.removeIf(entrant -> entrant.name.equals(Release.NAME));
      chart.add(engine.title + ", " + Figures.count(CHARTED_SIZE) + " tables", entrants, ours);
    }
  }

  private void scaling(Catalog small, Catalog large) throws Exception {
    try (Sessions sessions = new Sessions()) {
      Connection toSmall = sessions.open(small);
      Connection toLarge = sessions.open(large);
      Entrant tenth = sessions.enter("a tenth", new SchemaDriftContender(), small);
      Entrant whole = sessions.enter("the whole", new SchemaDriftContender(), large);
      Entrant byName =
          oneTable("one table by name", toLarge, Scope.table(large.table(large.tables / 2)));
      Entrant byPattern =
          oneTable(
              "one table by pattern",
              toLarge,
              Scope.include(large.table(large.tables / 2).table()));
      Entrant floorOfTenth = new Entrant("floor of a tenth", new Floor(toSmall));
      Entrant floorOfWhole = new Entrant("floor of the whole", new Floor(toLarge));
      Entrant.race(
          List.of(tenth, floorOfTenth, whole, floorOfWhole, byName, byPattern), options.cap());
      Memory less = Memory.of(JdbcSource.of(toSmall)::snapshot);
      Memory more = Memory.of(JdbcSource.of(toLarge)::snapshot);

      Figures.heading(
          engine.title + ": growth",
          "Measure",
          Figures.count(small.tables) + " tables",
          Figures.count(large.tables) + " tables",
          "Ratio");
      Figures.row("time", tenth.time(), whole.time(), whole.timesThatOf(tenth));
      Figures.row(
          "the floor's time",
          floorOfTenth.time(),
          floorOfWhole.time(),
          floorOfWhole.timesThatOf(floorOfTenth));
      printBytes("memory held", less.retained(), more.retained());
      printBytes("memory allocated", less.allocated(), more.allocated());
      for (Entrant one : List.of(byName, byPattern)) {
        String share = Figures.number(100.0 * one.nanos() / whole.nanos()) + "% of the whole";
        Figures.row(one.name, "", one.time(), share);
      }
    }
  }

  private static Entrant oneTable(String name, Connection connection, Scope scope) {
    return new Entrant(
        name,
        () -> {
          Snapshot snapshot = JdbcSource.of(connection).snapshot(scope);
          return () -> {
            Census census = new Census();
            SchemaDriftContender.count(snapshot, census);
            census.requireAll(1);
          };
        });
  }

  private static void printBytes(String measure, long less, long more) {
    Figures.row(
        measure, Figures.megabytes(less), Figures.megabytes(more), Figures.times(more, less));
  }
}
