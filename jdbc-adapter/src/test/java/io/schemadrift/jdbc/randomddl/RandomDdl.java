package io.schemadrift.jdbc.randomddl;

import io.schemadrift.diff.Change;
import io.schemadrift.jdbc.randomddl.DdlDialect.Operation;
import io.schemadrift.jdbc.randomddl.PlannedTable.Field;
import io.schemadrift.model.Column;
import io.schemadrift.model.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes up DDL operations that fit the schema so far, each with the changes that it is. */
final class RandomDdl {
  /** What foreign keys point at. */
  static final String SETUP = "CREATE TABLE anchor (id INTEGER NOT NULL PRIMARY KEY)";

  private static final List<String> NUMBERS =
      List.of("INTEGER", "BIGINT", "DECIMAL(12,2)", "DECIMAL(14,3)", "DOUBLE PRECISION");
  private static final int TRIES = 10;
  private static final int MOST_TABLES = 4;
  private static final int MOST_FIELDS = 8;
  private static final int MOST_VIEWS_OR_SCHEMAS = 2;

  private final DdlDialect dialect;
  private final Random random;
  private final List<PlannedTable> tables = new ArrayList<>();
  private final Map<String, String> viewSources = new TreeMap<>();
  private final List<String> schemas = new ArrayList<>();
  private int serial;

  /** An operation's statements, and each list of {@link #fact}s that is a true account of it. */
  record Step(Operation operation, List<String> statements, List<List<String>> accounts) {}

  RandomDdl(DdlDialect dialect, Random random) {
    this.dialect = dialect;
    this.random = random;
  }

  static String fact(Change change) {
    Optional<String> oldName =
        switch (change.type()) {
          case TABLE_RENAMED -> change.tableBefore().map(table -> table.name().table());
          case COLUMN_RENAMED -> change.columnBefore().map(Column::name);
          default -> Optional.empty();
        };
    return Stream.of(
            Optional.of(change.type().name()),
            Optional.of(change.table().map(TableName::table).orElse(change.schema())),
            change.columnName(),
            oldName)
        .flatMap(Optional::stream)
        .collect(Collectors.joining(" "))
        .toLowerCase(Locale.ROOT);
  }

  Step next() {
    while (true) {
      Operation operation = pick(dialect.operations());
      for (int i = 0; i < TRIES; i++) {
        serial++;
        Step step = attempt(operation);
        if (step != null) {
          return step;
        }
      }
    }
  }

  /** Null if the operation does not fit what was picked for it. */
  private Step attempt(Operation operation) {
    return switch (operation) {
      case CREATE_TABLE -> createTable();
      case CREATE_VIEW, REDEFINE_VIEW, DROP_VIEW -> ofView(operation);
      case CREATE_SCHEMA, DROP_SCHEMA -> ofSchema(operation);
      case WRITE_ROWS -> step(operation, plain(operation, "" + serial));
      case UNDONE_TABLE -> step(operation, plain(operation, "scratch"));
      default -> tables.isEmpty() ? null : ofTable(operation, pick(tables));
    };
  }

  private Step createTable() {
    if (tables.size() == MOST_TABLES) {
      return null;
    }
    PlannedTable table = new PlannedTable("t" + serial);
    for (int i = 0; i < 4; i++) {
      Field field = newField();
      field.required = random.nextInt(3) == 0;
      table.fields.add(field);
    }
    tables.add(table);
    return step(Operation.CREATE_TABLE, table.creation(), "table_created " + table.name);
  }

  private Field newField() {
    Field field = new Field("c" + ++serial, pick(List.of("INTEGER", "VARCHAR(10)", pick(NUMBERS))));
    field.defaultValue = random.nextInt(3) == 0 ? value(field) : null;
    return field;
  }

  private Step ofSchema(Operation operation) {
    if (operation == Operation.DROP_SCHEMA) {
      String name = schemas.isEmpty() ? null : schemas.remove(0);
      return name == null
          ? null
          : step(operation, plain(operation, name), "schema_dropped " + name);
    }
    if (schemas.size() == MOST_VIEWS_OR_SCHEMAS) {
      return null;
    }
    schemas.add("s" + serial);
    return step(operation, plain(operation, "s" + serial), "schema_added s" + serial);
  }

  private Step ofView(Operation operation) {
    if (operation == Operation.CREATE_VIEW) {
      if (viewSources.size() == MOST_VIEWS_OR_SCHEMAS) {
        return null;
      }
      // Engines behind the generic reader drop a view with its table's columns, or refuse.
      boolean anyTable = dialect.readsSqlText() && !tables.isEmpty();
      viewSources.put("v" + serial, anyTable ? pick(tables).name : "anchor");
      return step(operation, List.of(createView("v" + serial)), "table_created v" + serial);
    }
    if (viewSources.isEmpty()) {
      return null;
    }
    String view = pick(List.copyOf(viewSources.keySet()));
    if (operation == Operation.DROP_VIEW) {
      viewSources.remove(view);
      return step(operation, List.of("DROP VIEW " + view), "table_dropped " + view);
    }
    List<String> ddl = List.of("DROP VIEW " + view, createView(view));
    return step(operation, ddl, ifSqlTextIsRead("view_definition_changed " + view));
  }

  private String createView(String view) {
    return "CREATE VIEW "
        + view
        + " AS SELECT id FROM "
        + viewSources.get(view)
        + " WHERE id > "
        + serial;
  }

  private Step ofTable(Operation operation, PlannedTable table) {
    String name = table.name;
    boolean underView = viewSources.containsValue(name);
    switch (operation) {
      case DROP_TABLE -> {
        if (underView || tables.size() < MOST_TABLES) {
          return null;
        }
        tables.remove(table);
        return step(operation, sql(operation, table, table.id, ""), "table_dropped " + name);
      }
      case RENAME_TABLE -> {
        // MySQL and DuckDB do not rewrite a view, and Derby renames no table that has a check.
        if (!dialect.hasIdentities() && (underView || hasCheck(table))) {
          return null;
        }
        String template = dialect.template(operation, table.hasKeys());
        String renamed = "t" + serial;
        table.name = renamed;
        viewSources.replaceAll((view, source) -> source.equals(name) ? renamed : source);
        return rename(
            operation,
            sql(template, name, table, table.id, renamed),
            "table_renamed " + renamed + " " + name,
            List.of("table_dropped " + name, "table_created " + renamed));
      }
      case COMMENT_ON_TABLE -> {
        table.comment = "note " + serial;
        return step(
            operation, sql(operation, table, table.id, table.comment), "comment_changed " + name);
      }
      case ADD_COLUMN -> {
        if (table.fields.size() == MOST_FIELDS) {
          return null;
        }
        Field field = newField();
        table.fields.add(field);
        return step(
            operation, sql(operation, table, field, ""), "column_added " + name + " " + field.name);
      }
      case ADD_CONSTRAINT, CREATE_INDEX -> {
        Field field = pick(table.allFields().toList());
        return field.isFree() ? addKey(operation, table, field) : null;
      }
      case DROP_PRIMARY_KEY, DROP_FOREIGN_KEY, DROP_UNIQUE_OR_CHECK, DROP_INDEX, REPLACE_INDEX -> {
        List<Field> held = table.allFields().filter(field -> !field.isFree()).toList();
        return held.isEmpty() ? null : dropKey(operation, table, pick(held));
      }
      default -> {
        return table.fields.isEmpty() ? null : ofColumn(operation, table, pick(table.fields));
      }
    }
  }

  private static boolean hasCheck(PlannedTable table) {
    return table
        .allFields()
        .anyMatch(field -> String.valueOf(field.constraint).startsWith("CHECK"));
  }

  private Step ofColumn(Operation operation, PlannedTable table, Field field) {
    String place = " " + table.name + " " + field.name;
    if (operation == Operation.RENAME_COLUMN) {
      // Were it read as a removal and an addition, the column's key would change with it.
      if (!field.isFree() && !dialect.hasIdentities()) {
        return null;
      }
      String old = field.name;
      field.name = "c" + serial;
      String renamed = " " + table.name + " " + field.name;
      return rename(
          operation,
          sql(operation, table, field, old),
          "column_renamed" + renamed + " " + old,
          List.of("column_removed" + place, "column_added" + renamed));
    }
    if (!fits(operation, field)) {
      return null;
    }
    String value = "";
    String change;
    switch (operation) {
      case DROP_COLUMN -> {
        table.fields.remove(field);
        change = "column_removed";
      }
      case RETYPE_NUMBER, LENGTHEN_TEXT -> {
        field.type = otherType(field);
        value = field.type;
        change = "column_type_changed";
      }
      case SET_NOT_NULL, DROP_NOT_NULL -> {
        field.required = !field.required;
        change = "column_nullability_changed";
      }
      case SET_DEFAULT, DROP_DEFAULT -> {
        value = value(field);
        field.defaultValue = operation == Operation.SET_DEFAULT ? value : null;
        change = "column_default_changed";
      }
      default -> {
        value = "note " + serial;
        field.comment = value;
        change = "comment_changed";
      }
    }
    return step(operation, sql(operation, table, field, value), change + place);
  }

  private static boolean fits(Operation operation, Field field) {
    return switch (operation) {
      case DROP_COLUMN -> field.isFree();
      case RETYPE_NUMBER -> field.isFree() && !field.isText();
      case LENGTHEN_TEXT -> field.isText();
      case SET_NOT_NULL -> !field.required;
      case DROP_NOT_NULL -> field.required;
      case DROP_DEFAULT -> field.defaultValue != null;
      default -> true;
    };
  }

  private String otherType(Field field) {
    return field.isText()
        ? "VARCHAR(" + (Integer.parseInt(field.type.replaceAll("\\D", "")) + 5) + ")"
        : pick(NUMBERS.stream().filter(type -> !type.equals(field.type)).toList());
  }

  private Step addKey(Operation operation, PlannedTable table, Field field) {
    if (operation == Operation.CREATE_INDEX) {
      field.index = "i" + serial;
      return step(
          operation, sql(operation, table, field, field.index), "index_added " + table.name);
    }
    String check = "CHECK ({c} <> " + value(field) + ")";
    String foreignKey = "FOREIGN KEY ({c}) REFERENCES anchor (id)";
    field.constraintName = "k" + serial;
    if (field == table.id) {
      field.constraint = "PRIMARY KEY ({c})";
    } else if (field.type.equals("INTEGER")) {
      field.constraint = foreignKey;
    } else {
      field.constraint = pick(List.of("UNIQUE ({c})", check));
    }
    return step(
        operation,
        sql(operation, table, field, field.constraintClause()),
        ofConstraint(field.constraint, "constraint_added " + table.name));
  }

  private Step dropKey(Operation operation, PlannedTable table, Field field) {
    if (field.index != null) {
      if (operation != Operation.DROP_INDEX && operation != Operation.REPLACE_INDEX) {
        return null;
      }
      List<String> ddl = new ArrayList<>(sql(Operation.DROP_INDEX, table, field, field.index));
      if (operation == Operation.DROP_INDEX) {
        field.index = null;
        return step(operation, ddl, "index_removed " + table.name);
      }
      field.index = "i" + serial;
      ddl.addAll(sql(Operation.CREATE_INDEX, table, field, field.index));
      return step(operation, ddl);
    }
    String constraint = field.constraint;
    Operation fitting =
        switch (constraint.split(" ", 2)[0]) {
          case "PRIMARY" -> Operation.DROP_PRIMARY_KEY;
          case "FOREIGN" -> Operation.DROP_FOREIGN_KEY;
          default -> Operation.DROP_UNIQUE_OR_CHECK;
        };
    if (operation != fitting) {
      return null;
    }
    field.constraint = null;
    return step(
        operation,
        sql(operation, table, field, field.constraintName),
        ofConstraint(constraint, "constraint_removed " + table.name));
  }

  private String[] ofConstraint(String constraint, String fact) {
    return constraint.startsWith("CHECK") ? ifSqlTextIsRead(fact) : new String[] {fact};
  }

  private String[] ifSqlTextIsRead(String fact) {
    return dialect.readsSqlText() ? new String[] {fact} : new String[0];
  }

  private Step rename(Operation operation, List<String> ddl, String fact, List<String> halves) {
    return dialect.hasIdentities()
        ? step(operation, ddl, fact)
        : new Step(operation, ddl, List.of(List.of(fact), halves.stream().sorted().toList()));
  }

  private static Step step(Operation operation, List<String> ddl, String... facts) {
    return new Step(operation, ddl, List.of(List.of(facts)));
  }

  private List<String> plain(Operation operation, String value) {
    return List.of(dialect.template(operation, false).replace("{x}", value).split("; ", -1));
  }

  private List<String> sql(Operation operation, PlannedTable table, Field field, String value) {
    return sql(dialect.template(operation, table.hasKeys()), table.name, table, field, value);
  }

  private static List<String> sql(
      String template, String oldName, PlannedTable table, Field field, String value) {
    if (template.equals(DdlDialect.REBUILD)) {
      return Stream.concat(Stream.of("DROP TABLE " + oldName), table.creation().stream()).toList();
    }
    return List.of(
        template
            .replace("{t}", oldName)
            .replace("{c}", field.name)
            .replace("{def}", field.definition())
            .replace("{comment}", field.comment == null ? "" : " COMMENT '" + field.comment + "'")
            .replace("{x}", value)
            .split("; ", -1));
  }

  private String value(Field field) {
    return field.isText() ? "'x" + serial + "'" : "" + serial;
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
