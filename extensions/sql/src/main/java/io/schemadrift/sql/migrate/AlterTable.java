package io.schemadrift.sql.migrate;

import io.schemadrift.model.sql.SqlToken;
import io.schemadrift.sql.text.Dialect.Engine;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the actions of one {@code ALTER TABLE} or {@code ALTER VIEW} that touch a name. */
final class AlterTable {
  /**
   * After {@code ADD}, {@code DROP} or {@code RENAME}, these start something else than a column.
   */
  private static final Set<String> OTHER_PARTS =
      Set.of(
          "constraint",
          "index",
          "key",
          "primary",
          "foreign",
          "unique",
          "check",
          "fulltext",
          "spatial",
          "partition",
          "subpartition",
          "exclude",
          "period",
          "system",
          "default");

  private static final Set<String> RENAMED_PARTS =
      Set.of("constraint", "index", "key", "partition", "subpartition");
  private static final Set<String> PLACES = Set.of("after", "before");

  private final Steps steps;
  private final Words statement;
  private final List<SqlToken> nameTokens;
  private final Name table;
  private final boolean optional;

  // MySQL reads every action against the table as it was, so they take effect in this order.
  private final List<Runnable> drops = new ArrayList<>();
  private final Map<List<String>, String> newNames = new LinkedHashMap<>();
  private final List<Runnable> later = new ArrayList<>();
  private boolean renamesAreOptional;
  private Step.@Nullable Move move;

  private AlterTable(
      Steps steps, Words statement, List<SqlToken> nameTokens, Name table, boolean optional) {
    this.steps = steps;
    this.statement = statement;
    this.nameTokens = nameTokens;
    this.table = table;
    this.optional = optional;
  }

  /** Reads what follows {@code TABLE} or {@code VIEW}. */
  static void read(Words statement, boolean conditional, Steps steps) {
    boolean optional = statement.skipCondition() || conditional;
    statement.skip("only");
    List<SqlToken> start = statement.rest();
    List<String> path = statement.path();
    List<SqlToken> name = start.subList(0, start.size() - statement.rest().size());
    statement.skip("*");
    statement.skip("nowait");
    if (statement.skip("wait")) {
      statement.take();
    }
    if (path.isEmpty()
        || name.get(0).is("rename")
        || !statement.peek(0).isWord()
        || statement.peek(0).is("to")) {
      if (start.stream().anyMatch(token -> token.is("change")) || renamesTableOrColumn(start)) {
        throw statement.unreadable("its table's name is not a plain name");
      }
      return;
    }
    new AlterTable(steps, statement, name, steps.name(path), optional).readActions();
  }

  private static boolean renamesTableOrColumn(List<SqlToken> tokens) {
    return IntStream.range(0, tokens.size() - 1)
        .anyMatch(
            i -> tokens.get(i).is("rename") && !RENAMED_PARTS.contains(tokens.get(i + 1).lower()));
  }

  private void readActions() {
    // SQL Server lists several columns after one ADD or DROP COLUMN.
    boolean lists = statement.script().dialect().engine() == Engine.SQLSERVER;
    String verb = "";
    for (Words action : statement.items()) {
      if (!lists || verb.isEmpty()) {
        verb = action.peek(0).isWord() ? action.take().lower() : "";
        if (lists && verb.equals("drop") && !action.peek(0).is("column")) {
          return;
        }
      }
      switch (verb) {
        case "rename" -> rename(action);
        case "change" -> change(action);
        case "alter", "modify" -> alter(action);
        case "add", "drop" -> addOrDrop(action, verb.equals("add"));
        case "set" -> setSchema(action);
        default -> {
          if (action.looksLikeRename() && renamesTableOrColumn(action.rest())) {
            throw action.unreadable("RENAME does not start an action");
          }
        }
      }
    }
    drops.forEach(Runnable::run);
    if (!newNames.isEmpty()) {
      steps.add(new Step.RenameColumns(table, newNames), optional || renamesAreOptional);
    }
    later.forEach(Runnable::run);
    if (move != null) {
      steps.add(move, optional);
    }
  }

  private void rename(Words action) {
    if (action.isAt(0, RENAMED_PARTS) && !action.peek(1).is("to")) {
      return;
    }
    boolean mySql = action.script().dialect().engine() == Engine.MYSQL;
    boolean ofColumn = action.skip("column");
    if (!ofColumn
        && (action.skip("to")
            || action.skip("as")
            || (mySql && action.rest().stream().noneMatch(token -> token.is("to"))))) {
      List<String> to = Renaming.of(action, nameTokens, action.rest()).to();
      move = steps.move(table, to);
    } else {
      renamesAreOptional |= action.skipCondition();
      note(Renaming.around(action));
    }
  }

  private void change(Words action) {
    if (action.skip("owner", "to")) {
      return;
    }
    action.skip("column");
    renamesAreOptional |= action.skipCondition();
    List<SqlToken> rest = action.rest();
    if (rest.size() < 3) {
      throw action.unreadable("CHANGE needs an old name, a new name and a type");
    }
    Renaming renaming = Renaming.of(action, rest.subList(0, 1), rest.subList(1, 2));
    note(renaming);
    notePlace(action, renaming.to());
  }

  private void alter(Words action) {
    action.skip("column");
    boolean ifExists = action.skipCondition();
    List<SqlToken> start = action.rest();
    List<String> column = action.path();
    List<SqlToken> name = start.subList(0, start.size() - action.rest().size());
    if (action.skip("rename")) {
      if (!action.skip("to")) {
        throw action.unreadable("TO is missing");
      }
      renamesAreOptional |= ifExists;
      note(Renaming.of(action, name, action.rest()));
    } else if (action.looksLikeRename()) {
      throw action.unreadable("its column's name is not a plain name");
    } else {
      notePlace(action, column);
    }
  }

  private void note(Renaming renaming) {
    if (!renaming.from().equals(renaming.to())) {
      newNames.put(renaming.from(), renaming.newName());
    }
  }

  private void addOrDrop(Words action, boolean adds) {
    if (action.looksLikeRename()) {
      throw action.unreadable("RENAME does not start an action");
    }
    if (!action.skip("column") && !action.skip("columns") && action.isAt(0, OTHER_PARTS)) {
      return;
    }
    boolean conditional = action.skipCondition() || optional;
    for (Words item : action.skip("(") ? action.items() : List.of(action)) {
      List<String> column = item.path();
      if (column.isEmpty()) {
        continue;
      }
      if (adds) {
        later.add(() -> steps.add(new Step.AddColumn(table, column), conditional));
        notePlace(action, column);
      } else {
        drops.add(() -> steps.add(new Step.DropColumn(table, column), conditional));
      }
    }
  }

  private void notePlace(Words action, List<String> column) {
    int left = action.rest().size();
    if (!column.isEmpty()
        && ((left > 0 && action.peek(left - 1).is("first"))
            || (left > 1 && action.isAt(left - 2, PLACES)))) {
      later.add(() -> steps.add(new Step.PlaceColumn(table, column), true));
    }
  }

  private void setSchema(Words action) {
    if (action.skip("schema")) {
      String schema = Renaming.of(action, nameTokens, action.rest()).newName();
      move = new Step.Move(table, new Name(schema, table.table(), true));
    }
  }
}
