package io.schemadrift.benchmarks.speed;

import io.schemadrift.benchmarks.measure.ChildJvm;
import io.schemadrift.benchmarks.measure.Figures;
import io.schemadrift.benchmarks.measure.Memory;
import io.schemadrift.diff.Diff;
import io.schemadrift.diff.Differ;
import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.json.SchemaJson;
import io.schemadrift.model.Column;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;

/** Reads two files of a million columns, diffs them and writes, in a JVM with a small heap. */
public final class MillionColumns {
  private static final int TABLES = 1_000_000 / Catalog.COLUMNS;
  private static final int CHANGED_ONE_IN = 100;
  private static final String HEAP = "-Xmx512m";

  private MillionColumns() {}

  static void run() throws Exception {
    Table model;
    try (Catalog catalog = Catalog.build(Engine.H2, 1, false);
        Sessions sessions = new Sessions()) {
      model = JdbcSource.of(sessions.open(catalog)).snapshot().tables().get(0);
    }
    Path directory = Files.createTempDirectory("schemadrift-benchmark");
    try {
      SchemaJson.write(copies(model, false), directory.resolve("before.json"));
      SchemaJson.write(copies(model, true), directory.resolve("after.json"));
      ChildJvm.run(HEAP, MillionColumns.class, directory.toString());
    } finally {
      for (String file : List.of("before.json", "after.json", "diff.json")) {
        Files.deleteIfExists(directory.resolve(file));
      }
      Files.delete(directory);
    }
  }

  private static Snapshot copies(Table model, boolean changed) {
    Snapshot.Builder snapshot = Snapshot.builder().engine("h2");
    for (int i = 0; i < TABLES; i++) {
      Table.Builder table = copy(model, Integer.toString(i));
      if (changed && i % CHANGED_ONE_IN == 0) {
        table.column(Column.builder("EXTRA", DataType.parse("int")).nullable(true).build());
      }
      snapshot.table(table.build());
    }
    return snapshot.build();
  }

  private static Table.Builder copy(Table model, String number) {
    UnaryOperator<String> renamed = name -> name.replace("00000", number);
    TableName name = TableName.of(model.name().schema(), renamed.apply(model.name().table()));
    return model.toBuilder()
        .name(name)
        .columns(
            model.columns().stream()
                .map(column -> column.toBuilder().name(renamed.apply(column.name())).build())
                .toList())
        .constraints(model.constraints().stream().map(key -> copy(key, name, renamed)).toList())
        .indexes(
            model.indexes().stream()
                .map(
                    index -> index.toBuilder().name(index.name().map(renamed).orElse(null)).build())
                .toList());
  }

  private static Constraint copy(Constraint key, TableName table, UnaryOperator<String> renamed) {
    Constraint.Builder copy = key.toBuilder().name(key.name().map(renamed).orElse(null));
    if (key.kind() == Constraint.Kind.FOREIGN_KEY) {
      copy.references(table, key.referencedColumns());
    }
    return copy.build();
  }

  /** The child JVM, which does each step once and cold, as a command would. */
  public static void main(String[] arguments) throws Exception {
    Path directory = Path.of(arguments[0]);
    long start = System.nanoTime();
    Snapshot before = SchemaJson.readSnapshot(directory.resolve("before.json"));
    long readOne = System.nanoTime();
    Snapshot after = SchemaJson.readSnapshot(directory.resolve("after.json"));
    long readBoth = System.nanoTime();
    Diff diff = Differ.standard().diff(before, after);
    long compared = System.nanoTime();
    SchemaJson.write(diff, directory.resolve("diff.json"));
    SchemaJson.write(after, directory.resolve("before.json"));
    long written = System.nanoTime();
    if (diff.changes().size() != TABLES / CHANGED_ONE_IN) {
      throw new IllegalStateException("Found " + diff.changes().size() + " changes");
    }

    long parse = Math.min(readOne - start, readBoth - readOne);
    Figures.heading("A million columns, with " + HEAP, "Measure", "Figure");
    Figures.row("one file", Figures.megabytes(Files.size(directory.resolve("after.json"))));
    Figures.row("read the first file", Figures.millis(readOne - start));
    Figures.row("read the second file", Figures.millis(readBoth - readOne));
    Figures.row("diff", Figures.millis(compared - readBoth));
    Figures.row("write the diff and a snapshot", Figures.millis(written - compared));
    Figures.row("diff to the faster read", Figures.times(compared - readBoth, parse));
    long held = Memory.liveHeapWith(List.of(before, after, diff));
    Figures.row("heap held at the end", Figures.megabytes(held));
  }
}
