package io.schemadrift.fleet.grouping;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.Diff;
import io.schemadrift.fleet.member.Member;
import io.schemadrift.model.ObjectAttribute;
import io.schemadrift.model.SchemaObject;
import io.schemadrift.model.TableName;
import io.schemadrift.model.names.Names;
import io.schemadrift.model.sql.Quotes;
import java.util.List;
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

  private static List<Object> place(Change change) {
    return List.of(
        change.type(),
        Names.fold(change.table().map(TableName::table).orElse("")),
        Names.fold(change.columnName().orElse("")),
        Names.fold(change.object().map(SchemaObject::name).orElse("")));
  }

  /**
   * What the changes say. It parts at once a thousand tenants that each have their own id in a
   * default or a view, at the risk of parting two that spell one thing differently.
   */
  static Set<String> texts(Diff diff, Member member) {
    List<String> schemas = member.content().schemas();
    return diff.changes().stream()
        .flatMap(Signs::texts)
        .map(text -> schemas.stream().reduce(text, Signs::unqualified))
        .map(text -> text.replaceAll("\\s", ""))
        .collect(Collectors.toSet());
  }

  private static Stream<String> texts(Change change) {
    Stream.Builder<String> texts = Stream.<String>builder().add(change.description());
    change.tableAfter().flatMap(table -> table.viewDefinition().value()).ifPresent(texts);
    change
        .objectAfter()
        .ifPresent(
            object -> {
              object.definition().value().ifPresent(texts);
              object.comment().value().ifPresent(texts);
              object.values(ObjectAttribute.CONDITION).forEach(texts);
              object.values(ObjectAttribute.WRITE_CONDITION).forEach(texts);
              object.values(ObjectAttribute.DEFAULTS).forEach(texts);
            });
    return texts.build();
  }

  private static String unqualified(String text, String schema) {
    return Stream.of(Quotes.name(schema), Quotes.within("`", schema), schema)
        .reduce(text, (rest, spelling) -> rest.replace(spelling + ".", ""));
  }
}
