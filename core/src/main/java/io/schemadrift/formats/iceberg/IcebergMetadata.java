package io.schemadrift.formats.iceberg;

import io.schemadrift.formats.mapping.FormatTables;
import io.schemadrift.json.tree.Node;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.Observed;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;

/** Reads a schema, or the current one of a table's metadata. */
public final class IcebergMetadata {
  private static final String CURRENT_SCHEMA = "current-schema-id";
  private static final List<String> VERSIONS = List.of("1", "2", "3");

  /** Most of a metadata file, and nothing that a table's structure needs. */
  private static final List<String> HISTORY =
      List.of("snapshots", "snapshot-log", "metadata-log", "statistics", "partition-statistics");

  private IcebergMetadata() {}

  public static boolean isMetadata(Node root) {
    return root.has("table-uuid")
        || (root.has("format-version") && (root.has("schema") || root.has("schemas")));
  }

  /** Whether an item is history, as far as the metadata has been read. */
  public static boolean isPast(Node item, Node metadata) {
    OptionalInt current = numberAt(metadata, CURRENT_SCHEMA);
    return HISTORY.stream().anyMatch(item::isItemOf)
        || (item.isItemOf("schemas")
            && current.isPresent()
            && !current.equals(numberAt(item, "schema-id")));
  }

  private static OptionalInt numberAt(Node object, String key) {
    return object.find(key).map(Node::asInteger).orElse(OptionalInt.empty());
  }

  public static Table read(TableName name, Node root) {
    root.find("format-version").ifPresent(IcebergMetadata::checkVersion);
    Node schema = isMetadata(root) ? currentSchema(root) : root;
    IcebergFields fields = new IcebergFields();
    Table.Builder table = FormatTables.builder(name, "iceberg").columns(fields.ofSchema(schema));
    addIdentifier(schema, fields, table);
    if (isMetadata(root)) {
      table
          .uuid(FormatTables.uuid(root, "table-uuid"))
          .partitioning(IcebergPartitioning.of(root, fields))
          .comment(
              Observed.of(
                  root.find("properties").flatMap(all -> all.findString("comment")).orElse(null)));
    }
    return table.build();
  }

  /** The specification demands it, since a later version may mean other things by the same keys. */
  private static void checkVersion(Node version) {
    if (!VERSIONS.contains(version.text())) {
      throw version.unexpected("an Iceberg format version from 1 to 3");
    }
  }

  private static Node currentSchema(Node metadata) {
    if (!metadata.has("schemas")) {
      return metadata.get("schema");
    }
    return chosen(metadata.get("schemas"), "schema-id", metadata.get(CURRENT_SCHEMA));
  }

  /** The one of several versions that has the wanted id under {@code key}. */
  static Node chosen(Node versions, String key, Node wanted) {
    OptionalInt id = OptionalInt.of(wanted.integer());
    return versions.items().stream()
        .filter(version -> numberAt(version, key).equals(id))
        .findFirst()
        .orElseThrow(() -> wanted.error("nothing has the " + key + " " + wanted.integer()));
  }

  /** The identifier fields are a set, so their ids give them an order that no move disturbs. */
  private static void addIdentifier(Node schema, IcebergFields fields, Table.Builder table) {
    List<List<String>> paths =
        schema.findItems("identifier-field-ids").stream()
            .sorted(Comparator.comparingInt(Node::integer))
            .map(fields::pathOf)
            .distinct()
            .toList();
    // A key holds columns, so one with a nested field stays unknown.
    if (paths.stream().anyMatch(path -> path.size() > 1)) {
      return;
    }
    String[] columns = paths.stream().map(path -> path.get(0)).toArray(String[]::new);
    FormatTables.onlyConstraints(
        table,
        Constraint.Kind.PRIMARY_KEY,
        paths.isEmpty() ? List.of() : List.of(Constraint.primaryKey(columns)));
  }
}
