package io.schemadrift.diff.sql;

import io.schemadrift.diff.match.Lists;
import io.schemadrift.diff.match.SchemaMapping;
import io.schemadrift.diff.match.TablePair;
import io.schemadrift.diff.options.Strictness;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.TableName;
import io.schemadrift.model.names.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What every name of the earlier snapshot is called in the later one. */
public final class Renames {
  /** An old and a new name, both folded to one case. */
  record NamePair(String before, String after) {
    static NamePair of(String before, String after) {
      return new NamePair(Names.fold(before), Names.fold(after));
    }
  }

  private final SchemaMapping schemas;
  private final Map<TableName, TablePair> byOldName = new HashMap<>();
  private final Map<String, List<NamePair>> byFoldedTable = new HashMap<>();

  public Renames(List<TablePair> pairs, SchemaMapping schemas) {
    this.schemas = schemas;
    for (TablePair pair : pairs) {
      TableName before = pair.before().name();
      TableName after = pair.after().name();
      byOldName.put(before, pair);
      if (!before.equals(after)) {
        add(before, before.table(), after.table());
        add(before, before.schema(), after.schema());
      }
      pair.columns()
          .ifPresent(
              tree ->
                  tree.forEachMatchAtAnyDepth(
                      match -> add(before, match.before().name(), match.after().name())));
    }
  }

  public static Renames none() {
    return new Renames(List.of(), SchemaMapping.none());
  }

  private void add(TableName owner, String before, String after) {
    if (!before.equals(after)) {
      byFoldedTable
          .computeIfAbsent(Names.fold(owner.table()), table -> new ArrayList<>())
          .add(NamePair.of(before, after));
    }
  }

  /** What a table of the earlier snapshot is called in the later one. */
  public TableName laterName(TableName table) {
    TablePair pair = byOldName.get(table);
    return pair != null ? pair.after().name() : schemas.toAfter(table);
  }

  public boolean isEmpty() {
    return byFoldedTable.isEmpty() && schemas.isIdentity();
  }

  /** The renames of the tables that have these names in any schema, and of their columns. */
  Set<NamePair> within(Iterable<String> tableNames) {
    Set<NamePair> pairs = new HashSet<>();
    for (String name : tableNames) {
      pairs.addAll(byFoldedTable.getOrDefault(Names.fold(name), List.of()));
    }
    return pairs;
  }

  /** The table that an earlier query names together with its schema. */
  Optional<TablePair> tableNamed(Term name) {
    return name.isName() && name.qualifiers().size() == 1 && !name.text().isEmpty()
        ? Optional.ofNullable(byOldName.get(TableName.of(name.qualifiers().get(0), name.text())))
        : Optional.empty();
  }

  boolean mapsSchema(String before, String after) {
    return schemas.toAfter(before).equals(after);
  }

  /** Whether two foreign keys point at the same columns of the same table. */
  public boolean sameTarget(Constraint before, Constraint after, Strictness strictness) {
    TableName was = before.referencedTable().orElseThrow();
    TableName is = after.referencedTable().orElseThrow();
    TablePair target = byOldName.get(was);
    TableName expected = target != null ? target.after().name() : schemas.toAfter(was);
    // Once its target is gone, SQLite can give a key's names only in the case they were typed in.
    Strictness names = target != null ? strictness : strictness.inAnyCase();
    boolean sameTable =
        sameName(expected, is, names)
            // Two tables that the caller compares may both point at one of them, or at a third.
            || (was.equals(is)
                && (target == null || target.link() == TablePair.Link.CALLERS_CHOICE));
    if (!sameTable || before.referencedColumns().isEmpty() || after.referencedColumns().isEmpty()) {
      return sameTable;
    }
    return Lists.pairwise(
        before.referencedColumns(),
        after.referencedColumns(),
        target != null ? target::sameColumn : names::sameName);
  }

  private static boolean sameName(TableName first, TableName second, Strictness strictness) {
    return strictness.sameName(first.table(), second.table())
        && strictness.sameName(first.schema(), second.schema());
  }
}
