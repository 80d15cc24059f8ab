package io.schemadrift.model.uses;

import io.schemadrift.model.Column;
import io.schemadrift.model.Generation;
import io.schemadrift.model.Index;
import io.schemadrift.model.ObjectAttribute;
import io.schemadrift.model.ObjectKind;
import io.schemadrift.model.SchemaObject;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.model.names.Names;
import io.schemadrift.model.sql.SqlToken;
import io.schemadrift.model.sql.SqlTokenizer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Finds the routines, sequences and types that each table uses, by the names in its SQL text and in
 * that of its triggers and policies, and on through what those name. No catalog records what a body
 * calls.
 */
public final class ObjectUses {
  private static final Set<ObjectKind> USABLE =
      Set.of(ObjectKind.SEQUENCE, ObjectKind.FUNCTION, ObjectKind.PROCEDURE, ObjectKind.TYPE);
  private static final Set<String> DEFAULT_SCHEMAS = Set.of("public", "main");

  private record Text(String schema, String sql) {}

  private final Map<String, List<SchemaObject>> byName = new HashMap<>();
  private final Map<Text, List<SchemaObject>> named = new HashMap<>();
  private final Map<TableName, Set<TableName>> usersByTarget = new HashMap<>();

  private ObjectUses(List<SchemaObject> objects, List<Table> tables) {
    Map<TableName, List<SchemaObject>> owned = new HashMap<>();
    for (SchemaObject object : objects) {
      object
          .table()
          .ifPresent(table -> owned.computeIfAbsent(table, key -> new ArrayList<>()).add(object));
      if (USABLE.contains(object.kind())) {
        byName.computeIfAbsent(Names.fold(object.name()), key -> new ArrayList<>()).add(object);
      }
    }
    if (!byName.isEmpty()) {
      tables.forEach(table -> follow(table, owned.getOrDefault(table.name(), List.of())));
    }
    if (objects.stream().anyMatch(object -> object.kind() == ObjectKind.GRANT)) {
      tables.forEach(table -> addUser(TableName.of(table.name().schema(), ""), table));
    }
  }

  /** The objects, each with the tables that use it or what it is a grant on. */
  public static List<SchemaObject> added(List<SchemaObject> objects, List<Table> tables) {
    return objects.stream().map(new ObjectUses(objects, tables)::withUsers).toList();
  }

  /** Says which of these objects the snapshot's tables would use, if they were there. */
  public static Predicate<SchemaObject> wouldUse(Snapshot snapshot, List<SchemaObject> absent) {
    // Without their texts, since what only an absent object names may just be out of use.
    Stream<SchemaObject> bare =
        absent.stream()
            .map(
                one ->
                    SchemaObject.builder(one.kind(), one.schema(), one.name())
                        .signature(one.signature().orElse(null))
                        .build());
    ObjectUses uses =
        new ObjectUses(
            Stream.concat(snapshot.objects().stream(), bare).toList(), snapshot.tables());
    return object -> uses.usersByTarget.containsKey(target(object));
  }

  private boolean addUser(TableName target, Table table) {
    return usersByTarget.computeIfAbsent(target, key -> new HashSet<>()).add(table.name());
  }

  private SchemaObject withUsers(SchemaObject object) {
    Set<TableName> users = object.table().isPresent() ? null : usersByTarget.get(target(object));
    return users == null ? object : object.toBuilder().usedBy(users).build();
  }

  private static TableName target(SchemaObject object) {
    return TableName.of(
        object.schema(),
        object.kind() == ObjectKind.GRANT ? object.signature().orElse("") : object.displayName());
  }

  private void follow(Table table, List<SchemaObject> owned) {
    Deque<SchemaObject> open = new ArrayDeque<>(owned);
    Consumer<Text> read =
        text -> {
          for (SchemaObject used : named.computeIfAbsent(text, this::namedIn)) {
            if (addUser(target(used), table)) {
              open.add(used);
            }
          }
        };
    textsOf(table).forEach(sql -> read.accept(new Text(table.name().schema(), sql)));
    while (!open.isEmpty()) {
      SchemaObject object = open.remove();
      textsOf(object).forEach(sql -> read.accept(new Text(object.schema(), sql)));
    }
  }

  private static List<String> textsOf(Table table) {
    List<String> texts = new ArrayList<>();
    table.viewDefinition().value().ifPresent(texts::add);
    for (Column column : table.columns()) {
      // A user's type is spelled with its schema.
      if (column.type().spelling().contains(".")) {
        texts.add(column.type().spelling());
      }
      column.defaultValue().value().ifPresent(texts::add);
      column.generation().value().flatMap(Generation::expression).ifPresent(texts::add);
    }
    table.constraints().forEach(rule -> rule.expression().ifPresent(texts::add));
    for (Index index : table.indexes()) {
      index.predicate().ifPresent(texts::add);
      index.keys().stream().filter(Index.Key::isExpression).forEach(key -> texts.add(key.text()));
    }
    return texts;
  }

  private static Stream<String> textsOf(SchemaObject object) {
    return Stream.concat(
        object.definition().value().stream(),
        Stream.of(
                ObjectAttribute.CONDITION,
                ObjectAttribute.WRITE_CONDITION,
                ObjectAttribute.DEFAULTS,
                ObjectAttribute.CHECKS,
                ObjectAttribute.FIELDS,
                ObjectAttribute.DATA_TYPE)
            .flatMap(attribute -> object.values(attribute).stream()));
  }

  private List<SchemaObject> namedIn(Text text) {
    List<SchemaObject> found = new ArrayList<>();
    List<SqlToken> tokens = SqlTokenizer.tokenize(text.sql());
    for (int i = 0; i < tokens.size(); i++) {
      SqlToken token = tokens.get(i);
      if (token.kind() == SqlToken.Kind.STRING
          && i > 1
          && tokens.get(i - 2).lower().matches("(next|curr|set)val")) {
        found.addAll(namedIn(new Text(text.schema(), token.text())));
      } else if (token.isName()) {
        String qualifier = i > 1 && tokens.get(i - 1).is(".") ? tokens.get(i - 2).text() : "";
        boolean called = i + 1 < tokens.size() && tokens.get(i + 1).is("(");
        byName.getOrDefault(Names.fold(token.text()), List.of()).stream()
            .filter(object -> called || object.kind() != ObjectKind.FUNCTION)
            .filter(object -> isReached(object.schema(), qualifier, text.schema()))
            .forEach(found::add);
      }
    }
    return found;
  }

  private static boolean isReached(String schema, String qualifier, String from) {
    return qualifier.isEmpty()
        ? schema.equals(from) || DEFAULT_SCHEMAS.contains(Names.fold(schema))
        : schema.equalsIgnoreCase(qualifier);
  }
}
