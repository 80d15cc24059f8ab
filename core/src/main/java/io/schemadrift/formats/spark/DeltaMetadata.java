package io.schemadrift.formats.spark;

import io.schemadrift.formats.mapping.FormatTables;
import io.schemadrift.formats.mapping.Limits;
import io.schemadrift.json.tree.JsonReader;
import io.schemadrift.json.tree.Node;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.Fact;
import io.schemadrift.model.Observed;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.model.sql.Quotes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Reads the {@code metaData} action of a Delta commit. */
public final class DeltaMetadata {
  public static final String ACTION = "metaData";

  private static final String SCHEMA = "schemaString";
  private static final int LATEST_READER = 3;
  private static final String CHECK_PREFIX = "delta.constraints.";
  private static final Set<String> ACTIONS =
      Set.of(ACTION, "commitInfo", "protocol", "add", "remove", "txn", "cdc", "domainMetadata");

  private DeltaMetadata() {}

  /** Whether this could be a line of a commit file. */
  public static boolean isAction(Node root) {
    return !root.keys().isEmpty() && ACTIONS.containsAll(root.keys());
  }

  public static boolean isIn(Node root) {
    return root.has(SCHEMA)
        || root.find(ACTION).filter(action -> action.has(SCHEMA)).isPresent()
        || root.has("commitInfo")
        || root.find("protocol").filter(protocol -> protocol.has("minReaderVersion")).isPresent();
  }

  public static Optional<String> tableName(Node root) {
    return root.find(ACTION).orElse(root).findString("name");
  }

  /** The table of a commit, of its action, or of a bare schema. */
  public static Table table(TableName name, Node root) {
    Table.Builder table = FormatTables.builder(name, "spark").knows(Fact.INVARIANT);
    if (isIn(root)) {
      describe(root, table);
    } else {
      table.columns(SparkFields.ofSchema(root)).fact(Fact.ONLY_INVARIANTS_READ, Fact.YES);
      FormatTables.onlyConstraints(table, Constraint.Kind.CHECK, DeltaInvariants.of(root));
    }
    return table.build();
  }

  /** Refuses a line of a commit that asks for a later reader than the protocol describes. */
  public static void checkProtocol(Node line) {
    Node version =
        line.find("protocol").flatMap(protocol -> protocol.find("minReaderVersion")).orElse(null);
    if (version != null && version.asInteger().orElse(0) > LATEST_READER) {
      throw version.unexpected("a Delta reader version from 1 to " + LATEST_READER);
    }
  }

  private static void describe(Node root, Table.Builder table) {
    checkProtocol(root);
    if (!root.has(ACTION) && !root.has(SCHEMA)) {
      throw root.error(
          "this Delta commit holds no schema. Use the latest commit that has a metaData action");
    }
    Node action = root.find(ACTION).orElse(root);
    String partitionKey =
        action.findItems("partitionColumns").stream()
            .map(column -> Quotes.name(column.string()))
            .collect(Collectors.joining(", "));
    Node schema = JsonReader.within(Limits.JSON, action.get(SCHEMA)).readAll();
    table
        .columns(SparkFields.ofSchema(schema))
        .uuid(FormatTables.uuid(action, "id"))
        .comment(Observed.of(action.findString("description").orElse(null)))
        .partitioning(Observed.of(partitionKey.isEmpty() ? null : partitionKey));
    List<Constraint> checks = checks(action);
    checks.addAll(DeltaInvariants.of(schema));
    // A catalog may keep keys for the table, but its log does not.
    FormatTables.onlyConstraints(table, Constraint.Kind.CHECK, checks);
  }

  private static List<Constraint> checks(Node action) {
    List<Constraint> checks = new ArrayList<>();
    Node configuration = action.find("configuration").map(Node::object).orElse(null);
    if (configuration == null) {
      return checks;
    }
    for (String key : configuration.keys()) {
      if (key.startsWith(CHECK_PREFIX)) {
        Node condition = configuration.get(key);
        if (condition.string().isBlank()) {
          throw condition.unexpected("a condition");
        }
        checks.add(
            Constraint.check(condition.string()).toBuilder()
                .name(key.substring(CHECK_PREFIX.length()))
                .build());
      }
    }
    return checks;
  }
}
