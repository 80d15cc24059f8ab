package io.schemadrift.benchmarks.consumers;

import io.schemadrift.benchmarks.measure.Figures;
import io.schemadrift.benchmarks.measure.Timed;
import io.schemadrift.consumers.Unresolved;
import io.schemadrift.model.Snapshot;
import io.schemadrift.sql.SqlConsumers;
import java.io.IOException;
import java.util.List;

/** Times the refusal of statements that are past a limit. */
public final class Refusals {
  private Refusals() {}

  public static void main(String[] arguments) throws IOException {
    try (Project project = Project.of(5)) {
      project.resolve(); // loads the classes
      Snapshot sources = project.sources();
      Figures.heading("Statements past a limit", "Statement", "Refused after", "Cause");
      row("a list of 1.2 MB", sources, "id in (" + "1234, ".repeat(200_000) + "0)");
      row("a list of 12 MB", sources, "id in (" + "1234, ".repeat(2_000_000) + "0)");
      row("10,000 nested parentheses", sources, nested("(", "id = 1", ")", 10_000));
      row(
          "1,000 nested subqueries",
          sources,
          nested("exists (select 1 where ", "true", ")", 1_000));
      // The fault at its end makes the parser go through it a second time, with more lookahead.
      String deep = nested("(", "id = 1", ")", 99) + " or ";
      row("4,500 conditions, each 99 deep, and a typo", sources, deep.repeat(4_500) + "= 1");
    }
  }

  private static String nested(String open, String core, String close, int depth) {
    return open.repeat(depth) + core + close.repeat(depth);
  }

  private static void row(String name, Snapshot sources, String condition) {
    String sql = "select id from raw.table_0 where " + condition;
    Timed<List<Unresolved>> refused =
        Timed.of(() -> SqlConsumers.builder(sources).statement(name, sql).build().unresolved());
    if (refused.value().isEmpty()) {
      throw new IllegalStateException("Did not refuse " + name);
    }
    Figures.row(name, Figures.millis(refused.nanos()), refused.value().get(0).cause());
  }
}
