package io.schemadrift.jdbc.randomddl;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What {@link RandomDdl} has made of a table so far. Its first column, id, is never altered. */
final class PlannedTable {
  String name;
  String comment;
  final List<Field> fields = new ArrayList<>();
  final Field id = new Field("id", "BIGINT");

  PlannedTable(String name) {
    this.name = name;
    id.required = true;
  }

  /** A column. It has at most one key, check or index, so that none of them backs another. */
  static final class Field {
    String name;
    String type;
    boolean required;
    String defaultValue;
    String comment;
    String constraintName;
    String constraint;
    String index;

    Field(String name, String type) {
      this.name = name;
      this.type = type;
    }

    boolean isText() {
      return type.startsWith("VARCHAR");
    }

    boolean isFree() {
      return constraint == null && index == null;
    }

    String definition() {
      String byDefault = defaultValue == null ? "" : " DEFAULT " + defaultValue;
      return name + " " + type + byDefault + (required ? " NOT NULL" : "");
    }

    String constraintClause() {
      return "CONSTRAINT " + constraintName + " " + constraint.replace("{c}", name);
    }
  }

  Stream<Field> allFields() {
    return Stream.concat(Stream.of(id), fields.stream());
  }

  boolean hasKeys() {
    return !allFields().allMatch(Field::isFree);
  }

  List<String> creation() {
    Stream<String> constraints =
        allFields().filter(field -> field.constraint != null).map(Field::constraintClause);
    String parts =
        Stream.concat(allFields().map(Field::definition), constraints)
            .collect(Collectors.joining(", "));
    List<String> ddl = new ArrayList<>(List.of("CREATE TABLE " + name + " (" + parts + ")"));
    if (comment != null) {
      ddl.add("COMMENT ON TABLE " + name + " IS '" + comment + "'");
    }
    for (Field field : fields) {
      if (field.comment != null) {
        ddl.add("COMMENT ON COLUMN " + name + "." + field.name + " IS '" + field.comment + "'");
      }
    }
    allFields()
        .filter(field -> field.index != null)
        .forEach(
            field ->
                ddl.add("CREATE INDEX " + field.index + " ON " + name + " (" + field.name + ")"));
    return ddl;
  }
}
