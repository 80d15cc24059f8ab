package io.schemadrift.benchmarks.consumers;

import static java.util.Comparator.comparing;

import io.schemadrift.benchmarks.measure.Figures;
import io.schemadrift.benchmarks.measure.Memory;
import io.schemadrift.benchmarks.measure.Timed;
import io.schemadrift.consumers.Affected;
import io.schemadrift.consumers.Consumers;
import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Differ;
import io.schemadrift.model.Column;
import io.schemadrift.model.Snapshot;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.sf.jsqlparser.parser.CCJSqlParserUtil;
import net.sf.jsqlparser.parser.ParseException;

/** Times resolving a project against only parsing it, and then the judging of diffs. */
public final class Resolving {
  private static final int ROUNDS = 3;
  private static final int JUDGINGS = 10;
  private static final int SAMPLE = 21;

  private Resolving() {}

  public static void main(String[] arguments) throws IOException {
    int models = Integer.parseInt(arguments[0]);
    try (Project project = Project.of(models)) {
      long parse = Long.MAX_VALUE;
      long resolve = Long.MAX_VALUE;
      for (int i = 0; i < ROUNDS; i++) {
        parse = Math.min(parse, Timed.of(() -> parse(project.texts())).nanos());
        resolve = Math.min(resolve, Timed.of(project::resolve).nanos());
      }
      long without = Memory.liveHeapWith(project);
      Consumers consumers = project.resolve();
      long held = Memory.liveHeapWith(consumers) - without;

      String heap = Figures.megabytes(Runtime.getRuntime().maxMemory());
      Figures.heading(Figures.count(models) + " models, in a heap of " + heap, "Measure", "Figure");
      Figures.row("lines", Figures.count(project.texts().stream().flatMap(String::lines).count()));
      Figures.row("JSqlParser alone", Figures.millis(parse));
      Figures.row("read the manifest, parse and resolve", Figures.millis(resolve));
      Figures.row("to JSqlParser", Figures.times(resolve, parse));
      Figures.row("memory that the consumers hold", Figures.megabytes(held));
      judge(project, new Timed<>(consumers, resolve));
    }
  }

  /** The parser at its fastest: on this thread, with no time limit and no deep lookahead. */
  private static int parse(List<String> texts) {
    for (String sql : texts) {
      try {
        CCJSqlParserUtil.newParser(sql).withAllowComplexParsing(false).Statement();
      } catch (ParseException e) {
        throw new IllegalStateException("JSqlParser refuses " + sql, e);
      }
    }
    return texts.size();
  }

  private static void judge(Project project, Timed<Consumers> resolved) {
    int tables = project.sources().tables().size();
    Figures.heading(
        "Judging one diff", "Diff", "Models affected", "First time", "Best time", "To resolving");
    Snapshot typical =
        IntStream.rangeClosed(1, SAMPLE)
            .mapToObj(i -> IntStream.of(i * tables / (SAMPLE + 1)))
            .map(table -> project.edited(table, Resolving::withoutKey))
            .sorted(comparing(after -> resolved.value().affectedBy(diff(project, after)).size()))
            .toList()
            .get(SAMPLE / 2);
    row("a typical table loses a key", project, typical, resolved);
    row(
        "the table that most models reach loses a key",
        project,
        project.edited(IntStream.of(0), Resolving::withoutKey),
        resolved);
    row(
        "that key changes its type",
        project,
        project.edited(IntStream.of(0), Resolving::withTextKey),
        resolved);
    row(
        "every table gains a column",
        project,
        project.edited(IntStream.range(0, tables), Resolving::withAnother),
        resolved);
  }

  private static Diff diff(Project project, Snapshot after) {
    return Differ.standard().diff(project.sources(), after);
  }

  private static void row(String name, Project project, Snapshot after, Timed<Consumers> resolved) {
    Diff diff = diff(project, after);
    Timed<List<Affected>> first = Timed.of(() -> resolved.value().affectedBy(diff));
    if (first.value().isEmpty()) {
      throw new IllegalStateException("Nothing is affected when " + name);
    }
    long best = Timed.best(JUDGINGS, () -> resolved.value().affectedBy(diff)).nanos();
    Figures.row(
        name,
        Figures.count(first.value().size()),
        Figures.millis(first.nanos()),
        Figures.millis(best),
        Figures.number(100.0 * best / resolved.nanos()) + "%");
  }

  private static List<Column> withoutKey(List<Column> columns) {
    return columns.stream().filter(column -> !column.name().equals("customer_id")).toList();
  }

  private static List<Column> withTextKey(List<Column> columns) {
    Column key = Project.column("customer_id", "text");
    return columns.stream().map(column -> column.name().equals(key.name()) ? key : column).toList();
  }

  private static List<Column> withAnother(List<Column> columns) {
    return Stream.concat(columns.stream(), Stream.of(Project.column("loaded_by", "text"))).toList();
  }
}
