package io.schemadrift.fleet.grouping;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.Diff;
import io.schemadrift.fleet.member.Member;
import io.schemadrift.model.Column;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.Index;
import io.schemadrift.model.SchemaObject;
import io.schemadrift.model.TableName;
import io.schemadrift.model.names.Names;
import io.schemadrift.model.sql.Quotes;
import io.schemadrift.model.sql.SqlToken;
import io.schemadrift.model.sql.SqlTokenizer;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the diffs of two members from a third have in common, if the two are alike. */
final class Signs {
  private Signs() {}

  /** Where the changes are. Their schemas are left out, since each member may have its own. */
  static Set<List<Object>> places(Diff diff) {
    return diff.changes().stream().map(Signs::place).collect(Collectors.toSet());
  }

  static List<Object> place(Change change) {
    return List.of(
        change.type(),
        Names.fold(change.table().map(TableName::table).orElse("")),
        Names.fold(change.columnName().orElse("")),
        Names.fold(change.object().map(SchemaObject::name).orElse("")));
  }

  /**
   * The numbers and strings in what changed, and the words of changed bodies. They tell tenants
   * apart that each have their own id in a default, a view or a routine.
   */
  static Set<String> values(Diff diff, Member member) {
    List<String> schemas = member.content().schemas().stream().map(Names::fold).toList();
    return diff.changes().stream()
        .flatMap(Signs::values)
        .map(Names::fold)
        .map(value -> schemas.stream().reduce(value, Signs::without))
        .collect(Collectors.toSet());
  }

  private static Stream<String> values(Change change) {
    Stream<String> literals =
        Stream.of(
                change.columnAfter().map(Column::toString),
                change
                    .columnAfter()
                    .flatMap(column -> column.comment().value())
                    .map(Quotes::string),
                change.constraint().flatMap(Constraint::expression),
                change.index().flatMap(Index::predicate),
                change.tableAfter().flatMap(table -> table.comment().value()).map(Quotes::string),
                change.tableAfter().flatMap(table -> table.viewDefinition().value()))
            .flatMap(Optional::stream)
            .flatMap(sql -> SqlTokenizer.tokenize(sql).stream())
            .filter(token -> !token.isName() && !token.isSymbol())
            .map(SqlToken::text);
    Stream<String> words =
        change.objectAfter().stream()
            .flatMap(
                object ->
                    Stream.concat(
                        object.definition().value().stream(),
                        object.attributes().values().stream().flatMap(List::stream)))
            .flatMap(sql -> SqlTokenizer.tokenize(sql).stream())
            .filter(token -> !token.isSymbol())
            .map(SqlToken::text);
    return Stream.concat(literals, words);
  }

  private static String without(String value, String schema) {
    return value.replace(Quotes.name(schema), "").replace(schema, "");
  }
}
