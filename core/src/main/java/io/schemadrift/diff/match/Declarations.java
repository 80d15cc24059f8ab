package io.schemadrift.diff.match;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.match.Match.Grounds;
import io.schemadrift.diff.options.Declaration;
import io.schemadrift.diff.options.Declaration.ColumnRename;
import io.schemadrift.diff.options.Declaration.ImpactOverride;
import io.schemadrift.diff.options.Declaration.RebuiltTables;
import io.schemadrift.diff.options.Declaration.TableRename;
import io.schemadrift.diff.options.Declaration.Waiver;
import io.schemadrift.model.Column;
import io.schemadrift.model.Table;
import io.schemadrift.model.Warning;
import io.schemadrift.model.names.Glob;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Applies the user's declarations during one run, and remembers which of them matched. */
public final class Declarations {
  private final List<Declaration> all;
  private final Set<Declaration> used = new HashSet<>();

  public Declarations(List<Declaration> all) {
    this.all = all;
  }

  private <T extends Declaration> List<T> of(Class<T> kind) {
    return all.isEmpty()
        ? List.of()
        : all.stream().filter(kind::isInstance).map(kind::cast).toList();
  }

  private boolean noteIf(boolean matched, Declaration declaration) {
    if (matched) {
      used.add(declaration);
    }
    return matched;
  }

  /** These two are standing rules, so they are in use as long as their tables exist. */
  public void noteTables(List<Table> tables) {
    for (RebuiltTables rebuilt : of(RebuiltTables.class)) {
      noteIf(tables.stream().anyMatch(table -> rebuilt.tables().matches(table.name())), rebuilt);
    }
    for (ImpactOverride override : of(ImpactOverride.class)) {
      noteIf(tables.stream().anyMatch(table -> override.tables().test(table.name())), override);
    }
  }

  public boolean isRebuilt(Table table) {
    return of(RebuiltTables.class).stream()
        .anyMatch(rebuilt -> rebuilt.tables().matches(table.name()));
  }

  void renameTables(Pairing<Table> tables, SchemaMapping schemas) {
    for (TableRename rename : of(TableRename.class)) {
      if (!rename.happened()) {
        continue;
      }
      // The same rename may have been declared twice, by hand and by a script.
      noteIf(
          tables.matches().stream()
              .anyMatch(
                  m ->
                      rename.from().matches(m.before().name())
                          && rename.to().matches(m.after().name())),
          rename);
      int[] sources =
          where(tables.removed(), i -> rename.from().matches(tables.before().get(i).name()));
      int[] targets = where(tables.added(), i -> rename.to().matches(tables.after().get(i).name()));
      for (int from : sources) {
        String schema = schemas.toAfter(tables.before().get(from).name().schema());
        int[] own =
            sources.length == 1 && targets.length == 1
                ? targets
                : where(targets, i -> tables.after().get(i).name().schema().equals(schema));
        noteIf(own.length == 1 && tables.match(from, own[0], Grounds.DECLARED), rename);
      }
    }
  }

  boolean forbidsRename(Table before, Table after) {
    return of(TableRename.class).stream()
        .anyMatch(
            r -> !r.happened() && r.from().matches(before.name()) && r.to().matches(after.name()));
  }

  void noteNonRenames(Pairing<Table> tables) {
    for (TableRename rename : of(TableRename.class)) {
      noteIf(
          !rename.happened()
              && Arrays.stream(tables.removed())
                  .anyMatch(i -> rename.from().matches(tables.before().get(i).name()))
              && Arrays.stream(tables.added())
                  .anyMatch(i -> rename.to().matches(tables.after().get(i).name())),
          rename);
    }
  }

  /** The declarations about one level of a table's columns, whose paths have these prefixes. */
  ForColumns forColumns(TablePair tables, String prefixBefore, String prefixAfter) {
    List<ColumnRename> renames =
        of(ColumnRename.class).stream()
            .filter(
                r ->
                    r.tables().matches(tables.before().name())
                        || r.tables().matches(tables.after().name()))
            .toList();
    return new ForColumns(renames, prefixBefore, prefixAfter);
  }

  public Change judge(Change change) {
    if (all.isEmpty()) {
      return change;
    }
    Change.Builder judged = change.toBuilder();
    for (ImpactOverride override : of(ImpactOverride.class)) {
      if (noteIf(override.changes().test(change), override)) {
        judged.impact(override.audience(), override.impact(), override.reason());
      }
    }
    for (Waiver waiver : of(Waiver.class)) {
      if (noteIf(waiver.changes().test(change), waiver)) {
        judged.waiver(waiver.reason());
      }
    }
    return judged.build();
  }

  public List<Warning> unused() {
    return all.stream()
        .filter(declaration -> !used.contains(declaration))
        .map(
            d ->
                Warning.of(
                    Warning.UNUSED_DECLARATION, "The " + d.description() + " matches nothing"))
        .toList();
  }

  private static int[] where(int[] indexes, IntPredicate test) {
    return Arrays.stream(indexes).filter(test).toArray();
  }

  final class ForColumns {
    private final List<ColumnRename> renames;
    private final String prefixBefore;
    private final String prefixAfter;

    private ForColumns(List<ColumnRename> renames, String prefixBefore, String prefixAfter) {
      this.renames = renames;
      this.prefixBefore = prefixBefore;
      this.prefixAfter = prefixAfter;
    }

    void rename(Pairing<Column> columns) {
      for (ColumnRename rename : renames) {
        int from = find(columns.before(), rename.from(), prefixBefore);
        int to = find(columns.after(), rename.to(), prefixAfter);
        noteIf(
            rename.happened()
                && from >= 0
                && to >= 0
                && !bothNamesStay(columns, columns.before().get(from), columns.after().get(to))
                && (columns.match(from, to, Grounds.DECLARED) || columns.pairs(from, to)),
            rename);
      }
    }

    /** Then the declaration is about some earlier migration, unless it is part of a swap. */
    private boolean bothNamesStay(Pairing<Column> columns, Column from, Column to) {
      return columns.after().stream().anyMatch(column -> column.name().equals(from.name()))
          && columns.before().stream().anyMatch(column -> column.name().equals(to.name()))
          && renames.stream()
              .noneMatch(
                  other -> other.happened() && other.from().matches(prefixBefore + to.name()));
    }

    /** The one column that the glob names, or else the one that it spells exactly, or -1. */
    private int find(List<Column> columns, Glob path, String prefix) {
      int[] found =
          IntStream.range(0, columns.size())
              .filter(i -> path.matches(prefix + columns.get(i).name()))
              .toArray();
      if (found.length > 1) {
        found = where(found, i -> path.text().equals(prefix + columns.get(i).name()));
      }
      return found.length == 1 ? found[0] : -1;
    }

    boolean forbidsRename(Column before, Column after) {
      return !renames.isEmpty()
          && !before.name().equals(after.name())
          && renames.stream()
              .anyMatch(
                  r ->
                      !r.happened()
                          && r.from().matches(prefixBefore + before.name())
                          && r.to().matches(prefixAfter + after.name()));
    }

    void noteNonRenames(Pairing<Column> columns) {
      for (ColumnRename rename : renames) {
        noteIf(
            !rename.happened()
                && Arrays.stream(columns.removed())
                    .anyMatch(
                        i -> rename.from().matches(prefixBefore + columns.before().get(i).name()))
                && Arrays.stream(columns.added())
                    .anyMatch(
                        i -> rename.to().matches(prefixAfter + columns.after().get(i).name())),
            rename);
      }
    }
  }
}
