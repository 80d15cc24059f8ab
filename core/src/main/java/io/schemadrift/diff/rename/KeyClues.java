package io.schemadrift.diff.rename;

import io.schemadrift.diff.match.Match;
import io.schemadrift.diff.match.Pairing;
import io.schemadrift.diff.match.TablePair;
import io.schemadrift.diff.sql.SqlEquivalence;
import io.schemadrift.model.Column;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.Index;
import io.schemadrift.model.Table;
import io.schemadrift.model.names.Names;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Whether the keys and indexes of a removed column reappear on an added one. */
final class KeyClues {
  private static final String UNMATCHED = "?";

  private final Map<String, Set<String>> rolesBefore;
  private final Map<String, Set<String>> rolesAfter;

  /** Tells nothing about nested fields, or unless both sides know their keys and indexes. */
  KeyClues(TablePair tables, Pairing<Column> pairing, boolean topLevel) {
    Map<String, String> labelsBefore = new HashMap<>();
    Map<String, String> labelsAfter = new HashMap<>();
    for (Match<Column> match : pairing.matches()) {
      labelsBefore.put(match.before().name(), String.valueOf(match.afterIndex()));
      labelsAfter.put(match.after().name(), String.valueOf(match.afterIndex()));
    }
    rolesBefore = topLevel ? roles(tables.before(), tables.after(), labelsBefore) : Map.of();
    rolesAfter = topLevel ? roles(tables.after(), tables.before(), labelsAfter) : Map.of();
  }

  /** Each column's parts in keys, worded so that a rename leaves them equal. */
  private static Map<String, Set<String>> roles(
      Table table, Table other, Map<String, String> labels) {
    Map<String, Set<String>> roles = new HashMap<>();
    for (Constraint constraint : table.constraints()) {
      if (other.knowsConstraints(constraint.kind())) {
        List<String> columns =
            constraint
                .expression()
                .map(sql -> SqlEquivalence.columnsIn(sql, table))
                .orElse(constraint.columns());
        String target =
            constraint.referencedTable().map(name -> Names.fold(name.table())).orElse("");
        addRoles(roles, constraint.kind() + target, columns, labels);
      }
    }
    for (Index index : other.knowsIndexes() ? table.indexes() : List.<Index>of()) {
      List<String> columns = index.keys().stream().map(Index.Key::text).toList();
      addRoles(
          roles, index.isUnique() ? Constraint.Kind.UNIQUE.toString() : "index", columns, labels);
    }
    return roles;
  }

  private static void addRoles(
      Map<String, Set<String>> roles,
      String kind,
      List<String> columns,
      Map<String, String> labels) {
    List<String> shape =
        columns.stream().map(column -> labels.getOrDefault(column, UNMATCHED)).toList();
    for (int i = 0; i < columns.size(); i++) {
      roles.computeIfAbsent(columns.get(i), column -> new HashSet<>()).add(kind + shape + i);
    }
  }

  void addTo(Clues clues, Column before, Column after) {
    Set<String> was = rolesBefore.getOrDefault(before.name(), Set.of());
    Set<String> is = rolesAfter.getOrDefault(after.name(), Set.of());
    boolean followed = !Collections.disjoint(was, is);
    // A foreign key to another table is usually indexed just as the old one was.
    boolean repointed = isRepointed(before, after);
    clues.set(Clue.KEY_FOLLOWED, followed && !repointed);
    clues.set(Clue.KEY_LOST, !was.isEmpty() && !followed && !repointed);
  }

  /** Whether both columns have foreign keys, and none of them alike. */
  boolean isRepointed(Column before, Column after) {
    List<String> was = references(rolesBefore.getOrDefault(before.name(), Set.of()));
    List<String> is = references(rolesAfter.getOrDefault(after.name(), Set.of()));
    return !was.isEmpty() && !is.isEmpty() && Collections.disjoint(was, is);
  }

  private static List<String> references(Set<String> roles) {
    return roles.stream()
        .filter(role -> role.startsWith(Constraint.Kind.FOREIGN_KEY.toString()))
        .toList();
  }
}
