package io.schemadrift.jdbc.portable;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.diff.Differ;
import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.jdbc.fixtures.EmbeddedDatabases;
import io.schemadrift.jdbc.fixtures.NeedsServer;
import io.schemadrift.jdbc.fixtures.PostgresServer;
import io.schemadrift.jdbc.fixtures.TestDatabase;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import io.schemadrift.report.FoldedChange;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

/** One migration folds, wherever an engine writes the schema's name into what it made. */
class TenantsTest {
  private static final List<String> MIGRATED = List.of("a", "\"Tenant 2\"", "\"order\"", "t4");
  private static final String STRAGGLER = "\"late\"";
  private static final List<String> BEFORE =
      List.of(
          "create schema @",
          "create table @.people (id int primary key)",
          "create table @.orders (id int, person int, fax int)",
          "create table @.old (x date)",
          "create view @.names as select id from @.people");
  private static final List<String> MIGRATION =
      List.of(
          "create sequence @.numbers",
          "create table @.visits (id int primary key, person int references @.people (id), check (id > 0))",
          "alter table @.orders drop column fax",
          "alter table @.old rename to older",
          "create or replace view @.names as select id from @.people where id > 0");

  private static void assertEachChangeFolds(TestDatabase database, String... more)
      throws SQLException {
    try (database) {
      JdbcSource source = JdbcSource.builder(database.connection()).readGrants().build();
      run(database, BEFORE, MIGRATED);
      run(database, BEFORE, List.of(STRAGGLER));
      Snapshot before = source.snapshot(Scope.all());
      List<String> migration = new ArrayList<>(MIGRATION);
      migration.addAll(List.of(more));
      run(database, migration, MIGRATED);
      Snapshot after = source.snapshot(Scope.all());

      assertThat(FoldedChange.fold(Differ.standard().diff(before, after).changes(), after.tables()))
          .hasSizeGreaterThan(MIGRATION.size())
          .allSatisfy(
              one -> {
                assertThat(one.schemas()).as("%s", one).hasSameSizeAs(MIGRATED);
                boolean isNew = one.toString().contains("created");
                boolean ofObject = one.changes().get(0).object().isPresent();
                assertThat(one.stragglers())
                    .as("%s", one)
                    .isEqualTo(isNew || ofObject ? List.of() : List.of("late"));
              });
    }
  }

  private static void run(TestDatabase database, List<String> ddl, List<String> schemas)
      throws SQLException {
    for (String schema : schemas) {
      database.run(ddl.stream().map(sql -> sql.replace("@", schema)).toList());
    }
  }

  @Nested
  @NeedsServer(PostgresServer.URL)
  class OnPostgres {
    @Test
    void folds() throws SQLException {
      assertEachChangeFolds(
          PostgresServer.newDatabase(),
          "create type @.mood as enum ('sad', 'ok')",
          "create type @.place as (street text, mood @.mood)",
          "create domain @.home as @.place",
          "alter table @.orders add mood @.mood default 'ok', add homes @.home[], add n serial",
          "alter table @.orders alter id set default nextval('@.numbers')",
          "alter table @.orders add foreign key (person) references @.people",
          "create function @.rank(m @.mood) returns int immutable language sql as 'select 1'",
          "create index on @.orders (@.rank(mood))",
          "create function @.touch() returns trigger language plpgsql as 'begin delete from @.older; return new; end'",
          "create trigger touched before insert on @.orders for each row execute function @.touch()",
          "create function @.sweep() returns void language plpgsql set search_path = @, public as $$ begin execute 'delete from @.older'; perform pg_get_serial_sequence('@.orders', 'n'); end $$",
          "create view @.joined as select t4.id from @.orders t4 join @.people a on a.id = t4.person",
          "grant usage on schema @ to public",
          "grant select on @.orders to public");
    }
  }

  @Test
  void foldsOnH2() throws SQLException {
    assertEachChangeFolds(
        new TestDatabase("jdbc:h2:mem:" + UUID.randomUUID()),
        "create domain @.positive as int check (value > 0)",
        "alter table @.orders add total @.positive default next value for @.numbers",
        "alter table @.orders add foreign key (person) references @.people",
        "create view @.nested as select * from (select id from @.people)");
  }

  @Test
  void foldsOnDuckDb() throws SQLException {
    assertEachChangeFolds(
        EmbeddedDatabases.duckDb(),
        "create type @.mood as enum ('sad', 'ok')",
        "alter table @.orders add mood @.mood",
        "alter table @.orders alter id set default nextval('@.numbers')");
  }
}
