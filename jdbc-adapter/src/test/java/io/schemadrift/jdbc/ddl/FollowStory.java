package io.schemadrift.jdbc.ddl;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.diff.Differ;
import io.schemadrift.follow.Follower;
import io.schemadrift.follow.Plan;
import io.schemadrift.follow.Refusal;
import io.schemadrift.follow.Step;
import io.schemadrift.jdbc.JdbcTarget;
import io.schemadrift.jdbc.fixtures.TestDatabase;
import io.schemadrift.model.Snapshot;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** A source and a target, for tests that change the one and have the other follow. */
abstract class FollowStory {
  TestDatabase source;
  TestDatabase target;
  Follower follower = Follower.standard();

  abstract TestDatabase newTarget() throws SQLException;

  TestDatabase newSource() throws SQLException {
    return h2();
  }

  static TestDatabase h2() throws SQLException {
    return new TestDatabase("jdbc:h2:mem:" + UUID.randomUUID() + ";DATABASE_TO_LOWER=TRUE");
  }

  @BeforeEach
  void open() throws SQLException {
    source = newSource();
    target = newTarget();
  }

  @AfterEach
  void close() throws SQLException {
    source.close();
    target.close();
  }

  Snapshot both(String... statements) throws SQLException {
    target.run(statements);
    return source.run(statements).snapshot();
  }

  void declare(UnaryOperator<Differ.Builder> renames) {
    follower = Follower.builder().differ(renames.apply(Differ.builder()).build()).build();
  }

  Plan plan() {
    return follower.plan(source.snapshot(), target.snapshot());
  }

  Plan follow() {
    return applied(this::plan);
  }

  Plan followSince(Snapshot since) {
    return applied(() -> follower.plan(since, source.snapshot(), target.snapshot()));
  }

  /** Applies a plan, and checks that the next has nothing to run. */
  private Plan applied(Supplier<Plan> planning) {
    Plan plan = planning.get();
    JdbcTarget.of(target.connection()).apply(plan);
    assertThat(planning.get().steps()).isEmpty();
    return plan;
  }

  List<String> columns(String table) {
    return target.snapshot().table(table).columns().stream()
        .map(column -> column.toString().toLowerCase(Locale.ROOT))
        .toList();
  }

  static List<String> steps(Plan plan) {
    return plan.steps().stream().map(Step::description).toList();
  }

  static List<String> refusals(Plan plan) {
    return plan.refusals().stream().map(Refusal::reason).toList();
  }
}
