package io.schemadrift.diff.rules;

import io.schemadrift.diff.Change;
import io.schemadrift.model.Index;
import io.schemadrift.model.names.Names;
import io.schemadrift.model.sql.SqlToken;
import io.schemadrift.model.sql.SqlTokenizer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The names in the constraint or index that a change carries.
 *
 * @param columns those that it lists, as the engine stores them
 * @param inSql the words of its SQL that may be columns or fields, in folded case
 */
public record KeyNames(List<String> columns, List<String> inSql) {
  public static KeyNames of(Change change) {
    List<String> columns = new ArrayList<>();
    List<String> sql = new ArrayList<>();
    change
        .constraint()
        .ifPresent(
            constraint -> {
              columns.addAll(constraint.columns());
              constraint.expression().ifPresent(sql::add);
            });
    change
        .index()
        .ifPresent(
            index -> {
              for (Index.Key key : index.keys()) {
                (key.isExpression() ? sql : columns).add(key.text());
              }
              columns.addAll(index.includedColumns());
              index.predicate().ifPresent(sql::add);
            });
    return new KeyNames(columns, sql.stream().flatMap(KeyNames::namesIn).toList());
  }

  private static Stream<String> namesIn(String sql) {
    List<SqlToken> tokens = SqlTokenizer.tokenize(sql);
    Stream.Builder<String> names = Stream.builder();
    for (int i = 0; i < tokens.size(); i++) {
      boolean function = i + 1 < tokens.size() && tokens.get(i + 1).is("(");
      boolean type = i > 0 && tokens.get(i - 1).is(":");
      if (tokens.get(i).isName() && !function && !type) {
        names.add(Names.fold(tokens.get(i).text()));
      }
    }
    return names.build();
  }

  public Stream<String> all() {
    return Stream.concat(columns.stream(), inSql.stream());
  }

  /** Whether it names this column, or each step of the path to this field. */
  public boolean include(List<String> path) {
    return (path.size() == 1 && columns.contains(path.get(0)))
        || path.stream().map(Names::fold).allMatch(inSql::contains);
  }
}
