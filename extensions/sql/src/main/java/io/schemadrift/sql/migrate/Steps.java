package io.schemadrift.sql.migrate;

import io.schemadrift.sql.text.Dialect.Engine;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Gathers the steps of all scripts in their order, and knows where the reading stands. */
final class Steps {
  private final Sides sides;
  private final List<Step.Scripted> all = new ArrayList<>();

  private int script;
  private List<String> searchPath = List.of();

  Steps(Sides sides) {
    this.sides = sides;
  }

  List<Step.Scripted> all() {
    return all;
  }

  void startScript() {
    script++;
    searchPath = List.of();
  }

  boolean isSchema(String key) {
    return sides.hasSchema(key);
  }

  /** Follows {@code USE} or a search path. */
  void switchTo(List<String> schemas) {
    searchPath = schemas.stream().filter(this::isSchema).toList();
  }

  Name name(List<String> path) {
    String table = path.get(path.size() - 1);
    if (path.size() > 1) {
      return new Name(path.get(path.size() - 2), table, true);
    }
    String schema =
        searchPath.stream()
            .filter(
                key ->
                    searchPath.size() == 1
                        || sides.before(table).containsKey(key)
                        || sides.after(table).containsKey(key))
            .findFirst()
            .orElse("");
    return new Name(schema, table, false);
  }

  /** A new name without a schema stays in the table's, but in MySQL it is in the current one. */
  Step.Move move(Name table, List<String> to) {
    boolean stays = to.size() == 1 && sides.dialect().engine() != Engine.MYSQL;
    return new Step.Move(
        table, stays ? new Name(table.schema(), to.get(0), table.qualified()) : name(to));
  }

  void add(Step step, boolean optional) {
    all.add(new Step.Scripted(step, optional, script));
  }

  /** A schema's rename moves each table that may be in it. */
  void renameSchema(String from, String to) {
    Set<String> tables = new TreeSet<>(sides.tableKeys());
    all.forEach(scripted -> scripted.step().tables().forEach(name -> tables.add(name.table())));
    for (String table : tables) {
      add(new Step.Move(new Name(from, table, true), new Name(to, table, true)), true);
    }
  }
}
