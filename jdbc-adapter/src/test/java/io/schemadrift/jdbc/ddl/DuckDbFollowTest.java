package io.schemadrift.jdbc.ddl;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.diff.Differ;
import io.schemadrift.jdbc.fixtures.EmbeddedDatabases;
import io.schemadrift.jdbc.fixtures.TestDatabase;
import io.schemadrift.model.Snapshot;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

/** DuckDB targets that were made by hand, and follow another DuckDB. */
class DuckDbFollowTest extends FollowStory {
  @Override
  TestDatabase newSource() throws SQLException {
    return EmbeddedDatabases.duckDb();
  }

  @Override
  TestDatabase newTarget() throws SQLException {
    return EmbeddedDatabases.duckDb();
  }

  @Test
  void aRenamedFieldKeepsItsValuesThroughLaterSteps() throws SQLException {
    Snapshot since =
        both(
            "create table t (id int primary key, s struct(n int, i struct(k int, zip int)),"
                + " l struct(k int, a int)[])",
            "insert into t values (1, {n: 2, i: {k: 3, zip: 4}}, [{k: 5, a: 6}])");
    source.run(
        "drop table t",
        "create table t (id bigint primary key, s struct(n bigint, i struct(k int, code int)),"
            + " l struct(k int, b int)[])");
    declare(
        d ->
            d.renameColumn("t", "s.i.zip", "s.i.code")
                .renameColumn("t", "l.element.a", "l.element.b"));

    assertThat(followSince(since).refusals()).isEmpty();
    assertThat(target.value("select concat(s.n, s.i.k, s.i.code, l[1].k, l[1].b) from t"))
        .isEqualTo("23456");
    assertThat(Differ.standard().diff(source.snapshot(), target.snapshot()).changes()).isEmpty();
  }

  @Test
  void aFieldThatTheEngineCannotReachIsNotRenamed() throws SQLException {
    Snapshot since = both("create table t (l struct(a int)[1], u union(s struct(a int), n int))");
    source.run(
        "drop table t", "create table t (l struct(b int)[1], u union(s struct(b int), n int))");
    declare(
        d -> d.renameColumn("t", "l.element.a", "l.element.b").renameColumn("t", "u.s.a", "u.s.b"));

    assertThat(refusals(followSince(since)))
        .hasSize(2)
        .allMatch(reason -> reason.contains("renames nothing within"));
  }

  @Test
  void aTableWithAnIndexGainsARequiredColumn() throws SQLException {
    target.run("create table t (a int)", "create index i on t (a)", "insert into t values (1)");
    source.run("create table t (a int, b int not null default 2)");

    assertThat(follow().refusals()).isEmpty();
    assertThat(target.value("select b from t")).isEqualTo("2");
  }

  @Test
  void aForeignKeyKeepsItsColumnAndItsTableFromARename() throws SQLException {
    Snapshot since =
        both(
            "create table p (id int primary key)",
            "create table c (a int references p)",
            "create table d (a int references p)");
    source.run("drop table c", "drop table d", "create table c (b int)", "create table e (a int)");
    declare(d -> d.renameColumn("c", "a", "b").renameTable("d", "e"));

    assertThat(refusals(followSince(since)))
        .hasSize(2)
        .allMatch(reason -> reason.contains("foreign key"));
  }
}
