package io.schemadrift.diff.sql;

import io.schemadrift.model.names.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The columns that a table, a subquery or a join offers, in their order. */
final class Columns {
  private List<Referent> list = new ArrayList<>();
  private Map<String, List<Referent>> byFoldedName = new HashMap<>();
  private boolean complete = true;

  /** Whether others hold the same list, so that it must be copied before a change. */
  private boolean shared;

  static Columns of(List<Referent> referents) {
    Columns columns = new Columns();
    referents.forEach(columns::add);
    return columns;
  }

  static Columns unknown() {
    Columns columns = new Columns();
    columns.complete = false;
    return columns;
  }

  List<Referent> list() {
    return list;
  }

  /** Whether there are no others. */
  boolean isComplete() {
    return complete;
  }

  void add(Referent column) {
    unshare();
    list.add(column);
    byFoldedName.computeIfAbsent(Names.fold(column.name()), name -> new ArrayList<>()).add(column);
  }

  void addAll(Columns others) {
    if (list.isEmpty()) {
      list = others.list;
      byFoldedName = others.byFoldedName;
      shared = true;
      others.shared = true;
    } else {
      others.list.forEach(this::add);
    }
    complete &= others.complete;
  }

  private void unshare() {
    if (shared) {
      List<Referent> columns = list;
      list = new ArrayList<>();
      byFoldedName = new HashMap<>();
      shared = false;
      columns.forEach(this::add);
    }
  }

  /** Takes out the columns from a place on. */
  List<Referent> removeFrom(int place) {
    unshare();
    List<Referent> removed = List.copyOf(list.subList(place, list.size()));
    for (int i = list.size() - 1; i >= place; i--) {
      List<Referent> alike =
          byFoldedName.getOrDefault(Names.fold(list.remove(i).name()), List.of());
      alike.remove(alike.size() - 1);
    }
    return removed;
  }

  /** The column of exactly this name, or else in another letter case if the engine allows that. */
  Optional<Referent> find(String name, Dialect dialect) {
    List<Referent> alike = byFoldedName.getOrDefault(Names.fold(name), List.of());
    return alike.stream()
        .filter(column -> column.name().equals(name))
        .reduce(Referent::or)
        .or(
            () ->
                dialect.printsExactNames()
                    ? Optional.empty()
                    : alike.stream().reduce(Referent::or));
  }

  /** The same columns under the names of a list, such as that in {@code orders o(id, total)}. */
  Columns calledBy(List<Term> list) {
    List<Term> names = list.stream().filter(Term::isName).toList();
    Columns renamed = complete ? new Columns() : unknown();
    for (int i = 0; complete && i < this.list.size(); i++) {
      Referent column = this.list.get(i);
      renamed.add(i < names.size() ? column.as(names.get(i).text(), column.key()) : column);
    }
    return renamed;
  }

  /** The same columns as those of one source, with its key before each of theirs. */
  Columns within(String source) {
    Columns prefixed = complete ? new Columns() : unknown();
    list.forEach(column -> prefixed.add(column.as(column.name(), source + column.key())));
    return prefixed;
  }
}
