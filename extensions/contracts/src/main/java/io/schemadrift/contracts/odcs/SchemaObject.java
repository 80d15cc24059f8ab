package io.schemadrift.contracts.odcs;

import io.schemadrift.contracts.draft.Draft;
import io.schemadrift.contracts.draft.FieldDraft;
import io.schemadrift.contracts.draft.TableDraft;
import io.schemadrift.contracts.tree.Value;
import io.schemadrift.expect.FieldType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Decides what one item of a contract's schema asks of a catalog. */
final class SchemaObject {
  /**
   * What the contract around an object says.
   *
   * @param onSnowflake whether a server is Snowflake, where a plain ARRAY's elements are variants
   */
  record Context(LogicalTypes logicalTypes, Variables variables, boolean onSnowflake) {}

  private static final Set<String> KEYS =
      Set.of(
          """
          authoritativedefinitions businessname criticaldataelement datagranularitydescription
          description enum examples id items logicaltype logicaltypeoptions map name partitioned
          partitionkeyposition physicalname physicaltype primarykey primarykeyposition properties
          required semantictype tags unique"""
              .split("\\s", -1));
  private static final Set<String> OPTIONS = Set.of("format", "maxlength", "timezone");
  private static final Set<String> KINDS_WITHOUT_KEYS =
      Set.of("file", "message", "record", "topic");

  /** The standard's own example writes a length in these brackets, where SQL means an array. */
  private static final Pattern BRACKETED_LENGTH = Pattern.compile("(?i)(\\w*char)\\[(\\d+)]");

  private final Draft file;
  private final TableDraft table;
  private final Context context;
  private final String kind;

  /** The columns of the primary key by their position. Those without one come last. */
  private final Map<Integer, List<FieldDraft>> primaryKey = new TreeMap<>();

  private SchemaObject(Value object, Draft file, Context context) {
    this.file = file;
    this.context = context;
    kind = object.get("physicalType").word();
    String name = nameOf(object);
    String[] parts =
        KINDS_WITHOUT_KEYS.contains(kind) ? new String[] {name} : name.split("\\.", -1);
    int last = parts.length - 1;
    if (parts[last].isEmpty()) {
      throw object.error("the table's name " + name + " ends in a dot");
    }
    table =
        file.table(
            last == 0 ? "" : TableDraft.unquoted(parts[last - 1]),
            TableDraft.unquoted(parts[last]));
  }

  static void read(Value object, Draft file, Context context) {
    file.skipOtherKeys(object, KEYS);
    SchemaObject reader = new SchemaObject(object, file, context);
    for (Value property : reader.stored(object)) {
      FieldDraft column = reader.table.field(reader.nameOf(property), property);
      reader.describe(column, property);
      reader.constrain(column, property);
    }
    reader.primaryKey.values().forEach(reader.table::addToPrimaryKey);
  }

  private String nameOf(Value element) {
    return TableDraft.unquoted(
        context
            .variables()
            .fill(element.get("physicalName").or(element.get("name")))
            .requiredText());
  }

  /** The properties of an object, without those that a query computes. */
  private List<Value> stored(Value object) {
    List<Value> properties = new ArrayList<>();
    Set<String> names = new HashSet<>();
    for (Value property : object.get("properties").items()) {
      if (Set.of("dimension", "measure").contains(property.get("semanticType").word())) {
        file.skip("measures and dimensions");
      } else if (names.add(nameOf(property))) {
        properties.add(property);
      } else {
        throw property.error("there are two properties named " + nameOf(property));
      }
    }
    return properties;
  }

  private void describe(FieldDraft field, Value property) {
    file.skipOtherKeys(property, KEYS);
    file.skipOtherKeys(property.get("logicalTypeOptions"), OPTIONS);
    type(field, property);
    narrowText(field, property);
    if (!property.get("items").isEmpty()) {
      items(field, property);
    }
    for (String part : List.of("key", "value")) {
      if (field.isA(FieldType.MAP) && !property.get("map").get(part).isAbsent()) {
        describe(field.part(part), property.get("map").get(part));
      }
    }
    if (!property.get("properties").isEmpty()) {
      members(field.isA(FieldType.ARRAY) ? field.part("element") : field, property);
    }
  }

  private void items(FieldDraft array, Value property) {
    boolean holdsVariants =
        context.onSnowflake() && property.get("physicalType").word().matches("(array)?");
    if (!holdsVariants && (!array.hasType() || array.isA(FieldType.ARRAY))) {
      describe(array.part("element"), property.get("items"));
    } else {
      file.skip("fields inside documents");
    }
  }

  private void members(FieldDraft struct, Value object) {
    if (!struct.canHaveMembers()) {
      file.skip("fields inside documents");
      return;
    }

    for (Value property : stored(object)) {
      describe(struct.member(nameOf(property), property), property);
      if (property.get("required").flag(false)) {
        file.skip("required in nested fields");
      }
    }
  }

  /** The physical type counts, be it a part of the outer field's, and else the logical one. */
  private void type(FieldDraft field, Value property) {
    Value physical = context.variables().fill(property.get("physicalType"));
    Value logical = property.get("logicalType");
    Matcher bracketed = BRACKETED_LENGTH.matcher(physical.text().orElse(""));
    if (bracketed.matches() && !logical.word().equals("array")) {
      boolean unbounded = bracketed.group(2).equals(String.valueOf(Integer.MAX_VALUE));
      field.ofType(bracketed.replaceFirst(unbounded ? "$1" : "$1($2)"));
    } else if (physical.isText() && !physical.word().matches("\\d+")) {
      // A number is no name, but the code of a type in Protocol Buffers.
      field.ofType(physical.requiredText());
    } else if (!field.hasType()) {
      context.logicalTypes().apply(field, logical, property.get("logicalTypeOptions"));
    }
  }

  /** Takes a length and labels, where the physical type leaves them open. */
  private void narrowText(FieldDraft field, Value property) {
    Value length = property.get("logicalTypeOptions").get("maxLength");

    if (length.integer(0) < 0) {
      throw length.unexpected("0 or more");
    }
    if (length.isText() && field.isA(FieldType.STRING) && property.get("physicalType").isAbsent()) {
      field.withMaxLength(length.integer(0));
    } else if (length.isText()) {
      file.skip("maxLength beside a physical type");
    }
    List<String> labels =
        property.get("enum").items().stream()
            .flatMap(label -> (label.isMapping() ? label.get("value") : label).text().stream())
            .toList();
    if (!labels.isEmpty() && field.isA(FieldType.STRING)) {
      field.withLabels(labels);
    } else if (!labels.isEmpty()) {
      file.skip("enum");
    }
  }

  private void constrain(FieldDraft column, Value property) {
    boolean required = property.get("required").flag(false);
    boolean unique = property.get("unique").flag(false);
    boolean inKey = property.get("primaryKey").flag(false);
    if (kind.endsWith("view")) {
      if (required || unique || inKey) {
        file.skip("constraints of views");
      }
      return;
    }
    if (required) {
      column.notNull();
    }
    if ((unique || inKey) && KINDS_WITHOUT_KEYS.contains(kind)) {
      file.skip("keys of files and topics");
      return;
    }
    if (unique) {
      table.uniqueKey(List.of(column));
    }
    if (inKey) {
      int position = property.get("primaryKeyPosition").integer(-1);
      primaryKey
          .computeIfAbsent(position < 0 ? Integer.MAX_VALUE : position, any -> new ArrayList<>())
          .add(column);
    }
  }
}
