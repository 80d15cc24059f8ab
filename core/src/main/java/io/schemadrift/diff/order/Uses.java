package io.schemadrift.diff.order;

import io.schemadrift.model.Column;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.Fact;
import io.schemadrift.model.Generation;
import io.schemadrift.model.Index;
import io.schemadrift.model.ObjectAttribute;
import io.schemadrift.model.SchemaObject;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.model.sql.SqlTokenizer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Finds what a definition uses, among the things that change on one side of a diff. */
final class Uses {
  private static final List<String> DEFAULT_SCHEMAS = List.of("public", "main", "");

  private final Map<Thing, Set<Thing>> byFoldedName = new HashMap<>();

  void know(Thing thing) {
    byFoldedName.computeIfAbsent(thing.folded(), key -> new LinkedHashSet<>()).add(thing);
  }

  List<Thing> of(Table table) {
    TableName name = table.name();
    List<Thing> used = new ArrayList<>();
    table.columns().forEach(column -> used.addAll(of(column, name)));
    table.constraints().forEach(constraint -> used.addAll(of(constraint, name)));
    table.indexes().forEach(index -> used.addAll(of(index, name)));
    used.addAll(ofQuery(table));
    used.addAll(ofOptions(table));
    return used;
  }

  List<Thing> ofQuery(Table view) {
    return view.viewDefinition().value().stream()
        .flatMap(sql -> inSql(sql, view.name().schema(), List.of()).stream())
        .toList();
  }

  List<Thing> ofOptions(Table table) {
    return inSql(table.facts().getOrDefault(Fact.PARENTS, ""), table.name());
  }

  List<Thing> of(Column column, TableName table) {
    return Stream.of(ofType(column, table), ofDefault(column, table), ofGeneration(column, table))
        .flatMap(List::stream)
        .toList();
  }

  List<Thing> ofType(Column column, TableName table) {
    return inSql(column.type().spelling(), table.schema(), List.of());
  }

  List<Thing> ofDefault(Column column, TableName table) {
    return inSql(column.defaultValue().value().orElse(""), table.schema(), List.of());
  }

  List<Thing> ofGeneration(Column column, TableName table) {
    return inSql(column.generation().value().flatMap(Generation::expression).orElse(""), table);
  }

  List<Thing> of(Constraint constraint, TableName table) {
    List<Thing> used = inSql(constraint.expression().orElse(""), table);
    constraint.options().forEach(clause -> used.addAll(inSql(clause, table)));
    constraint.columns().forEach(column -> used.add(Thing.column(table, column)));
    constraint
        .referencedTable()
        .ifPresent(
            target -> {
              used.addAll(List.of(Thing.table(target), Thing.keys(target), Thing.keys(table)));
              constraint.referencedColumns().forEach(key -> used.add(Thing.column(target, key)));
            });
    return used;
  }

  List<Thing> of(Index index, TableName table) {
    List<Thing> used = inSql(index.predicate().orElse(""), table);
    for (Index.Key key : index.keys()) {
      used.addAll(
          key.isExpression() ? inSql(key.text(), table) : List.of(Thing.column(table, key.text())));
    }
    index.includedColumns().forEach(column -> used.add(Thing.column(table, column)));
    return used;
  }

  /** A routine's body in another language than SQL is looked at only when it runs. */
  List<Thing> of(SchemaObject object) {
    List<String> texts = new ArrayList<>(object.signature().stream().toList());
    if (object.value(ObjectAttribute.LANGUAGE).isEmpty()) {
      object.definition().value().ifPresent(texts::add);
    }
    Stream.of(
            ObjectAttribute.DATA_TYPE,
            ObjectAttribute.DEFAULTS,
            ObjectAttribute.RESULT,
            ObjectAttribute.EVENTS,
            ObjectAttribute.CONDITION,
            ObjectAttribute.WRITE_CONDITION,
            ObjectAttribute.CHECKS,
            ObjectAttribute.TABLES)
        .forEach(attribute -> texts.addAll(object.values(attribute)));
    for (String field : object.values(ObjectAttribute.FIELDS)) {
      SqlTokenizer.tokenize(field).stream()
          .findFirst()
          .ifPresent(name -> texts.add(field.substring(name.end())));
    }
    List<TableName> owner = object.table().stream().toList();
    return texts.stream().flatMap(sql -> inSql(sql, object.schema(), owner).stream()).toList();
  }

  private List<Thing> inSql(String sql, TableName table) {
    return inSql(sql, table.schema(), List.of(table));
  }

  /** Any name counts as a column of any table that the text names or belongs to. */
  private List<Thing> inSql(String sql, String schema, List<TableName> owners) {
    List<Thing> used = new ArrayList<>();
    Set<TableName> tables = new LinkedHashSet<>(owners);
    Set<String> words = new LinkedHashSet<>();
    for (SqlNames.Name name : SqlNames.in(sql)) {
      words.addAll(name.parts());
      used.addAll(find(name.called() ? Thing.Kind.ROUTINE : Thing.Kind.OBJECT, name, schema));
      // With its schema, a table may also stand as a type or in a list of parents.
      if (name.ofTable() || name.parts().size() > 1) {
        for (Thing table : find(Thing.Kind.TABLE, name, schema)) {
          used.add(table);
          tables.add(table.tableName());
        }
      }
    }
    tables.forEach(table -> words.forEach(word -> used.addAll(find(Thing.column(table, word)))));
    return used;
  }

  private Collection<Thing> find(Thing.Kind kind, SqlNames.Name name, String ownSchema) {
    List<String> parts = name.parts();
    Stream<String> schemas =
        parts.size() > 1
            ? Stream.of(parts.get(parts.size() - 2))
            : Stream.concat(Stream.of(ownSchema), DEFAULT_SCHEMAS.stream());
    return schemas
        .map(schema -> find(new Thing(kind, List.of(schema, parts.get(parts.size() - 1)))))
        .filter(found -> !found.isEmpty())
        .findFirst()
        .orElse(List.of());
  }

  /** The thing with just that name, or else those that have it in another letter case. */
  private Collection<Thing> find(Thing thing) {
    Set<Thing> alike = byFoldedName.getOrDefault(thing.folded(), Set.of());
    return alike.contains(thing) ? List.of(thing) : alike;
  }
}
