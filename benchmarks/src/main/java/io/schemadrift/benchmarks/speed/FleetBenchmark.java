package io.schemadrift.benchmarks.speed;

import io.schemadrift.benchmarks.measure.Figures;
import io.schemadrift.benchmarks.measure.Timed;
import io.schemadrift.fleet.Fleet;
import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.model.Snapshot;
import io.schemadrift.report.FleetReport;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** What it costs to find the one straggler among 1,000 tenants, beside reading them. */
final class FleetBenchmark {
  private static final int TENANTS = 1_000;
  private static final int RUNS = 11;
  private static final int STRAGGLER = 188;
  private static final List<String> CHILDREN =
      List.of(
          "orders",
          "invoices",
          "payments",
          "refunds",
          "shipments",
          "tickets",
          "notes",
          "visits",
          "reviews");
  private static final int TABLES = TENANTS * (1 + CHILDREN.size());

  private static final String CUSTOMERS =
      """
      CREATE TABLE {s}.customers (
        id bigserial PRIMARY KEY,
        email varchar(200) NOT NULL UNIQUE,
        full_name varchar(200) NOT NULL,
        country char(2),
        born_on date,
        active boolean DEFAULT true NOT NULL,
        created_at timestamp DEFAULT CURRENT_TIMESTAMP NOT NULL,
        phone varchar(30))
      """;
  private static final String CHILD =
      """
      CREATE TABLE {s}.{t} (
        id bigserial PRIMARY KEY,
        customer_id bigint NOT NULL REFERENCES {s}.customers (id),
        code varchar(40) NOT NULL UNIQUE,
        status varchar(20) DEFAULT 'new' NOT NULL,
        quantity integer DEFAULT 0 NOT NULL CHECK (quantity >= 0),
        amount numeric(12,2),
        remark varchar(1000),
        due_on date,
        created_at timestamp DEFAULT CURRENT_TIMESTAMP NOT NULL,
        updated_at timestamp);
      CREATE INDEX ON {s}.{t} (status, created_at)
      """;

  private FleetBenchmark() {}

  static void run(Engine engine) throws Exception {
    // There a tenant is a database, and no one snapshot holds them all.
    if (engine == Engine.MARIADB) {
      return;
    }
    try (Catalog catalog = Catalog.build(engine, 0, false);
        Sessions sessions = new Sessions()) {
      addTenants(catalog);
      JdbcSource source = JdbcSource.of(sessions.open(catalog));
      List<Run> runs = Stream.generate(() -> runOnce(source)).limit(RUNS).toList();
      List<Run> byRatio = runs.stream().sorted(Comparator.comparingDouble(Run::ratio)).toList();
      Figures.heading(
          engine.title + ": a fleet of 1,000 schemas of 10 tables",
          "Run",
          "Snapshot",
          "With grouping and report",
          "To the snapshot");
      runs.get(0).print("the first, in a cold JVM");
      byRatio.get(RUNS / 2).print("the median of " + RUNS);
      byRatio.get(RUNS - 1).print("the worst");
    }
  }

  private static void addTenants(Catalog catalog) throws SQLException {
    StringBuilder tenant = new StringBuilder("CREATE SCHEMA {s};" + CUSTOMERS);
    CHILDREN.forEach(table -> tenant.append(';').append(CHILD.replace("{t}", table)));
    for (int i = 0; i < TENANTS; i++) {
      catalog.run(tenant.toString().replace("{s}", "t" + i));
    }
    catalog.run("ALTER TABLE t" + STRAGGLER + ".customers DROP COLUMN phone");
    if (catalog.engine == Engine.POSTGRESQL) {
      catalog.run("VACUUM ANALYZE");
    }
  }

  /** Two snapshots differ by more than the grouping costs, so each run is held to its own. */
  private static Run runOnce(JdbcSource source) {
    Timed<Snapshot> snapshot = Timed.of(source::snapshot);
    Timed<String> report =
        Timed.of(() -> FleetReport.text(Fleet.ofSchemas(snapshot.value(), "t*")));
    String expected = (TENANTS - 1) + " are alike; t" + STRAGGLER + " lacks customers.phone";
    if (snapshot.value().tables().size() != TABLES
        || !report.value().lines().findFirst().orElseThrow().equalsIgnoreCase(expected)) {
      throw new IllegalStateException("The answer is wrong: " + report.value());
    }
    return new Run(snapshot.nanos(), snapshot.nanos() + report.nanos());
  }

  private record Run(long snapshot, long whole) {
    double ratio() {
      return (double) whole / snapshot;
    }

    void print(String name) {
      Figures.row(
          name, Figures.millis(snapshot), Figures.millis(whole), Figures.times(whole, snapshot));
    }
  }
}
