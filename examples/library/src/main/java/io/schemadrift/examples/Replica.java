package io.schemadrift.examples;

import io.schemadrift.follow.Follower;
import io.schemadrift.follow.Plan;
import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.jdbc.JdbcTarget;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collections;
import java.util.stream.Collectors;

/**
 * Keeps a copy of a database in DuckDB, whose tables it creates and alters as the source's change.
 */
public final class Replica {
  private final Connection upstream;
  private final Connection duckDb;
  private final Follower follower;

  /** The source at the last run, which shows its renames. A real job keeps it in a file. */
  private Snapshot since;

  public Replica(Connection upstream, Connection duckDb, Follower follower) {
    this.upstream = upstream;
    this.duckDb = duckDb;
    this.follower = follower;
    since = JdbcSource.of(upstream).snapshot();
  }

  /** Makes room for the source's rows and copies them. Returns what that took. */
  public Plan refresh() throws SQLException {
    Snapshot source = JdbcSource.of(upstream).snapshot();
    JdbcTarget target = JdbcTarget.of(duckDb);
    Plan plan = follower.plan(since, source, target.snapshot());
    target.apply(plan);
    if (!plan.refusals().isEmpty()) {
      throw new IllegalStateException("Someone has to decide: " + plan.refusals());
    }
    since = source;
    for (Table table : source.tables()) {
      copy(table);
    }
    return plan;
  }

  /** Adds or updates each row by its key. Rows and columns that the source gave up stay. */
  private void copy(Table table) throws SQLException {
    String name = quoted(table.name().schema()) + "." + quoted(table.name().table());
    String columns =
        table.columns().stream().map(it -> quoted(it.name())).collect(Collectors.joining(", "));
    int count = table.columns().size();
    String upsert =
        "INSERT OR REPLACE INTO %s (%s) VALUES (%s)"
            .formatted(name, columns, String.join(", ", Collections.nCopies(count, "?")));
    try (Statement select = upstream.createStatement();
        ResultSet rows = select.executeQuery("SELECT " + columns + " FROM " + name);
        PreparedStatement insert = duckDb.prepareStatement(upsert)) {
      while (rows.next()) {
        for (int i = 1; i <= count; i++) {
          insert.setObject(i, rows.getObject(i));
        }
        insert.addBatch();
      }
      insert.executeBatch();
    }
  }

  private static String quoted(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }
}
