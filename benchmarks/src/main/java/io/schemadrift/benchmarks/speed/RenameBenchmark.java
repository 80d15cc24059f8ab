package io.schemadrift.benchmarks.speed;

import io.schemadrift.benchmarks.measure.Figures;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Differ;
import io.schemadrift.model.Column;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Diffs in which no name matches, so that everything goes to the rename heuristic. */
final class RenameBenchmark {
  private static final Duration CAP = Duration.ofMinutes(1);
  private static final List<DataType> TYPES =
      Stream.of("integer", "bigint", "text", "date", "numeric(12,2)", "boolean", "varchar(40)")
          .map(DataType::parse)
          .toList();

  private RenameBenchmark() {}

  static void run() throws Exception {
    Figures.heading(
        "Rename guessing", "Unmatched on each side", "A tenth", "All", "Ratio", "Renames guessed");
    measure("columns, distinct", 1_000, (size, suffix) -> columns(size, suffix, true));
    measure("columns, all alike", 1_000, (size, suffix) -> columns(size, suffix, false));
    measure("tables, distinct shapes", 10_000, (size, suffix) -> tables(size, suffix, true));
    measure("tables, one shape", 10_000, (size, suffix) -> tables(size, suffix, false));
  }

  private static void measure(String title, int size, BiFunction<Integer, String, Snapshot> side)
      throws Exception {
    AtomicLong renames = new AtomicLong();
    Entrant tenth = entrant(size / 10, side, new AtomicLong());
    Entrant all = entrant(size, side, renames);
    Entrant.race(List.of(tenth, all), CAP);
    Figures.row(
        Figures.count(size) + " " + title,
        tenth.time(),
        all.time(),
        all.timesThatOf(tenth),
        Figures.count(renames.get()));
  }

  private static Entrant entrant(
      int size, BiFunction<Integer, String, Snapshot> side, AtomicLong renames) {
    Snapshot before = side.apply(size, "");
    Snapshot after = side.apply(size, "_v2");
    return new Entrant(
        size + " renames",
        () -> {
          Diff diff = Differ.standard().diff(before, after);
          return () -> {
            renames.set(count(diff, ChangeType.COLUMN_RENAMED, ChangeType.TABLE_RENAMED));
            long gone = count(diff, ChangeType.COLUMN_REMOVED, ChangeType.TABLE_DROPPED);
            if (renames.get() + gone != size) {
              throw new IllegalStateException(renames + " renamed and " + gone + " gone");
            }
          };
        });
  }

  private static long count(Diff diff, ChangeType one, ChangeType other) {
    return diff.changes().stream().filter(c -> c.type() == one || c.type() == other).count();
  }

  private static Snapshot columns(int size, String suffix, boolean distinct) {
    Random random = new Random(1);
    Table.Builder table = Table.builder(TableName.of("public", "wide"));
    table.column(column("id", TYPES.get(0)));
    for (int i = 0; i < size; i++) {
      table.column(
          distinct
              ? column(words(random) + suffix, TYPES.get(random.nextInt(TYPES.size())))
              : column("value_" + i + suffix, TYPES.get(0)));
    }
    return Snapshot.of(table.build());
  }

  private static Snapshot tables(int size, String suffix, boolean distinct) {
    Random names = new Random(1);
    Snapshot.Builder snapshot = Snapshot.builder();
    for (int i = 0; i < size; i++) {
      Table.Builder table = Table.builder(TableName.of("public", words(names) + suffix));
      Random shape = distinct ? names : new Random(2);
      for (int column = 0; column < Catalog.COLUMNS; column++) {
        table.column(column(words(shape), TYPES.get(shape.nextInt(TYPES.size()))));
      }
      snapshot.table(table.build());
    }
    return snapshot.build();
  }

  private static Column column(String name, DataType type) {
    return Column.builder(name, type).nullable(true).noDefault().build();
  }

  private static String words(Random random) {
    StringBuilder name = new StringBuilder();
    for (int i = 0; i < 13; i++) {
      name.append(i == 6 ? '_' : (char) ('a' + random.nextInt(26)));
    }
    return name.toString();
  }
}
