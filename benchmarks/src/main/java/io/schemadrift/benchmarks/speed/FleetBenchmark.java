package io.schemadrift.benchmarks.speed;

import io.schemadrift.benchmarks.measure.Figures;
import io.schemadrift.fleet.Fleet;
import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.model.Snapshot;
import io.schemadrift.report.FleetReport;
import java.sql.SQLException;
import java.util.List;

/** What it costs to find the one straggler among 1,000 tenants, beside reading them. */
final class FleetBenchmark {
  private static final int TENANTS = 1_000;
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

  static void run(Engine engine, Options options) throws Exception {
    // There a tenant is a database, and no one snapshot holds them all.
    if (engine == Engine.MARIADB) {
      return;
    }
    try (Catalog catalog = Catalog.build(engine, 0, false);
        Sessions sessions = new Sessions()) {
      addTenants(catalog);
      JdbcSource source = JdbcSource.of(sessions.open(catalog));
      Snapshot taken = source.snapshot();
      List<Entrant> entrants =
          List.of(
              new Entrant("one snapshot", () -> checkOf(source.snapshot())),
              new Entrant("fleet: snapshot, grouping and report", () -> fleetOf(source.snapshot())),
              new Entrant("grouping and report alone", () -> fleetOf(taken)));
      Entrant.race(entrants, options.cap());
      Figures.heading(
          engine.title + ": a fleet of 1,000 schemas of 10 tables",
          "Work",
          "Best time",
          "To one snapshot");
      entrants.forEach(one -> Figures.row(one.name, one.time(), one.timesThatOf(entrants.get(0))));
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

  private static Runnable checkOf(Snapshot snapshot) {
    return () -> {
      if (snapshot.tables().size() != TABLES) {
        throw new IllegalStateException("The snapshot has " + snapshot.tables().size() + " tables");
      }
    };
  }

  private static Runnable fleetOf(Snapshot snapshot) {
    String report = FleetReport.text(Fleet.ofSchemas(snapshot, "t*"));
    return () -> {
      checkOf(snapshot).run();
      String expected = (TENANTS - 1) + " are alike; t" + STRAGGLER + " lacks customers.phone";
      if (!report.lines().findFirst().orElseThrow().equalsIgnoreCase(expected)) {
        throw new IllegalStateException("The answer is wrong: " + report);
      }
    };
  }
}
