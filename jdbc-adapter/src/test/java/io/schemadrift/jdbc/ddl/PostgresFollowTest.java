package io.schemadrift.jdbc.ddl;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.diff.Differ;
import io.schemadrift.follow.Plan;
import io.schemadrift.jdbc.fixtures.NeedsServer;
import io.schemadrift.jdbc.fixtures.PostgresServer;
import io.schemadrift.jdbc.fixtures.TestDatabase;
import io.schemadrift.model.Snapshot;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

/** A PostgreSQL source shows its renames for certain, and its replica has named types. */
@NeedsServer(PostgresServer.URL)
class PostgresFollowTest extends FollowStory {
  @Override
  TestDatabase newSource() throws SQLException {
    return PostgresServer.newDatabase();
  }

  @Override
  TestDatabase newTarget() throws SQLException {
    return PostgresServer.newDatabase();
  }

  @Test
  void aChainOfRenamesIsMadeOnce() throws SQLException {
    Snapshot since = both("create table t (a int, b int)", "insert into t values (1, 2)");
    source.run(
        "alter table t rename b to c", "alter table t rename a to b", "alter table t add a int");

    assertThat(steps(followSince(since)))
        .containsExactly("rename b to c", "rename a to b", "add the column a");
    assertThat(followSince(since).refusals()).isEmpty();
    assertThat(target.value("select concat(a, '/', b, '/', c) from t")).isEqualTo("/1/2");
  }

  @Test
  void aSwapIsRefusedSinceNoRunCouldTellWhetherItWasMade() throws SQLException {
    Snapshot since = both("create table t (a int, b bigint)");
    source.run(
        "alter table t rename a to x",
        "alter table t rename b to a",
        "alter table t rename x to b");

    Plan plan = followSince(since);

    assertThat(plan.steps()).isEmpty();
    assertThat(refusals(plan))
        .hasSize(2)
        .allMatch(reason -> reason.endsWith("the target has both"));
  }

  @Test
  void aColumnDoesNotTakeOverTheHistoryOfADroppedOne() throws SQLException {
    Snapshot since = both("create table t (a int, b int)");
    source.run("alter table t drop b", "alter table t rename a to b", "alter table t add a int");

    assertThat(refusals(followSince(since)))
        .containsExactly("cannot rename a to b: the target has both");
  }

  @Test
  void aRenameOntoADroppedColumnIsFollowedOnceThatHasAnotherName() throws SQLException {
    Snapshot since = both("create table t (a int, b int)", "insert into t values (1, 2)");
    source.run("alter table t drop b", "alter table t rename a to b");
    assertThat(followSince(since).refusals())
        .singleElement()
        .asString()
        .contains("Give the target's b another name");

    target.run("alter table t rename b to b_old");

    assertThat(refusals(followSince(since))).isEmpty();
    assertThat(target.value("select b || ' ' || b_old from t")).isEqualTo("1 2");
  }

  @Test
  void aTableMovesToANewSchemaWithItsRows() throws SQLException {
    Snapshot since = both("create table t (a int)", "insert into t values (1)");
    source.run(
        "create schema old",
        "alter table t set schema old",
        "alter table old.t rename to u",
        "alter table old.u rename a to b");

    assertThat(followSince(since).refusals()).isEmpty();
    assertThat(target.value("select b from old.u")).isEqualTo("1");
  }

  @Test
  void namedTypesGainLabelsAndFieldsOnce() throws SQLException {
    Snapshot since =
        both(
            "create type state as enum ('new')",
            "create type place as (zip int)",
            "create table t (a state, b state[], home place, work place)",
            "insert into t values ('new', '{new}', row(1), row(2))");
    source.run(
        "alter type state add value 'it''s \\ paid'",
        "alter type place add attribute city text",
        "alter type place rename attribute zip to code");

    assertThat(followSince(since).refusals()).isEmpty();
    assertThat(Differ.standard().diff(source.snapshot(), target.snapshot()).changes()).isEmpty();
    assertThat(target.value("select (work).code from t")).isEqualTo("2");
  }

  @Test
  void aViewKeepsItsColumnFromWideningEvenUnderANewName() throws SQLException {
    Snapshot since = both("create table t (a int, b varchar(5) collate \"C\")");
    target.run("create view v as select a from t");
    source.run(
        "alter table t rename a to x",
        "alter table t alter x type bigint, alter b type varchar(9)");

    assertThat(refusals(followSince(since)))
        .containsExactly("cannot widen x from integer to bigint: the view public.v is in the way");
    assertThat(target.snapshot().table("t").column("b").type())
        .hasToString("character varying(9) collate C");
  }

  @Test
  void inheritedColumnsChangeWithTheirParent() throws SQLException {
    Snapshot since =
        both(
            "create table p (a int not null, b int)",
            "create table early (own int) inherits (p)",
            "create table tardy () inherits (p)");
    source.run(
        "alter table p alter a type bigint, alter a drop not null, add c int",
        "alter table p rename b to z",
        "alter table early alter own type bigint");

    assertThat(refusals(followSince(since)))
        .hasSize(6)
        .allMatch(reason -> reason.endsWith("it is inherited from public.p"));
    assertThat(followSince(since).refusals()).isEmpty();
    assertThat(columns("early"))
        .containsExactly("a bigint", "z integer", "own bigint", "c integer");
  }

  @Test
  void whatTheEngineWouldFailOnIsRefusedAndTheRestGoesAhead() throws SQLException {
    target.run(
        "create type state as enum ('new')",
        "create table t (a int generated by default as identity, b int generated by default as identity, c int not null, s state, n int)",
        "create unique index by_c on t (c)",
        "alter table t replica identity using index by_c",
        "create index fresh on t (c) where s = 'new'");
    source.run(
        "create table state (id int)",
        "create table t (a int, b numeric not null, c int, s text, n bigint)");

    Plan plan = follow();

    assertThat(steps(plan)).containsExactly("widen n from integer to bigint");
    assertThat(refusals(plan))
        .containsExactly(
            "cannot create the table: the target has a type of that name",
            "cannot let a hold null: it is an identity column",
            "cannot widen b from integer to numeric: it is an identity column",
            "cannot let c hold null: it is in the replica identity",
            "cannot widen s from public.state ('new') to text: the index fresh is in the way");
  }

  @Test
  void aRenameThatWouldBreakATriggerIsRefused() throws SQLException {
    Snapshot since = both("create table t (a int, seen int)");
    target.run(
        "create function touch() returns trigger language plpgsql as 'begin new.seen = 1; return new; end'",
        "create trigger g before insert on t for each row execute function touch()");
    source.run("alter table t rename a to b", "alter table t rename seen to met");

    assertThat(refusals(followSince(since)))
        .containsExactly("cannot rename seen to met: the function of the trigger g names it");
    assertThat(target.value("insert into t (b) values (2) returning seen")).isEqualTo("1");
  }

  @Test
  void whatTheTargetGeneratesOrItsDomainDemandsIsRefused() throws SQLException {
    source.run("create table t (id int, d int)");
    target.run(
        "create domain known as int not null",
        "create table t (id int generated always as identity, d known)");

    assertThat(refusals(follow()))
        .containsExactly(
            "cannot load id: the target generates it",
            "cannot let d hold null: its domain refuses null");
  }
}
