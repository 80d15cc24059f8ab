package io.schemadrift.sql.resolve;

import io.schemadrift.consumers.spi.ColumnRef;
import io.schemadrift.model.names.Names;
import io.schemadrift.sql.syntax.Expr;
import io.schemadrift.sql.syntax.From;
import io.schemadrift.sql.text.Dialect;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * The columns of a function in {@code FROM}. A snapshot does not have them, so most are unknown.
 */
final class TableFunctions {
  private static final Set<String> OF_ONE_COLUMN =
      Set.of(
          "generate_series",
          "range",
          "unnest",
          "generate_subscripts",
          "regexp_split_to_table",
          "string_to_table");

  private TableFunctions() {}

  static Relation resolve(From.Generated call, Scope scope, Resolver resolver) {
    Dialect dialect = resolver.dialect;
    int line = call.as().line();
    Set<ColumnRef> sources = resolver.sources(call.arguments(), scope);
    List<String> names = new ArrayList<>(call.as().columns());
    String alias = call.as().name();
    boolean single = OF_ONE_COLUMN.contains(Names.fold(call.function()));
    if (names.isEmpty() && single) {
      names.add(
          alias == null || dialect.engine() == Dialect.Engine.DUCKDB ? call.function() : alias);
    }
    Expr.Name array = call.arguments().as(Expr.Name.class);
    Value element = array == null ? null : resolver.lookup.find(array, scope).element(dialect);
    if (element != null && !element.fields(dialect).isEmpty() && !call.numbered()) {
      // Engines give a struct as one column or as its fields, and some take both.
      List<Value> columns =
          dialect.has(Dialect.Rule.STRICT_QUALIFIERS)
              ? element.fields(dialect)
              : Relation.concat(
                  List.of(element),
                  dialect.engine() == Dialect.Engine.DUCKDB ? List.of() : element.fields(dialect));
      return resolver.joins.renamed(
          new Relation(columns, false, sources),
          dialect.has(Dialect.Rule.STRICT_QUALIFIERS) ? call.as().columns() : names,
          line);
    }
    // An array whose type is not known may give a column for each field.
    boolean known =
        single
            && !call.numbered()
            && !(call.as().columns().isEmpty() && Names.fold(call.function()).equals("unnest"));
    return new Relation(
        names.stream().map(name -> Value.computed(name, sources, line)).toList(), !known, sources);
  }
}
