package io.schemadrift.formats.avro;

import io.schemadrift.formats.mapping.FormatTables;
import io.schemadrift.formats.mapping.FormatTypes;
import io.schemadrift.formats.mapping.Limits;
import io.schemadrift.formats.mapping.SqlText;
import io.schemadrift.json.tree.Node;
import io.schemadrift.model.Column;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Fact;
import io.schemadrift.model.Observed;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Writes out the fields of one Avro schema, with each named type in the place of its name. */
public final class AvroFields {
  private static final Column MAP_KEY =
      Column.builder("key", DataType.parse("string")).nullable(false).build();

  private final AvroNames names;
  private final List<Node> enclosingRecords = new ArrayList<>();
  private final IgnoredLogicalTypes ignored = new IgnoredLogicalTypes();
  private int fields;
  private long characters;

  private AvroFields(AvroNames names) {
    this.names = names;
  }

  public static Table table(TableName name, Node root) {
    Table.Builder table =
        FormatTables.builder(name, "avro").fact(Fact.NEVER_CONVERTS_DATA, Fact.YES);
    new AvroFields(new AvroNames(root)).describe(root, table);
    return table.build();
  }

  private void describe(Node root, Table.Builder table) {
    List<Node> branches = branchesOf(root).stream().filter(AvroFields::holdsValues).toList();
    if (branches.size() == 1 && AvroNames.isRecord(branches.get(0))) {
      table.columns(fieldsOf(branches.get(0), 1)).comment(doc(branches.get(0)));
    } else {
      table.column(column("value", root, 1).noDefault().notGenerated().comment(doc(root)).build());
    }
    table.fact(Fact.IGNORED_LOGICAL_TYPES, ignored.message());
  }

  private List<Column> fieldsOf(Node record, int depth) {
    enclosingRecords.add(record);
    List<Column> columns =
        record.get("fields").distinctItems("fields", field -> field(field, depth), Column::name);
    enclosingRecords.remove(enclosingRecords.size() - 1);
    return columns;
  }

  private Column field(Node field, int depth) {
    ignored.noteField(field);
    Column.Builder column =
        column(field.get("name").string(), field.get("type"), depth)
            .notGenerated()
            .noDefault()
            .comment(doc(field))
            .formerNames(aliases(field));
    Node value = field.member("default").orElse(null);
    if (value != null) {
      String sql = SqlText.withinLimit(value, AvroDefaults.literal(value, column.build().type()));
      column.defaultValue(counted(value, sql));
    }
    return column.build();
  }

  private Observed<String> doc(Node owner) {
    return Observed.of(owner.findString("doc").map(doc -> counted(owner, doc)).orElse(null));
  }

  /** Avro holds aliases as a set. */
  private List<String> aliases(Node owner) {
    return owner.findItems("aliases").stream()
        .map(alias -> counted(alias, alias.string()))
        .distinct()
        .sorted()
        .toList();
  }

  private Column.Builder column(String name, Node schema, int depth) {
    Limits.checkDepth(schema, depth);
    if (++fields > Limits.EXPANDED_FIELDS) {
      throw schema.error(Limits.TOO_MANY_FIELDS);
    }
    List<Node> branches = branchesOf(schema);
    List<Node> values = branches.stream().filter(AvroFields::holdsValues).toList();
    DataType type =
        switch (values.size()) {
          case 0 -> FormatTypes.other("null");
          case 1 -> type(values.get(0), depth);
          default -> union(values, depth);
        };
    counted(schema, type.spelling());
    return Column.builder(counted(schema, name), type).nullable(values.size() < branches.size());
  }

  /** The definitions of a union's branches. Any other schema is its own only branch. */
  private List<Node> branchesOf(Node schema) {
    if (!schema.isArray()) {
      return List.of(definitionOf(schema));
    }
    return schema.distinctItems(
        "branches of the union",
        branch -> {
          if (branch.isArray()) {
            throw branch.error("a union cannot hold another union directly");
          }
          return definitionOf(branch);
        },
        names::nameOf);
  }

  private Node definitionOf(Node schema) {
    Node definition = names.resolve(schema);
    ignored.noteType(schema);
    return definition;
  }

  private static boolean holdsValues(Node branch) {
    return !AvroNames.kindOf(branch).equals("null");
  }

  private DataType type(Node schema, int depth) {
    return switch (AvroNames.kindOf(schema)) {
      case "record", "error" -> record(schema, depth);
      case "array" ->
          FormatTypes.array("array", column("element", schema.get("items"), depth + 1).build());
      case "map" ->
          FormatTypes.map(MAP_KEY, column("value", schema.get("values"), depth + 1).build());
      case "enum" ->
          DataType.builder("enum")
              .labels(
                  schema
                      .get("symbols")
                      .distinctItems(
                          "symbols",
                          symbol -> counted(symbol, symbol.string()),
                          Function.identity()))
              .build();
      default -> AvroScalars.read(schema);
    };
  }

  /** A record that holds itself is told by its distance, so that its name does not matter. */
  private DataType record(Node record, int depth) {
    int enclosing = enclosingRecords.indexOf(record);
    return enclosing >= 0
        ? FormatTypes.other("recursive(" + (enclosingRecords.size() - enclosing) + ")")
        : FormatTypes.struct(fieldsOf(record, depth + 1));
  }

  /** Avro picks a branch by its type's name and not by its place, so they are sorted by name. */
  private DataType union(List<Node> branches, int depth) {
    Map<String, Long> namesakes =
        branches.stream()
            .collect(
                Collectors.groupingBy(
                    branch -> AvroNames.simpleName(names.nameOf(branch)), Collectors.counting()));
    List<Column> columns = new ArrayList<>();
    for (Node branch : branches) {
      String fullName = names.nameOf(branch);
      String name = AvroNames.simpleName(fullName);
      columns.add(
          column(namesakes.getOrDefault(name, 1L) > 1 ? fullName : name, branch, depth + 1)
              .nullable(true)
              .formerNames(aliases(branch).stream().map(AvroNames::simpleName).toList())
              .build());
    }
    columns.sort(Comparator.comparing(Column::name));
    return DataType.builder("union").fields(columns).build();
  }

  /** Charges text to the limit, with two characters for its quotes. */
  private String counted(Node place, String text) {
    characters += text.length() + 2;
    if (characters > Limits.EXPANDED_TEXT) {
      throw place.error(Limits.TOO_MUCH_TEXT);
    }
    return text;
  }
}
