package io.schemadrift.jdbc.ddl;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.jdbc.fixtures.TestDatabase;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

class SqliteFollowTest extends FollowStory {
  @Override
  TestDatabase newTarget() throws SQLException {
    return new TestDatabase("jdbc:sqlite::memory:");
  }

  @Test
  void aStrictTableGetsOnlyTheTypesThatItCanHave() throws SQLException {
    target.run("create table t (a integer) strict");
    source.run("create table t (a int, price numeric(5,2), tags int array)");

    assertThat(refusals(follow()))
        .containsExactly("cannot add the column tags: a STRICT table cannot have the type JSON");
    assertThat(columns("t")).containsExactly("a integer", "price text");
  }
}
