package io.schemadrift.diff.match;

import io.schemadrift.diff.match.Match.Grounds;
import io.schemadrift.diff.options.DiffOptions;
import io.schemadrift.diff.options.Strictness;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.TableName;
import io.schemadrift.model.names.Names;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** Which schema of the later snapshot each schema of the earlier one is compared with. */
public final class SchemaMapping {
  private final Map<String, String> forward = new HashMap<>();
  private final Map<String, String> backward = new HashMap<>();

  private SchemaMapping() {}

  public static SchemaMapping none() {
    return new SchemaMapping();
  }

  public static SchemaMapping between(
      Snapshot before, Snapshot after, DiffOptions options, Strictness strictness) {
    SchemaMapping mapping = new SchemaMapping();
    new TreeMap<>(options.schemaNames())
        .forEach((from, to) -> mapping.put(asStoredIn(before, from), asStoredIn(after, to)));
    List<String> first = before.schemas().stream().filter(mapping::isFree).toList();
    List<String> second = after.schemas().stream().filter(mapping::isFree).toList();
    if (before.isSchemaless() && after.isSchemaless() && first.size() == 1 && second.size() == 1) {
      mapping.put(first.get(0), second.get(0));
    } else if (strictness.anyCase()) {
      Pairing<String> pairing = new Pairing<>(first, second);
      pairing.matchBy(name -> name, Grounds.NAME);
      pairing.matchBy(Names::fold, Grounds.NAME);
      pairing.matches().forEach(match -> mapping.put(match.before(), match.after()));
    }
    return mapping;
  }

  /** For two single tables: their own schemas correspond, as do those that the options map. */
  public static SchemaMapping between(TableName before, TableName after, DiffOptions options) {
    SchemaMapping mapping = new SchemaMapping();
    options.schemaNames().forEach(mapping::put);
    mapping.put(before.schema(), after.schema());
    return mapping;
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
