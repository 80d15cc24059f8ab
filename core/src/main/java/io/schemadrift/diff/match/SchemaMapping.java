package io.schemadrift.diff.match;

import io.schemadrift.diff.match.Match.Grounds;
import io.schemadrift.diff.options.DiffOptions;
import io.schemadrift.diff.options.Strictness;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.model.Warning;
import io.schemadrift.model.names.Names;
import io.schemadrift.model.rewrite.StableSql;
import io.schemadrift.model.sql.SqlToken;
import io.schemadrift.model.sql.SqlTokenizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Which schema of the later snapshot each schema of the earlier one is compared with. */
public final class SchemaMapping {
  private final Map<String, String> forward = new HashMap<>();
  private final Map<String, String> backward = new HashMap<>();
  private final List<Warning> unused = new ArrayList<>();

  private SchemaMapping() {}

  public static SchemaMapping none() {
    return new SchemaMapping();
  }

  public static SchemaMapping between(
      Snapshot before, Snapshot after, DiffOptions options, Strictness strictness) {
    SchemaMapping mapping = new SchemaMapping();
    mapping.declare(options, before, after);
    List<String> first = before.schemas().stream().filter(mapping::isFree).toList();
    List<String> second = after.schemas().stream().filter(mapping::isFree).toList();
    if (before.isSchemaless() && after.isSchemaless() && first.size() == 1 && second.size() == 1) {
      mapping.put(first.get(0), second.get(0));
    } else if (standsIn(before, first, after, second)) {
      mapping.put(StableSql.DATABASE, after.database().orElseThrow());
    } else if (standsIn(after, second, before, first)) {
      mapping.put(before.database().orElseThrow(), StableSql.DATABASE);
    } else if (strictness.anyCase()) {
      Pairing<String> pairing = new Pairing<>(first, second);
      pairing.matchBy(name -> name, Grounds.NAME);
      pairing.matchBy(Names::fold, Grounds.NAME);
      pairing.matches().forEach(match -> mapping.put(match.before(), match.after()));
    }
    return mapping;
  }

  /** Whether a file of several databases has the fixed name in place of the other side's own. */
  private static boolean standsIn(
      Snapshot file, List<String> inFile, Snapshot other, List<String> inOther) {
    return file.isSchemaless()
        && other.isSchemaless()
        && file.database().isEmpty()
        && inFile.contains(StableSql.DATABASE)
        && !inOther.contains(StableSql.DATABASE)
        && other
            .database()
            .filter(own -> inOther.contains(own) && !inFile.contains(own))
            .isPresent();
  }

  /** For two single tables: their own schemas correspond, as do those that the options map. */
  public static SchemaMapping between(Table before, Table after, DiffOptions options) {
    SchemaMapping mapping = new SchemaMapping();
    if (!options.schemaNames().isEmpty()) {
      mapping.declare(options, Snapshot.of(before), Snapshot.of(after));
    }
    mapping.put(before.name().schema(), after.name().schema());
    return mapping;
  }

  private void declare(DiffOptions options, Snapshot before, Snapshot after) {
    new TreeMap<>(options.schemaNames())
        .forEach(
            (from, to) -> {
              boolean hasFrom = names(before, from);
              if (!hasFrom || !names(after, to)) {
                unused.add(
                    Warning.of(
                        Warning.UNUSED_DECLARATION,
                        "The mapping of schema %s to %s matches nothing: the %s side has no schema %s"
                            .formatted(
                                from, to, hasFrom ? "later" : "earlier", hasFrom ? to : from)));
              }
              // A mistyped name must not take another schema's place, whose tables would seem new.
              if (hasFrom || !before.schemas().contains(asStoredIn(after, to))) {
                put(asStoredIn(before, from), asStoredIn(after, to));
              }
            });
  }

  /** Whether the snapshot has the schema, or refers to it from a foreign key or a view. */
  private static boolean names(Snapshot snapshot, String schema) {
    return Names.find(snapshot.schemas(), Function.identity(), schema).isPresent()
        || snapshot.tables().stream().anyMatch(table -> refersTo(table, schema));
  }

  private static boolean refersTo(Table table, String schema) {
    return table.constraints().stream()
            .flatMap(key -> key.referencedTable().stream())
            .anyMatch(target -> target.schema().equalsIgnoreCase(schema))
        || table.viewDefinition().value().filter(sql -> qualifiesAName(sql, schema)).isPresent();
  }

  private static boolean qualifiesAName(String sql, String schema) {
    List<SqlToken> tokens = SqlTokenizer.tokenize(sql);
    return IntStream.range(1, tokens.size())
        .anyMatch(i -> tokens.get(i).is(".") && tokens.get(i - 1).text().equalsIgnoreCase(schema));
  }

  /** A warning for each declared mapping that names a schema which its side does not have. */
  public List<Warning> unused() {
    return unused;
  }

  private static String asStoredIn(Snapshot snapshot, String schema) {
    return Names.find(snapshot.schemas(), Function.identity(), schema).orElse(schema);
  }

  private void put(String before, String after) {
    if (!before.equals(after)) {
      forward.put(before, after);
      backward.put(after, before);
    }
  }

  private boolean isFree(String schema) {
    return !forward.containsKey(schema) && !backward.containsKey(schema);
  }

  public boolean isIdentity() {
    return forward.isEmpty();
  }

  /** Whether a schema of the earlier snapshot is compared, and has not lost its name to another. */
  boolean keepsBefore(String schema) {
    return forward.containsKey(schema) || !backward.containsKey(schema);
  }

  boolean keepsAfter(String schema) {
    return backward.containsKey(schema) || !forward.containsKey(schema);
  }

  public String toAfter(String schema) {
    return forward.getOrDefault(schema, schema);
  }

  public String toBefore(String schema) {
    return backward.getOrDefault(schema, schema);
  }

  public TableName toAfter(TableName name) {
    return isIdentity() ? name : TableName.of(toAfter(name.schema()), name.table());
  }

  TableName toBefore(TableName name) {
    return isIdentity() ? name : TableName.of(toBefore(name.schema()), name.table());
  }
}
