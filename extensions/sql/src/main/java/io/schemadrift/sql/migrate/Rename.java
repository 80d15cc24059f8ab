package io.schemadrift.sql.migrate;

import io.schemadrift.diff.Differ;
import io.schemadrift.model.Column;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.model.TablePattern;
import io.schemadrift.model.sql.Quotes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** A rename that scripts made between two snapshots, in the snapshots' own spelling. */
sealed interface Rename {
  /** What was renamed: the earlier table, followed by a column's path if it was a column. */
  List<Object> subject();

  void declareOn(Differ.Builder differ);

  record OfTable(TableName from, TableName to) implements Rename {
    @Override
    public List<Object> subject() {
      return List.of(from);
    }

    @Override
    public void declareOn(Differ.Builder differ) {
      differ.renameTable(
          TablePattern.exactly(from).toString(), TablePattern.exactly(to).toString());
    }
  }

  record OfColumn(TableName table, String from, String to) implements Rename {
    @Override
    public List<Object> subject() {
      return List.of(table, from);
    }

    @Override
    public void declareOn(Differ.Builder differ) {
      differ.renameColumn(
          TablePattern.exactly(table).toString(), Quotes.name(from), Quotes.name(to));
    }
  }

  /** The renames that a differ can take. It pairs tables by name first, since statements do. */
  static List<Rename> among(List<Replay.Survivor> survivors, Sides sides) {
    List<Rename> renames = new ArrayList<>();
    for (Replay.Survivor table : survivors) {
      TableName was = table.before().name();
      TableName is = table.after().name();
      Table namesake = sides.after(sides.key(table.before()));
      boolean keptName = namesake != null && namesake.name().equals(is);
      if (!keptName && (namesake != null || sides.before(sides.key(table.after())) != null)) {
        continue;
      }
      if (table.moved() && !(keptName && was.table().equals(is.table()))) {
        renames.add(new OfTable(was, is));
      }
      if (table.after().knowsColumns() && table.before().knowsColumns()) {
        Level level = new Level(was, "", "", table.before().columns(), table.after().columns());
        level.addRenames(table.columns(), sides, renames);
      }
    }
    return renames;
  }

  /** A table's columns or a struct's fields, with the paths that lead to them on the two sides. */
  record Level(
      TableName table, String oldPath, String newPath, List<Column> before, List<Column> after) {
    void addRenames(Fields fields, Sides sides, List<Rename> renames) {
      Map<String, Column> earlier = new HashMap<>();
      Map<String, Column> later = new HashMap<>();
      before.forEach(column -> earlier.put(column.name(), column));
      after.forEach(column -> later.put(sides.key(column.name()), column));

      Map<String, String> newNames = new LinkedHashMap<>();
      for (Fields.Field field : fields.all()) {
        Column was = earlier.get(field.origin);
        Column is = later.get(field.key);
        if (was == null || is == null) {
          continue;
        }
        if (field.renamed && !was.name().equals(is.name())) {
          newNames.put(was.name(), is.name());
        }
        if (field.nested != null) {
          new Level(
                  table,
                  oldPath + was.name() + ".",
                  newPath + is.name() + ".",
                  was.type().members(),
                  is.type().members())
              .addRenames(field.nested, sides, renames);
        }
      }
      // Where both names stay, the differ takes a rename only if the new name was passed on too.
      Set<String> laterNames = after.stream().map(Column::name).collect(Collectors.toSet());
      for (int size = -1; size != newNames.size(); ) {
        size = newNames.size();
        Set<String> passedOn = Set.copyOf(newNames.keySet());
        newNames
            .entrySet()
            .removeIf(
                names ->
                    laterNames.contains(names.getKey())
                        && earlier.containsKey(names.getValue())
                        && !passedOn.contains(names.getValue()));
      }
      newNames.forEach(
          (from, to) -> renames.add(new OfColumn(table, oldPath + from, newPath + to)));
    }
  }
}
