package io.schemadrift.jdbc.portable;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.diff.Differ;
import io.schemadrift.fleet.Fleet;
import io.schemadrift.jdbc.fixtures.EmbeddedDatabases;
import io.schemadrift.jdbc.fixtures.MySqlServer;
import io.schemadrift.jdbc.fixtures.NeedsServer;
import io.schemadrift.jdbc.fixtures.PostgresServer;
import io.schemadrift.jdbc.fixtures.TestDatabase;
import io.schemadrift.model.Snapshot;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

class PortableTest {
  private static final String[] DROPS = {
    "drop view adults",
    "drop table visits",
    "drop table people",
    "drop table notes",
    "drop table tags"
  };

  @Nested
  @NeedsServer(PostgresServer.URL)
  class OnPostgres extends PortableContract {
    @Override
    TestDatabase newDatabase() throws SQLException {
      return PostgresServer.newDatabase();
    }

    @Override
    List<String> more() {
      return List.of(
          "create schema app",
          "create type app.mood as enum ('sad', 'ok')",
          "create type app.place as (street text, mood app.mood)",
          "create domain app.home as app.place check (value is not null)",
          "create sequence app.numbers",
          "create table app.homes (id serial, n int generated always as identity, one app.home, many app.home[], k int default nextval('app.numbers'), exclude (n with =))",
          "create index on app.homes ((id + 1))",
          "comment on table app.homes is E'two\\r\\nlines'",
          "create table app.log (day date) partition by range (day)",
          "create table app.log_1 partition of app.log default",
          "create function app.touch() returns trigger language plpgsql as 'begin perform from (select 1) _7; return new; end'",
          "create trigger touched before insert on app.homes for each row execute function app.touch()",
          "create policy mine on app.homes using (id > 0)");
    }

    @Override
    void empty(TestDatabase database) throws SQLException {
      database.run(DROPS).run("drop schema app cascade");
    }
  }

  abstract static class OnMySqlFamily extends PortableContract {
    abstract MySqlServer server();

    @Override
    TestDatabase newDatabase() throws SQLException {
      return server().newDatabase();
    }

    @Override
    List<String> more() {
      List<String> ddl = new ArrayList<>(server().showcase());
      ddl.add("create function twice(n int) returns int deterministic return n * 2");
      ddl.add("create view doubled as select twice(id) as n from (select id from tags) t");
      ddl.add("create trigger touched before insert on tags for each row set new.id = 1");
      return ddl;
    }

    @Override
    void empty(TestDatabase database) throws SQLException {
      String name = database.value("select database()");
      database.run("drop database " + name, "create database " + name, "use " + name);
    }

    @Test
    void textThatNamesTheDatabaseIsNoChange() throws SQLException {
      try (TestDatabase database = newDatabase()) {
        String name = database.value("select database()");
        Snapshot live =
            database
                .run(
                    "create table %s (id int)".formatted(name),
                    "create table t (id int)",
                    "create view v as select %1$s.id from %1$s join %1$s.t".formatted(name),
                    "create procedure p() select %1$s.id from %1$s join %1$s.t".formatted(name),
                    "create trigger g after insert on t for each row delete from %1$s.%1$s"
                        .formatted(name))
                .snapshot();
        assertThat(Differ.standard().diff(live.portable(), live).changes()).isEmpty();
        Fleet fleet = Fleet.builder().member("file", live.portable()).member("live", live).build();
        assertThat(fleet.summary()).isEqualTo("Both are alike");
        assertNoChangeAgainstGolden(live, live);
        fleet = Fleet.builder().member("file", live.golden()).member("live", live).build();
        assertThat(fleet.summary()).isEqualTo("Both are alike");
      }
    }
  }

  @Nested
  @NeedsServer(MySqlServer.MARIADB_URL)
  class OnMariaDb extends OnMySqlFamily {
    @Override
    MySqlServer server() {
      return MySqlServer.MARIADB;
    }
  }

  @Nested
  @NeedsServer(MySqlServer.MYSQL_URL)
  class OnMySql extends OnMySqlFamily {
    @Override
    MySqlServer server() {
      return MySqlServer.MYSQL;
    }
  }

  @Nested
  class OnH2 extends PortableContract {
    @Override
    TestDatabase newDatabase() throws SQLException {
      return new TestDatabase("jdbc:h2:mem:" + UUID.randomUUID());
    }

    @Override
    List<String> more() {
      return List.of(
          "create sequence numbers",
          "create domain positive as int check (value > 0)",
          "create table homes (id int generated always as identity, n positive default next value for numbers, place row(street varchar, zip int), mood enum('sad', 'ok'))",
          "create index on homes (n)",
          "create alias sign_of for 'java.lang.Integer.signum'",
          "create view nested as select * from (select id from (select id from tags))");
    }

    @Override
    void empty(TestDatabase database) throws SQLException {
      database.run("drop all objects");
    }
  }

  @Nested
  class OnSqlite extends PortableContract {
    @Override
    TestDatabase newDatabase() throws SQLException {
      return EmbeddedDatabases.sqlite();
    }

    @Override
    List<String> more() {
      return List.of(
          "create table homes (id integer primary key autoincrement, n int unique)",
          "create trigger touched after insert on homes begin select count(*) _7 from tags; end");
    }

    @Override
    void empty(TestDatabase database) throws SQLException {
      database.run(DROPS).run("drop table homes");
    }
  }

  @Nested
  class OnDuckDb extends PortableContract {
    @Override
    TestDatabase newDatabase() throws SQLException {
      return EmbeddedDatabases.duckDb();
    }

    @Override
    List<String> more() {
      return List.of(
          "create schema app",
          "create type app.mood as enum ('sad', 'ok')",
          "create type app.place as struct(street text, zip int)",
          "create sequence app.numbers",
          "create table app.homes (id int default nextval('app.numbers'), mood app.mood, places app.place[], m map(text, app.place))",
          "create macro app.twice(n) as n * 2",
          "create view app.doubled as select app.twice(id) as n, cast('ok' as app.mood) as mood from (select id from tags)");
    }

    @Override
    void empty(TestDatabase database) throws SQLException {
      database.run("drop schema app cascade").run(DROPS);
    }
  }
}
