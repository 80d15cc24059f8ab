package io.schemadrift.jdbc.ddl;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.follow.Plan;
import io.schemadrift.jdbc.fixtures.MySqlServer;
import io.schemadrift.jdbc.fixtures.NeedsServer;
import io.schemadrift.jdbc.fixtures.TestDatabase;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import java.sql.SQLException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

class MySqlFollowTest {
  abstract static class Contract extends FollowStory {
    @Test
    void aWiderColumnKeepsAllElseAboutIt() throws SQLException {
      target.run(
          """
          create table t (
            id int auto_increment primary key comment 'it''s \\\\ me',
            s varchar(5) collate utf8mb4_unicode_ci not null default 'a\\\\''b',
            seen datetime not null default current_timestamp on update current_timestamp)""");
      source.run(
          "create table t (id bigint primary key, s varchar(9), seen timestamp(3) not null)");

      assertThat(follow().refusals()).isEmpty();

      Table table = target.snapshot().table("t");
      assertThat(table.column("id").toString())
          .matches("id bigint\\S* not null generated identity.*");
      assertThat(table.column("id").comment().value()).contains("it's \\ me");
      assertThat(table.column("s")).hasToString("s varchar(9) default 'a\\''b'");
      assertThat(table.column("s").type().collation().value()).contains("utf8mb4_unicode_ci");
      assertThat(columns("t").get(2))
          .isEqualTo(
              "seen datetime(3) not null default current_timestamp(3)"
                  + " generated on update as current_timestamp(3)");
    }

    @Test
    void whatTheEngineWouldFailOnIsRefusedAndTheRestGoesAhead() throws SQLException {
      target.run(
          "create table t (id int auto_increment, a varchar(5), b varchar(5), c varchar(5), key (id), fulltext words (a, b), fulltext (c)) charset latin1");
      source.run("create table t (id int, a varchar(5), c varchar(5))");

      Plan plan = follow();

      assertThat(steps(plan)).singleElement().asString().startsWith("widen c");
      assertThat(refusals(plan))
          .hasSize(2)
          .contains("cannot let id hold null: it is an identity column")
          .anyMatch(reason -> reason.endsWith("the index words is in the way"));
    }

    @Test
    void aRenameThatWouldBreakATriggerIsRefused() throws SQLException {
      Snapshot since = both("create table t (seen int)");
      target.run("create trigger g before insert on t for each row set new.seen = 1");
      source.run("alter table t rename column seen to met");
      declare(d -> d.renameColumn("t", "seen", "met"));

      assertThat(refusals(followSince(since)))
          .containsExactly("cannot rename seen to met: the trigger g is in the way");
    }

    @Test
    void aRowThatWouldBeTooLongGetsTextColumns() throws SQLException {
      String columns =
          IntStream.range(0, 60)
              .mapToObj(i -> "short" + i + " varchar(60), long" + i + " varchar(2000)")
              .collect(Collectors.joining(", "));
      source.run("create table t (" + columns + ")");

      assertThat(follow().refusals()).isEmpty();
      assertThat(columns("t")).contains("long0 varchar(2000)", "long59 text");
    }

    @Test
    void aKeyOfUnboundedTextIsRefusedAndTheTableIsStillCreated() throws SQLException {
      source.run("create table t (code varchar primary key, seen timestamp with time zone)");

      assertThat(refusals(follow())).singleElement().asString().contains("its primary key (code)");
      assertThat(columns("t")).containsExactly("code longtext not null", "seen datetime(6)");
    }
  }

  @Nested
  @NeedsServer(MySqlServer.MYSQL_URL)
  class OnMySql extends Contract {
    @Override
    TestDatabase newTarget() throws SQLException {
      return MySqlServer.MYSQL.newDatabase();
    }
  }

  @Nested
  @NeedsServer(MySqlServer.MARIADB_URL)
  class OnMariaDb extends Contract {
    @Override
    TestDatabase newTarget() throws SQLException {
      return MySqlServer.MARIADB.newDatabase();
    }

    @Test
    void aSystemVersionedTableIsLeftAsItIs() throws SQLException {
      target.run("create table t (a int, b int) with system versioning");
      Snapshot since = source.run("create table t (a int, b int)").snapshot();
      source.run("drop table t", "create table t (a bigint, c int, d date)");
      declare(d -> d.renameColumn("t", "b", "c"));

      assertThat(refusals(followSince(since)))
          .hasSize(3)
          .allMatch(reason -> reason.contains("system-versioned"));
    }
  }
}
