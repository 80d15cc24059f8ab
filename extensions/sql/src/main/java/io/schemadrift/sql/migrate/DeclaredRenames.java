package io.schemadrift.sql.migrate;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.diff.Differ;
import io.schemadrift.model.Column;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The renames that scripts made between two snapshots, one for each table or column. */
public final class DeclaredRenames {
  private final Map<List<Object>, Rename> bySubject = new LinkedHashMap<>();

  private DeclaredRenames() {}

  public static DeclaredRenames of(List<MigrationScript> scripts, Snapshot before, Snapshot after) {
    Sides sides = new Sides(before, after);
    Steps steps = new Steps(sides);
    ScriptReader reader = new ScriptReader(sides.dialect(), steps);
    scripts.forEach(reader::read);
    sides.joinCopies(
        steps.all().stream()
            .flatMap(
                s ->
                    s.step() instanceof Step.Move move
                        ? Stream.of(move.to().schema())
                        : Stream.empty())
            .collect(Collectors.toSet()));

    DeclaredRenames renames = new DeclaredRenames();
    for (Storyline storyline : Storyline.of(steps.all(), sides)) {
      storyline
          .renames()
          .forEach(rename -> renames.bySubject.putIfAbsent(rename.subject(), rename));
    }
    for (Step.Scripted scripted : steps.all()) {
      Name name = scripted.step().table();
      if (name.qualified() && !sides.hasSchema(name.schema())) {
        sides
            .before(name.table())
            .values()
            .forEach(table -> renames.addStray(scripted.step(), table, sides));
      }
    }
    if (!reader.computedRenames().isEmpty()) {
      renames.refuseUnexplained(reader.computedRenames(), before, after);
    }
    return renames;
  }

  /**
   * A step in a schema that neither snapshot has renames nothing. If the table's namesake lost just
   * that name, it is declared as written, so that the differ warns that it matches nothing.
   */
  private void addStray(Step step, Table namesake, Sides sides) {
    TableName written = step.table().in("");
    Table later = sides.after(sides.key(namesake));
    if (step instanceof Step.Move move && later == null) {
      bySubject.putIfAbsent(
          List.of(namesake.name()), new Rename.OfTable(written, move.to().in("")));
    } else if (step instanceof Step.RenameColumns rename && later != null) {
      Fields kept = Fields.of(later.columns(), sides);
      for (Column column : namesake.columns()) {
        String key = sides.key(column.name());
        String to = rename.newNames().get(List.of(key));
        if (to != null && kept.get(key) == null) {
          bySubject.putIfAbsent(
              List.of(namesake.name(), column.name()), new Rename.OfColumn(written, key, to));
        }
      }
    }
  }

  /** A rename whose names are computed matters only if something is left that it could explain. */
  private void refuseUnexplained(List<String> messages, Snapshot before, Snapshot after) {
    Differ.Builder differ = Differ.builder().guessRenames(false);
    declareOn(differ);
    Map<ChangeType, Set<TableName>> tables = new EnumMap<>(ChangeType.class);
    for (Change change : differ.build().diff(before, after).changes()) {
      change
          .table()
          .ifPresent(
              table -> tables.computeIfAbsent(change.type(), type -> new HashSet<>()).add(table));
    }
    if ((tables.containsKey(ChangeType.TABLE_DROPPED)
            && tables.containsKey(ChangeType.TABLE_CREATED))
        || !Collections.disjoint(
            tables.getOrDefault(ChangeType.COLUMN_REMOVED, Set.of()),
            tables.getOrDefault(ChangeType.COLUMN_ADDED, Set.of()))) {
      throw new IllegalArgumentException(
          messages.get(messages.size() - 1)
              + ". Leave that script out, and declare its renames by hand.");
    }
  }

  public void declareOn(Differ.Builder differ) {
    bySubject.values().forEach(rename -> rename.declareOn(differ));
  }
}
