package io.schemadrift.follow;

import io.schemadrift.follow.planning.Draft;
import io.schemadrift.follow.spi.TargetDialect;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Warning;
import java.io.Serializable;
import java.time.Duration;
import java.util.List;

/** The DDL that a {@link Follower} found a target to need, and what it refuses to do. */
public final class Plan implements Serializable {
  private static final long serialVersionUID = 1;

  private final Snapshot target;
  private final TargetDialect dialect;
  private final List<String> preparations;
  private final List<Step> steps;
  private final List<Refusal> refusals;
  private final List<Warning> warnings;

  Plan(Draft draft, Duration lockTimeout, List<Warning> warnings) {
    target = draft.snapshot();
    dialect = draft.dialect();
    steps = draft.steps().stream().map(Step::new).toList();
    preparations =
        steps.isEmpty() ? List.of() : List.copyOf(dialect.prepare(lockTimeout, draft.altered()));
    refusals = draft.refusals().stream().map(Refusal::new).toList();
    this.warnings = List.copyOf(warnings);
  }

  /** The steps, in the order in which they must run. */
  public List<Step> steps() {
    return steps;
  }

  /** What is left undone. While there is any, some rows may not load. */
  public List<Refusal> refusals() {
    return refusals;
  }

  /** Declared renames that matched nothing. */
  public List<Warning> warnings() {
    return warnings;
  }

  /** Whether there is nothing to run. There may still be refusals. */
  public boolean isEmpty() {
    return steps.isEmpty();
  }

  /** The target as it was when the plan was made. The plan is only good for that. */
  public Snapshot target() {
    return target;
  }

  /** The dialect that it is written in. */
  public TargetDialect dialect() {
    return dialect;
  }

  /** The statements that run before the steps, to limit the wait for locks and to take them. */
  public List<String> preparations() {
    return preparations;
  }

  /** The plan as a script. Its comments say what each step does, and what is refused. */
  public String sql() {
    StringBuilder script = new StringBuilder();
    if (steps.isEmpty()) {
      script.append(refusals.isEmpty() ? "-- Nothing to do: every row fits.\n" : "");
    } else {
      script.append(dialect.isTransactional() ? "BEGIN;\n" : "");
      preparations.forEach(statement -> script.append(statement).append(";\n"));
      for (Step step : steps) {
        script.append("-- ").append(step).append('\n');
        step.statements().forEach(statement -> script.append(statement).append(";\n"));
      }
      script.append(dialect.isTransactional() ? "COMMIT;\n" : "");
    }
    refusals.forEach(refusal -> script.append("-- REFUSED ").append(refusal).append('\n'));
    return script.toString();
  }

  /** The same as {@link #sql}. */
  @Override
  public String toString() {
    return sql();
  }
}
