package io.schemadrift.benchmarks.speed;

import io.schemadrift.benchmarks.measure.Figures;
import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.model.ObjectKind;
import io.schemadrift.model.Snapshot;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/**
 * What objects cost: on the plain catalog, and on one where each table has a routine and a trigger.
 */
final class ObjectsBenchmark {
  private static final int TABLES = 1_000;

  private ObjectsBenchmark() {}

  static void run(Engine engine, Options options) throws Exception {
    try (Catalog plain = Catalog.build(engine, TABLES, false);
        Catalog rich = Catalog.build(engine, TABLES, false);
        Sessions sessions = new Sessions()) {
      addObjects(rich);
      Connection toPlain = sessions.open(plain);
      List<Entrant> entrants =
          List.of(
              entrant(
                  "tables alone",
                  JdbcSource.builder(toPlain).skipObjects(ObjectKind.values()).build(),
                  0),
              entrant("no objects to find", JdbcSource.of(toPlain), 0),
              entrant(
                  "a routine and a trigger for each table",
                  JdbcSource.of(sessions.open(rich)),
                  2 * TABLES));
      Entrant.race(entrants, options.cap());
      Figures.heading(engine.title + ": objects", "Snapshot", "Best time", "To tables alone");
      entrants.forEach(one -> Figures.row(one.name, one.time(), one.timesThatOf(entrants.get(0))));
    }
  }

  private static void addObjects(Catalog catalog) throws SQLException {
    List<String> templates =
        switch (catalog.engine) {
          case POSTGRESQL ->
              List.of(
                  "CREATE FUNCTION f_{t}() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN NEW.quantity := abs(NEW.quantity); RETURN NEW; END'",
                  "CREATE TRIGGER g_{t} BEFORE INSERT ON {t} FOR EACH ROW EXECUTE FUNCTION f_{t}()");
          case MARIADB, MYSQL ->
              List.of(
                  "CREATE FUNCTION f_{t}(n INT) RETURNS INT DETERMINISTIC RETURN abs(n)",
                  "CREATE TRIGGER g_{t} BEFORE INSERT ON {t} FOR EACH ROW SET NEW.quantity = f_{t}(NEW.quantity)");
          case H2 ->
              List.of(
                  "CREATE ALIAS f_{t} FOR 'java.lang.Math.abs(int)'",
                  "CREATE FORCE TRIGGER g_{t} BEFORE INSERT ON {t} FOR EACH ROW CALL 'shop.Audit'");
          case SQLITE, DUCKDB -> throw new IllegalArgumentException("No objects are set up");
        };
    for (int i = 0; i < TABLES; i++) {
      for (String template : templates) {
        catalog.run(template.replace("{t}", catalog.table(i).table()));
      }
    }
    if (catalog.engine == Engine.POSTGRESQL) {
      catalog.run("VACUUM ANALYZE");
    }
  }

  private static Entrant entrant(String name, JdbcSource source, int objects) {
    return new Entrant(
        name,
        () -> {
          Snapshot snapshot = source.snapshot();
          return () -> {
            if (snapshot.tables().size() != TABLES || snapshot.objects().size() != objects) {
              throw new IllegalStateException(
                  name + " found " + snapshot.objects().size() + " objects");
            }
          };
        });
  }
}
