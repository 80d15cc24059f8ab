package io.schemadrift.sql.migrate;

import io.schemadrift.model.Column;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Some tables, with steps done to them on paper. */
final class Replay {
  /** More than the two names that a rename explains, so no rename is believed at this price. */
  private static final int IMPOSSIBLE_RENAME = 3;

  /** A table of the earlier snapshot that the replay has led to one of the later. */
  record Survivor(Table before, Table after, boolean moved, Fields columns) {}

  private static final class Draft {
    final Fields columns;
    @Nullable Table origin;
    boolean moved;

    Draft(Fields columns) {
      this.columns = columns;
    }
  }

  private final Sides sides;
  private final Set<TableName> keys;
  private final String defaultSchema;
  private final Map<TableName, Draft> tables = new LinkedHashMap<>();
  private Map<TableName, Draft> justDropped = Map.of();

  /** The tables that have been named so far, or null if all are known from the start. */
  private final @Nullable Set<TableName> known;

  // Kept while steps do nothing, as old ones under IF NOT EXISTS do by the hundred.
  private @Nullable Misfit misfit;
  private @Nullable List<Rename> renames;

  /** {@code keys} are those of every table that the steps may name. */
  private Replay(
      Sides sides, Set<TableName> keys, String defaultSchema, @Nullable Set<TableName> known) {
    this.sides = sides;
    this.keys = keys;
    this.defaultSchema = defaultSchema;
    this.known = known;
  }

  /** Starts from the earlier snapshot, and is held to the later. */
  static Replay fromBefore(Sides sides, Set<TableName> keys, String defaultSchema) {
    Replay replay = new Replay(sides, keys, defaultSchema, null);
    for (TableName key : keys) {
      Table table = sides.before(key);
      if (table != null) {
        Draft draft = new Draft(Fields.of(columnsOf(table), sides));
        draft.origin = table;
        replay.tables.put(key, draft);
      }
    }
    return replay;
  }

  /** Knows only what its steps tell, and is held to the earlier snapshot. */
  static Replay fromNothing(Sides sides, Set<TableName> keys, String defaultSchema) {
    return new Replay(sides, keys, defaultSchema, new HashSet<>());
  }

  private static List<Column> columnsOf(Table table) {
    return table.knowsColumns() ? table.columns() : List.of();
  }

  /** Does a step if it can be done. Otherwise returns how much that speaks against this replay. */
  int run(Step.Scripted scripted) {
    Step step = scripted.step();
    boolean outOfScope = step.table().qualified() && !sides.hasSchema(step.table().schema());
    boolean done = succeeds(step);
    if (done || step.renames()) {
      misfit = null;
      renames = null;
    }
    if (done || scripted.optional() || outOfScope) {
      return 0;
    }
    return step.renames() ? IMPOSSIBLE_RENAME : 1;
  }

  private boolean succeeds(Step step) {
    Map<TableName, Draft> dropped = justDropped;
    justDropped = Map.of();

    if (step instanceof Step.Create create) {
      TableName key = create.table().in(defaultSchema);
      return tables.putIfAbsent(key, new Draft(Fields.named(create.columns()))) == null;
    }
    TableName key = step.table().in(defaultSchema);
    if (known != null && known.add(key)) {
      tables.putIfAbsent(key, new Draft(Fields.named(List.of())));
    }
    Draft table = tables.get(key);
    if (table == null) {
      return false;
    } else if (step instanceof Step.Drop) {
      tables.remove(key);
      justDropped = Map.of(key, table);
      return true;
    } else if (step instanceof Step.Move move) {
      TableName to = move.to().in(defaultSchema);
      return move(key, table, to, dropped.get(to));
    }
    return changeColumns(table.columns, step);
  }

  private boolean move(TableName from, Draft table, TableName to, @Nullable Draft replaced) {
    if (!to.equals(from) && tables.containsKey(to)) {
      return false;
    }
    tables.remove(from);
    tables.put(to, table);
    table.moved = true;
    // A rebuild: the new table goes on from the one whose name it takes.
    if (replaced != null && table.origin == null) {
      table.origin = replaced.origin;
      table.columns.continueFrom(replaced.columns);
    }
    return true;
  }

  private static boolean changeColumns(Fields columns, Step step) {
    if (step instanceof Step.AddColumn add) {
      Fields holder = columns.holderOf(add.column());
      boolean free = holder.get(last(add.column())) == null;
      if (free) {
        holder.add(last(add.column()));
      }
      return free;
    } else if (step instanceof Step.DropColumn drop) {
      return columns.holderOf(drop.column()).remove(last(drop.column()));
    } else if (step instanceof Step.PlaceColumn place) {
      Fields.Field field = columns.holderOf(place.column()).get(last(place.column()));
      if (field != null) {
        field.placed = true;
      }
      return field != null;
    }
    Map<Fields, Map<String, String>> byHolder = new HashMap<>();
    ((Step.RenameColumns) step)
        .newNames()
        .forEach(
            (path, to) ->
                byHolder
                    .computeIfAbsent(columns.holderOf(path), h -> new HashMap<>())
                    .put(last(path), to));
    boolean done = true;
    for (Map.Entry<Fields, Map<String, String>> renames : byHolder.entrySet()) {
      done &= renames.getKey().rename(renames.getValue());
    }
    return done;
  }

  private static String last(List<String> path) {
    return path.get(path.size() - 1);
  }

  /** How the tables differ from those of the snapshot that they are held to. */
  Misfit misfit() {
    if (misfit == null) {
      misfit = compare();
    }
    return misfit;
  }

  List<Rename> renames() {
    if (renames == null) {
      renames = Rename.among(survivors(), sides);
    }
    return renames;
  }

  private Misfit compare() {
    Misfit misfit = Misfit.NONE;
    for (TableName key : keys) {
      Draft draft = tables.get(key);
      Table table = known == null ? sides.after(key) : sides.before(key);
      if (draft != null && table != null) {
        misfit =
            table.knowsColumns()
                ? misfit.plus(draft.columns.against(table.columns(), sides))
                : misfit;
      } else if (draft != null) {
        misfit = misfit.plus(1 + draft.columns.all().size());
      } else if (table != null && (known == null || known.contains(key))) {
        misfit = misfit.plus(1 + columnsOf(table).size());
      }
    }
    return misfit;
  }

  private List<Survivor> survivors() {
    List<Survivor> survivors = new ArrayList<>();
    tables.forEach(
        (key, draft) -> {
          Table after = sides.after(key);
          if (draft.origin != null && after != null) {
            survivors.add(new Survivor(draft.origin, after, draft.moved, draft.columns));
          }
        });
    return survivors;
  }
}
