package io.schemadrift.diff.sql;

import io.schemadrift.model.sql.Quotes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The names that one {@code SELECT} can use: its own sources, then those of the queries around. */
final class NameScope {
  /**
   * A table, subquery or function in {@code FROM}.
   *
   * @param key its place in the query, which stays when its alias changes
   * @param schema a table's schema, or else empty
   */
  record Source(String key, String schema, boolean aliased, Columns columns) {}

  private final Side side;
  private final @Nullable NameScope outer;
  private final int depth;
  private final Map<String, List<Source>> sources = new HashMap<>();
  private final Map<String, Columns> commonTables = new HashMap<>();
  private final Columns columns = new Columns();
  private final Columns outputs = new Columns();
  private final NameScope outermost;
  private Predicate<String> innerNameCounts = name -> true;
  private boolean dependsOnNames;
  private int places;
  private boolean outputsMayWin;

  private NameScope(Side side, @Nullable NameScope outer) {
    this.side = side;
    this.outer = outer;
    outermost = outer == null ? this : outer.outermost;
    depth = outer == null ? 0 : outer.depth + 1;
  }

  static NameScope outermost(Side side) {
    return new NameScope(side, null);
  }

  /** A scope in which only some aliases of subqueries and common tables count. */
  static NameScope outermost(Side side, Predicate<String> innerNameCounts) {
    NameScope scope = outermost(side);
    scope.innerNameCounts = innerNameCounts;
    return scope;
  }

  boolean innerNameCounts(String name) {
    return outermost.innerNameCounts.test(name);
  }

  /** Notes that the query uses a source's names in a way that no resolved name shows. */
  void dependOnNames() {
    outermost.dependsOnNames = true;
  }

  boolean dependsOnNames() {
    return outermost.dependsOnNames;
  }

  NameScope inner() {
    return new NameScope(side, this);
  }

  /** The columns of all its own sources. */
  Columns columns() {
    return columns;
  }

  /** A key for one more source or output. */
  String nextKey() {
    return "#" + depth + ":" + places++;
  }

  void add(String name, Source source) {
    sources.computeIfAbsent(name, key -> new ArrayList<>()).add(source);
    columns.addAll(source.columns());
    if (!source.columns().isComplete() && source.schema().isEmpty()) {
      dependOnNames();
    }
  }

  /** Adds an alias of the select list. */
  void addOutput(Referent output) {
    outputs.add(output);
  }

  /** From {@code GROUP BY} on, engines differ in whether an alias hides a column. */
  void letOutputsWin() {
    outputsMayWin = true;
  }

  void addCommonTable(String name, Columns itsColumns) {
    commonTables.put(name, itsColumns);
  }

  Optional<Columns> commonTable(String name) {
    return Optional.ofNullable(commonTables.get(name))
        .or(() -> outer == null ? Optional.empty() : outer.commonTable(name));
  }

  /** What a name without a qualifier stands for, if that can be told. */
  Optional<Referent> column(String name) {
    Optional<Referent> column = columns.find(name, side.dialect());
    Optional<Referent> output = outputs.find(name, side.dialect());
    if (column.isPresent()) {
      return outputsMayWin ? output.map(column.get()::or).or(() -> column) : column;
    } else if (!columns.isComplete()) {
      return output.map(Referent.of(name, Quotes.name(name))::or);
    }
    return output.or(() -> outer == null ? Optional.empty() : outer.column(name));
  }

  /** The source that a qualifier such as {@code o} or {@code archive.orders} names. */
  Optional<Source> source(List<String> qualifier) {
    String schema = side.schemaNamed(qualifier.subList(0, qualifier.size() - 1));
    List<Source> named = sources.getOrDefault(qualifier.get(qualifier.size() - 1), List.of());
    String likeliest = schema.isEmpty() ? side.ownSchema() : schema;
    Predicate<Source> mayDo =
        source ->
            schema.isEmpty() && (source.aliased() || !side.dialect().qualifiesForeignColumns());
    return named.stream()
        .filter(source -> source.schema().equals(likeliest))
        .findFirst()
        .or(() -> named.stream().filter(mayDo).findFirst())
        .or(() -> outer == null ? Optional.empty() : outer.source(qualifier));
  }

  /** Whether every column in reach is of one source, so that a qualifier says nothing. */
  boolean hasOneSource() {
    return sourcesInReach() == 1;
  }

  private int sourcesInReach() {
    int own = sources.size() == 1 ? sources.values().iterator().next().size() : sources.size();
    return own + (outer == null ? 0 : outer.sourcesInReach());
  }
}
