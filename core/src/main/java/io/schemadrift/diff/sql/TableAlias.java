package io.schemadrift.diff.sql;

import io.schemadrift.diff.match.TablePair;
import io.schemadrift.model.Column;
import io.schemadrift.model.Table;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * What a query calls a table and its columns, as in {@code app.orders o(id, total)}. PostgreSQL
 * writes such a list itself, to keep a join working after a column was renamed or added.
 *
 * @param name the alias, or the table's name
 * @param columns the listed names, if there are any
 * @param end the place of the first term after it
 */
record TableAlias(Term name, List<String> columns, int end) {
  private static final Pattern NUMBER = Pattern.compile("_\\d+$");

  /** Reads what follows the table's name at {@code place}. */
  static TableAlias read(List<Term> terms, int place) {
    if (place + 1 >= terms.size() || !Precedence.isOwnName(terms.get(place + 1))) {
      return new TableAlias(terms.get(place), List.of(), place + 1);
    }
    Term alias = terms.get(place + 1);
    if (place + 2 >= terms.size() || !terms.get(place + 2).isParentheses()) {
      return new TableAlias(alias, List.of(), place + 2);
    }
    List<Term> listed = terms.get(place + 2).children();
    return new TableAlias(
        alias, listed.stream().filter(Term::isName).map(Term::text).toList(), place + 3);
  }

  /** Whether the term is a join in brackets, which can have an alias as a table does. */
  static boolean isJoin(Term term) {
    return term.isParentheses()
        && term.children().stream().anyMatch(child -> child.isWord("join"))
        && term.children().stream().noneMatch(child -> child.isWord("select"));
  }

  /** Whether one list has all the names of the other in their order, as when columns come or go. */
  boolean differsOnlyInLength(TableAlias later) {
    return columns.stream().filter(later.columns::contains).toList().equals(later.columns)
        || later.columns.stream().filter(columns::contains).toList().equals(columns);
  }

  /** Without the number that an engine appends to make an alias unique. */
  static String unnumbered(String alias) {
    return NUMBER.matcher(alias).replaceFirst("");
  }

  static boolean isOnlyANumber(String alias) {
    return NUMBER.matcher(alias).matches();
  }

  /** Whether each column that both tables have is called as before, or by its own name twice. */
  boolean namesColumnsLike(TableAlias later, TablePair table) {
    Map<String, String> was = byColumn(table.before());
    Map<String, String> is = later.byColumn(table.after());
    return was.entrySet().stream()
        .allMatch(
            column -> {
              String name = table.newNameOf(column.getKey());
              String alias = is.getOrDefault(name, column.getValue());
              return alias.equals(column.getValue())
                  || (alias.equals(name) && column.getValue().equals(column.getKey()));
            });
  }

  private Map<String, String> byColumn(Table table) {
    Map<String, String> aliases = new HashMap<>();
    for (Column column : table.columns()) {
      int place = aliases.size();
      aliases.put(column.name(), place < columns.size() ? columns.get(place) : column.name());
    }
    return aliases;
  }
}
