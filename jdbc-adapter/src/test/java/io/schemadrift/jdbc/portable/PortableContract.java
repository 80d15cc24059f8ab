package io.schemadrift.jdbc.portable;

import static io.schemadrift.expect.SchemaAssertions.assertThatSchema;
import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Differ;
import io.schemadrift.diff.Impact;
import io.schemadrift.expect.DriftGate;
import io.schemadrift.fleet.Fleet;
import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.jdbc.fixtures.TestDatabase;
import io.schemadrift.jdbc.suites.Scenario;
import io.schemadrift.json.SchemaJson;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What a portable snapshot and a golden file promise, on one engine. */
abstract class PortableContract {
  private static final Differ STRICT = Differ.builder().compareNames().build();
  private static final List<String> TABLES =
      List.of(
          "create table people (id int primary key, mail varchar(80) unique, age int check (age > 0))",
          "create table visits (id int primary key, person int, foreign key (person) references people (id), check (id > 0))",
          "create table notes (id int, body varchar(20))",
          "create table tags (id int)",
          "create index by_id on tags (id)",
          "create view adults as select p.id, v.id as visit from people p join visits v on v.person = p.id where age > 17");

  abstract TestDatabase newDatabase() throws SQLException;

  /** Objects, types and whatever else is the engine's own. */
  abstract List<String> more();

  /** Drops all that was built, and leaves the database. */
  abstract void empty(TestDatabase database) throws SQLException;

  private TestDatabase build(TestDatabase database) throws SQLException {
    return database.run(TABLES).run(more());
  }

  private static Snapshot read(TestDatabase database) {
    return JdbcSource.builder(database.connection())
        .readGrants()
        .profileRows(10)
        .build()
        .snapshot(Scope.all());
  }

  private static String file(Snapshot snapshot) {
    return SchemaJson.write(snapshot.portable());
  }

  private static void assertNoChange(Snapshot live) {
    Snapshot portable = SchemaJson.readSnapshot(file(live));
    Diff none = STRICT.diff(live, live);
    assertThat(STRICT.diff(portable, live)).isEqualTo(none);
    assertThat(STRICT.diff(live, portable).changes()).isEmpty();
    assertThat(portable.portable()).isEqualTo(portable);
    assertNoChangeAgainstGolden(live, live);
  }

  static void assertNoChangeAgainstGolden(Snapshot written, Snapshot live) {
    Snapshot golden = SchemaJson.readSnapshot(SchemaJson.write(written.golden()));
    assertThat(STRICT.diff(golden, live).changes()).isEmpty();
    assertThat(STRICT.diff(golden, live).warnings()).isSubsetOf(STRICT.diff(live, live).warnings());
    assertThat(STRICT.diff(live, golden).changes()).isEmpty();
    assertThat(golden.golden()).isEqualTo(golden);
  }

  @Test
  void aGoldenFileHoldsForEachDatabaseOfItsDdl() throws SQLException {
    try (TestDatabase one = newDatabase();
        TestDatabase other = newDatabase()) {
      String history = "create table flyway_schema_history (id int primary key, check (id > 0))";
      Snapshot written = read(build(one).run(history));
      Snapshot live = read(build(other.run(history)));
      assertNoChangeAgainstGolden(written, written);
      assertNoChangeAgainstGolden(written, live);
      assertThatSchema(live).matches(written.golden());
      DriftGate.failOn(Impact.SAFE).enforce(written.golden(), live);
      Fleet fleet = Fleet.builder().member("file", written.golden()).member("live", live).build();
      assertThat(fleet.summary()).isEqualTo("Both are alike");

      other.run("alter table notes drop column body");
      assertThat(STRICT.diff(written.golden(), read(other)).changes())
          .singleElement()
          .satisfies(change -> assertThat(change.table()).contains(live.table("notes").name()));
    }
  }

  @Test
  void theSameDdlGivesTheSameBytes() throws SQLException {
    try (TestDatabase one = newDatabase();
        TestDatabase other = newDatabase()) {
      Snapshot first = read(build(one));
      assertThat(first.objects()).isNotEmpty();
      build(other).run("insert into notes values (1, 'rows do not count')");
      assertThat(file(read(other))).isEqualTo(file(first)).containsIgnoringCase("by_id");
      empty(one);
      assertThat(read(one).tables()).isEmpty();
      assertThat(file(read(build(one)))).isEqualTo(file(first));
    }
  }

  @Test
  void showsRealChangesAndNoOther() throws SQLException {
    try (TestDatabase database = newDatabase()) {
      Snapshot live = read(build(database));
      assertNoChange(live);
      database.run("alter table notes drop column body", "drop view adults");
      assertThat(STRICT.diff(SchemaJson.readSnapshot(file(live)), read(database)).changes())
          .map(Change::type)
          .containsExactly(ChangeType.TABLE_DROPPED, ChangeType.COLUMN_REMOVED);
    }
  }

  @Test
  void keepsItsScope() throws SQLException {
    try (TestDatabase database = newDatabase()) {
      Snapshot live = read(build(database));
      String schema = live.table("visits").name().schema();
      for (String pattern : List.of("visits", "*.visits", schema + ".visits")) {
        Snapshot part = database.snapshot(Scope.include(pattern));
        assertThat(part.portable().tables()).hasSize(1);
        assertNoChange(part);
        assertThat(STRICT.diff(part.portable(), live).changes()).isEmpty();
        assertThat(part.golden().tables()).hasSize(1);
        assertThat(STRICT.diff(part.golden(), live).changes()).isEmpty();
      }
    }
  }

  @Test
  @Tag("slow")
  void holdsForEveryScenario() throws Exception {
    String engine;
    try (TestDatabase database = newDatabase()) {
      engine = database.snapshot().engine().orElseThrow();
    }
    assertThat(Scenario.of(engine))
        // Their DDL needs PostgreSQL 18.
        .filteredOn(scenario -> !scenario.name().contains("/not-valid-not-null"))
        .isNotEmpty()
        .allSatisfy(
            scenario -> {
              try (TestDatabase database = newDatabase()) {
                assertNoChange(database.run(scenario.before()).snapshot());
              }
            });
  }
}
