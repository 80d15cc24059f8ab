package io.schemadrift.monitor;

import static io.schemadrift.diff.Sketch.table;

import io.schemadrift.model.Observed;
import io.schemadrift.model.Table;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;

/** Gives each test a bench, and a table that stays so that others can come and go. */
@Timeout(60)
public abstract class MonitorStory {
  protected final Bench bench = new Bench();

  protected static Table.Builder other() {
    return table("other", "note text");
  }

  protected static Table.Builder orders(String... more) {
    return table(
        "orders", Stream.concat(Stream.of("id int!"), Stream.of(more)).toArray(String[]::new));
  }

  protected static Table.Builder view(String sql, String... columns) {
    return table("report", columns).kind(Table.Kind.VIEW).viewDefinition(Observed.of(sql));
  }

  @AfterEach
  void closeMonitors() {
    bench.close();
  }
}
