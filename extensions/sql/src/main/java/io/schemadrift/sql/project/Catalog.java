package io.schemadrift.sql.project;

import io.schemadrift.model.ObjectKind;
import io.schemadrift.model.SchemaObject;
import io.schemadrift.model.Scope;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.model.names.Names;
import io.schemadrift.model.sql.Mentions;
import io.schemadrift.sql.text.Dialect;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The tables that SQL can name: the snapshot's, and those that consumers make. */
final class Catalog {
  private static final List<String> USUAL_SCHEMAS = List.of("public", "main", "dbo");
  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}_$]+");

  /**
   * A table, and the name that SQL has for it.
   *
   * @param anyCase whether a person or a tool wrote the name, and not the engine
   */
  private record Entry(String schema, String table, boolean anyCase, TableName meant) {}

  private final Snapshot snapshot;
  private final Map<String, String> schemasInSql;
  private final Map<String, List<Entry>> byFoldedName = new HashMap<>();

  /** The tables' names that are more than one word. */
  private final Set<String> oddNames = new LinkedHashSet<>();

  private final Set<TableName> taken = new HashSet<>();

  /** The keys of {@code schemasInSql} are folded. */
  Catalog(Snapshot snapshot, Map<String, String> schemasInSql) {
    this.snapshot = snapshot;
    this.schemasInSql = schemasInSql;
    for (Table table : snapshot.tables()) {
      TableName name = table.name();
      taken.add(name);
      add(
          new Entry(
              schemasInSql.getOrDefault(Names.fold(name.schema()), name.schema()),
              name.table(),
              false,
              name));
    }
  }

  private void add(Entry entry) {
    if (!WORD.matcher(entry.table()).matches()) {
      oddNames.add(entry.table());
    }
    byFoldedName.computeIfAbsent(Names.fold(entry.table()), key -> new ArrayList<>()).add(entry);
  }

  private List<Entry> named(String table) {
    return byFoldedName.getOrDefault(Names.fold(table), List.of());
  }

  /** The table that SQL calls this, in any letter case. */
  Optional<TableName> find(TableName inSql) {
    List<Entry> entries =
        named(inSql.table()).stream()
            .filter(entry -> entry.schema().equalsIgnoreCase(inSql.schema()))
            .toList();
    return Names.find(entries, Entry::table, inSql.table()).map(Entry::meant);
  }

  /** Makes a consumer's result known by this name, and gives the name that it has as a table. */
  TableName declare(TableName inSql, TableName wished) {
    TableName meant = reserve(wished);
    add(new Entry(inSql.schema(), inSql.table(), true, meant));
    return meant;
  }

  /** A name that no table has yet. A copy may have its own schema of a name that is taken. */
  TableName reserve(TableName wished) {
    TableName meant = wished;
    while (!taken.add(meant)) {
      meant = TableName.of(meant.schema() + "'", meant.table());
    }
    return meant;
  }

  /** The table that a name in SQL means. Without a schema, that is the first on the path. */
  Optional<TableName> find(List<String> name, List<String> path, Dialect dialect) {
    String table = name.get(name.size() - 1);
    List<Entry> entries =
        named(table).stream()
            .filter(entry -> entry.anyCase() || dialect.keyOfStored(entry.table()).equals(table))
            .toList();
    String schema = name.size() > 1 ? name.get(name.size() - 2) : null;
    if (schema != null) {
      Optional<TableName> found = in(entries, schema).or(() -> inSnapshot(entries, schema));
      // DuckDB takes a database's name in place of a schema's.
      if (found.isPresent()
          || name.size() > 2
          || snapshot.database().filter(schema::equalsIgnoreCase).isEmpty()) {
        return found;
      }
    }
    Stream<String> usual = USUAL_SCHEMAS.stream().map(one -> schemasInSql.getOrDefault(one, one));
    return Stream.concat(path.stream(), usual)
        .flatMap(one -> in(entries, one).stream())
        .findFirst()
        .or(() -> entries.size() == 1 ? Optional.of(entries.get(0).meant()) : Optional.empty());
  }

  /** Why a name in SQL means no table, if the snapshot's scope may be the cause. */
  Optional<String> hiddenByScope(List<String> name) {
    Scope scope = snapshot.scope();
    String table = name.get(name.size() - 1);
    boolean qualified = name.size() > 1;
    boolean hasNamesake = !named(table).isEmpty();
    boolean hidden =
        qualified
            ? !scope.contains(TableName.of(schemaMeantBy(name.get(name.size() - 2)), table))
            : !hasNamesake && mayHide(scope, table);
    if (!hidden) {
      return Optional.empty();
    }
    // With a namesake in the scope, the cause may as well be a schema that was not mapped.
    String cause =
        qualified && !hasNamesake
            ? "the table %s is outside the scope %s"
            : "there is no table %s in the scope %s";
    return Optional.of(cause.formatted(String.join(".", name), scope));
  }

  /** Whether the scope leaves out a table of this name in some schema. */
  private static boolean mayHide(Scope scope, String table) {
    // A glob fits its own text, so that text stands for any schema that it matches.
    return !scope.includes().isEmpty()
        || scope.excludes().stream()
            .anyMatch(one -> one.matches(TableName.of(one.schemaGlob(), table)))
        || scope.within().filter(outer -> mayHide(outer, table)).isPresent();
  }

  private String schemaMeantBy(String inSql) {
    return schemasInSql.entrySet().stream()
        .filter(pair -> pair.getValue().equalsIgnoreCase(inSql))
        .map(Map.Entry::getKey)
        .findFirst()
        .orElse(inSql);
  }

  private static Optional<TableName> in(List<Entry> entries, String schema) {
    return Names.find(entries, Entry::schema, schema).map(Entry::meant);
  }

  private static Optional<TableName> inSnapshot(List<Entry> entries, String schema) {
    return Names.find(entries, entry -> entry.meant().schema(), schema).map(Entry::meant);
  }

  /** The snapshot's functions and procedures that a text may name. */
  List<String> routinesIn(Mentions text) {
    return Stream.of(ObjectKind.FUNCTION, ObjectKind.PROCEDURE)
        .flatMap(kind -> snapshot.objects(kind).stream())
        .map(SchemaObject::name)
        .filter(text::names)
        .toList();
  }

  /** The tables of this name, in any schema. */
  Stream<TableName> allNamed(String table) {
    return named(table).stream().map(Entry::meant);
  }

  /** The tables that a text may name. Its strings count too, since they may be SQL or Jinja. */
  Stream<TableName> mentionedIn(String text, Mentions mentions) {
    Stream<String> words =
        WORD.matcher(text).results().map(MatchResult::group).filter(word -> !named(word).isEmpty());
    Stream<String> others = oddNames.stream().filter(mentions::names);
    return Stream.concat(words.distinct(), others).flatMap(this::allNamed);
  }
}
