package io.schemadrift.examples;

import io.schemadrift.follow.Follower;
import io.schemadrift.follow.Plan;
import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.jdbc.JdbcTarget;
import io.schemadrift.json.SchemaJson;
import io.schemadrift.model.Snapshot;
import java.nio.file.Files;
import java.nio.file.Path;

/** The first step of a copy: it alters the target so that the source's rows load. */
public final class FollowUpstream {
  private FollowUpstream() {}

  /** Takes the JDBC URLs of the source and the target, and a file for the source's snapshot. */
  public static void main(String[] arguments) {
    if (arguments.length != 3) {
      throw new IllegalArgumentException("Usage: FollowUpstream SOURCE_URL TARGET_URL STATE_FILE");
    }
    Snapshot source = JdbcSource.of(arguments[0]).snapshot();
    JdbcTarget target = JdbcTarget.of(arguments[1]);
    Path lastRun = Path.of(arguments[2]);

    Snapshot since = Files.exists(lastRun) ? SchemaJson.readSnapshot(lastRun) : source;
    Plan plan = Follower.standard().plan(since, source, target.snapshot());
    System.out.print(plan.sql());
    target.apply(plan);
    if (!plan.refusals().isEmpty()) {
      throw new IllegalStateException("The rows may not load: " + plan.refusals());
    }
    SchemaJson.write(source, lastRun);
  }
}
