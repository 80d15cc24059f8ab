package io.schemadrift.sql.resolve;

import io.schemadrift.sql.syntax.Expr;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a name can mean at one place in a statement.
 *
 * @param outer where to look next
 * @param aliases the entries of the select list that count here, after the columns
 * @param aliasesFirst whether an alias settles an ambiguous name
 * @param ctes those that this level declares
 */
record Scope(
    @Nullable Scope outer,
    Relation from,
    List<Value> aliases,
    boolean aliasesFirst,
    Map<String, Relation> ctes) {
  static final Scope TOP = new Scope(null, Relation.EMPTY, List.of(), false, Map.of());

  Scope inner(Relation tables) {
    return new Scope(this, tables, List.of(), false, Map.of());
  }

  Scope withAliases(List<Value> visible) {
    return new Scope(outer, from, visible, false, ctes);
  }

  Scope withAliasesFirst(boolean first) {
    return new Scope(outer, from, aliases, first, ctes);
  }

  /** An inner level, whose map of CTEs is still to be filled. */
  Scope declaring() {
    return new Scope(this, Relation.EMPTY, List.of(), false, new HashMap<>());
  }

  /** Whether a name may mean something at this very level. */
  boolean mayHaveItself(Expr.Name name) {
    String first = name.steps().get(0);
    return name.steps().size() > 1
        || from.open()
        || !from.named(first).isEmpty()
        || !Relation.named(first, aliases).isEmpty();
  }

  Relation cte(String name) {
    Relation found = ctes.get(name);
    return found != null ? found : outer == null ? Relation.UNKNOWN : outer.cte(name);
  }
}
