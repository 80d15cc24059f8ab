package io.schemadrift.sql.resolve;

import io.schemadrift.consumers.spi.Binding;
import io.schemadrift.consumers.spi.ColumnRef;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Generation;
import io.schemadrift.model.Table;
import io.schemadrift.sql.syntax.Expr;
import io.schemadrift.sql.syntax.Item;
import io.schemadrift.sql.syntax.Query;
import io.schemadrift.sql.syntax.Query.Assignment;
import io.schemadrift.sql.text.Dialect;
import io.schemadrift.sql.text.Dialect.Rule;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Resolves an insert, an update, a delete or a merge. */
final class WriteResolver {
  private final Resolver resolver;
  private final Dialect dialect;
  private final Binding binding;
  private final Query.Write write;
  private final Scope outer;
  private final Relation target;
  private final Relation joined;
  private final Relation others;

  WriteResolver(Resolver resolver, Query.Write write, Scope outer) {
    this.resolver = resolver;
    this.write = write;
    this.outer = outer;
    dialect = resolver.dialect;
    binding = resolver.binding;
    target = resolver.joins.stored(write.target());
    joined =
        write.joined().equals(write.target())
            ? target
            : resolver.joins.resolve(List.of(write.joined()), outer);
    others = resolver.joins.resolve(write.others(), outer);
  }

  /** The columns that it returns. */
  Relation resolve() {
    int line = write.target().as().line();
    resolver.joins.table(write.target()).ifPresent(table -> binding.writes(table.name(), line));
    Relation both = joined.beside(others);
    resolver.use(new Relation(List.of(), false, both.rows()), line);
    for (Query.Action action : write.actions()) {
      Scope scope =
          outer.inner(
              switch (action.sees()) {
                case TARGET -> withRows(target, Stream.ofNullable(write.newRow()));
                case OTHERS -> others;
                case BOTH -> both;
              });
      resolver.use(
          new Relation(List.of(), false, resolver.sources(action.condition(), scope)), line);
      action.assignments().forEach(assignment -> assign(assignment, scope));
    }
    Relation visible = dialect.has(Rule.RETURNS_ONLY_TARGET) ? target : both;
    Scope scope =
        outer.inner(
            withRows(
                visible,
                Stream.of("inserted", "deleted", "old", "new")
                    .map(name -> dialect.key(name, false))));
    return new SelectResolver(resolver, Query.Select.of(write.returning(), List.of()), scope)
        .resolve(List.of());
  }

  /** Adds more names for the target's row, which only a qualifier reaches. */
  private Relation withRows(Relation visible, Stream<String> names) {
    List<Relation.Range> rows =
        names.map(name -> new Relation.Range(List.of(name), true, target)).toList();
    return visible.withRanges(Relation.concat(visible.ranges(), rows));
  }

  private void assign(Assignment assignment, Scope scope) {
    int line = assignment.line();
    Query query = assignment.values();
    Relation values = query == null ? Relation.EMPTY : resolver.queries.resolve(query, scope);
    resolver.use(values, line);
    List<Value> columns = columns(assignment, values);
    boolean byPlace = assignment.columns().isEmpty() && assignment.kind() == Assignment.Kind.INSERT;
    if (query != null && !(byPlace && target.open())) {
      resolver.requireWidth(
          values,
          columns.size(),
          assignment.kind() == Assignment.Kind.UPDATE ? "an assignment" : "its insert",
          line);
    }
    if (byPlace && dialect.has(Rule.SHORT_INSERTS)) {
      checkShift(values.columns(), columns, line);
    }
    Set<ColumnRef> written = new LinkedHashSet<>();
    for (int i = 0; i < columns.size(); i++) {
      List<Expr> given = spelledOut(query, i);
      if (given.isEmpty() || !given.stream().allMatch(WriteResolver::isDefault)) {
        written.addAll(columns.get(i).sources());
      }
      for (Expr value : given) {
        Expr.Text text = value.as(Expr.Text.class);
        if (text != null) {
          resolver.expect(columns.get(i), text);
        }
      }
    }
    for (ColumnRef column : written) {
      binding.uses(column, Binding.Use.WRITTEN, line);
      if (byPlace) {
        binding.uses(column, Binding.Use.BY_PLACE, line);
      }
      if (assignment.overriding()) {
        binding.uses(column, Binding.Use.OVERRIDDEN, line);
      }
    }
    if (assignment.kind() != Assignment.Kind.UPDATE) {
      List<String> names = written.stream().map(column -> column.path().get(0)).toList();
      resolver
          .joins
          .table(write.target())
          .ifPresent(table -> binding.inserts(table.name(), names, line));
    }
  }

  /** What the query itself gives at this place, in each of its rows. */
  private static List<Expr> spelledOut(@Nullable Query query, int place) {
    List<List<Expr>> rows = query instanceof Query.Rows values ? values.rows() : List.of();
    if (query instanceof Query.Select select
        && select.items().stream().allMatch(item -> item.expr().as(Expr.Star.class) == null)) {
      rows = List.of(select.items().stream().map(Item::expr).toList());
    }
    return rows.stream().filter(row -> place < row.size()).map(row -> row.get(place)).toList();
  }

  private static boolean isDefault(Expr value) {
    Expr.Name word = value.as(Expr.Name.class);
    return word != null
        && word.kind() == Expr.Name.Kind.OR_BUILT_IN
        && word.last().equalsIgnoreCase("default");
  }

  /** Where too few values are no fault, those after a lost column land in the wrong ones. */
  private void checkShift(List<Value> values, List<Value> columns, int line) {
    for (int i = 0; i < Math.min(values.size(), columns.size()); i++) {
      String from = family(values.get(i).type());
      String to = family(columns.get(i).type());
      if (!from.isEmpty() && !to.isEmpty() && !from.equals(to) && !to.equals("text")) {
        binding.mayFail("its insert puts a " + from + " into " + columns.get(i).name(), null, line);
      }
    }
  }

  /** Types of one family are assigned to each other without a cast. Empty if that is not known. */
  private static String family(@Nullable DataType type) {
    return switch (type == null ? DataType.Kind.OTHER : type.kind()) {
      case INTEGER, DECIMAL, FLOAT -> "number";
      case DATE, TIMESTAMP -> "date";
      case TEXT -> "text";
      case BOOLEAN -> "boolean";
      default -> "";
    };
  }

  private List<Value> columns(Assignment assignment, Relation values) {
    if (assignment.kind() == Assignment.Kind.INSERT_BY_NAME) {
      return values.columns().stream()
          .map(value -> column(new Expr.Name(List.of(value.key()), assignment.line())))
          .toList();
    } else if (!assignment.columns().isEmpty() || assignment.values() == null) {
      return assignment.columns().stream().map(this::column).toList();
    }
    List<Value> all = target.columns();
    if (dialect.has(Rule.INSERTS_SKIP_GENERATED)) {
      Table table = resolver.joins.table(write.target()).orElse(null);
      all =
          all.stream()
              .filter(
                  value ->
                      table == null
                          || table
                              .column(value.name())
                              .generation()
                              .value()
                              .filter(Generation::isComputed)
                              .isEmpty())
              .toList();
    }
    boolean shorter =
        dialect.has(Rule.SHORT_INSERTS) && !values.open() && values.columns().size() < all.size();
    return shorter ? all.subList(0, values.columns().size()) : all;
  }

  private Value column(Expr.Name name) {
    // On the left of an assignment, a dot leads to a field where it cannot follow a table.
    int fieldsFrom = dialect.has(Rule.STRICT_QUALIFIERS) ? 1 : name.steps().size();
    Relation visible = dialect.engine() == Dialect.Engine.MYSQL ? joined : target;
    return resolver.lookup.find(
        new Expr.Name(name.steps(), fieldsFrom, Expr.Name.Kind.COLUMN, name.line()),
        Scope.TOP.inner(visible));
  }
}
