package io.schemadrift.jdbc.tosql;

import static java.util.stream.Collectors.joining;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.ChangeType;
import io.schemadrift.model.Column;
import io.schemadrift.model.Generation;
import io.schemadrift.model.Nullability;
import io.schemadrift.model.ObjectAttribute;
import io.schemadrift.model.SchemaObject;
import io.schemadrift.model.SqlSyntax;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import java.util.Optional;
import java.util.stream.Stream;

/** The plainest SQL for one change. It never says CASCADE, so PostgreSQL refuses a wrong order. */
record PostgresStatements(Change change) {
  String sql() {
    if (change.type().isOfObject()) {
      return ofObject(change.object().orElseThrow());
    }
    if (!change.columnPath().isEmpty()) {
      boolean ofView = change.enclosingTableAfter().orElseThrow().kind().isView();
      return ofView ? "" : newLabels() + "ALTER TABLE " + table().toSql() + " " + ofColumn();
    }
    return switch (change.type()) {
      case SCHEMA_ADDED -> "CREATE SCHEMA " + name(change.schema());
      case SCHEMA_DROPPED -> "DROP SCHEMA " + name(change.schema());
      case TABLE_CREATED, VIEW_DEFINITION_CHANGED -> create(change.tableAfter().orElseThrow());
      case TABLE_DROPPED -> drop();
      case TABLE_KIND_CHANGED -> drop() + "; " + create(change.tableAfter().orElseThrow());
      case TABLE_RENAMED -> move("TABLE", change.oldTable().orElseThrow(), table());
      case INDEX_ADDED -> change.index().orElseThrow().toSql(table());
      case INDEX_REMOVED -> "DROP INDEX " + inSchema(change.index().orElseThrow().name()).toSql();
      case INDEX_RENAMED ->
          move(
              "INDEX",
              inSchema(change.indexBefore().orElseThrow().name()),
              inSchema(change.index().orElseThrow().name()));
      default -> "ALTER TABLE " + table().toSql() + " " + ofConstraint();
    };
  }

  /** An enum's new labels come as a change of each column that has the enum. */
  private String newLabels() {
    return change.columnAfter().map(Column::type).stream()
        .filter(type -> change.type() == ChangeType.COLUMN_TYPE_CHANGED)
        .filter(type -> type.toSql().equals(change.columnBefore().orElseThrow().type().toSql()))
        .flatMap(
            type ->
                type.labels().stream()
                    .map(SqlSyntax.STANDARD::string)
                    .map(
                        label ->
                            "ALTER TYPE "
                                + type.toSql()
                                + " ADD VALUE IF NOT EXISTS "
                                + label
                                + "; "))
        .collect(joining());
  }

  private String ofConstraint() {
    String name = name(change.constraint().orElseThrow().name().orElseThrow());
    return switch (change.type()) {
      case CONSTRAINT_ADDED -> "ADD " + change.constraint().orElseThrow().toSql();
      case CONSTRAINT_REMOVED -> "DROP CONSTRAINT " + name;
      default ->
          "RENAME CONSTRAINT %s TO %s"
              .formatted(name(change.constraintBefore().orElseThrow().name().orElseThrow()), name);
    };
  }

  private String ofColumn() {
    String name = name(change.columnPath().get(0));
    Column is = change.columnAfter().orElse(null);
    return switch (change.type()) {
      case COLUMN_ADDED -> "ADD " + definition(is);
      case COLUMN_REMOVED -> "DROP " + name;
      case COLUMN_RENAMED -> "RENAME " + name(change.oldColumnPath().get(0)) + " TO " + name;
      case COLUMN_TYPE_CHANGED ->
          "ALTER %s TYPE %s USING %1$s::text::%2$s".formatted(name, is.type().toSql());
      case COLUMN_NULLABILITY_CHANGED ->
          "ALTER " + name + (notNull(is).isEmpty() ? " DROP" : " SET") + " NOT NULL";
      case COLUMN_DEFAULT_CHANGED ->
          "ALTER " + name + (defaultOf(is).isEmpty() ? " DROP DEFAULT" : " SET" + defaultOf(is));
      case COLUMN_GENERATION_CHANGED ->
          is.generation().isNone()
              ? "ALTER %s DROP IDENTITY, ALTER %1$s SET%s".formatted(name, defaultOf(is))
              : "ALTER %s DROP DEFAULT, ALTER %1$s ADD%s".formatted(name, generated(is));
      default -> throw new AssertionError("No statement for " + change);
    };
  }

  private String ofObject(SchemaObject object) {
    String kind = object.kind().name();
    TableName own = TableName.of(object.schema(), object.name());
    String name = nameOf(object);
    SchemaObject was = change.objectBefore().orElse(object);
    return switch (change.type()) {
      case OBJECT_DROPPED -> "DROP " + kind + " " + name;
      case OBJECT_RENAMED -> move(kind, TableName.of(was.schema(), was.name()), own);
      case OBJECT_CHANGED -> "DROP " + kind + " " + nameOf(was) + "; " + create(object, name);
      default -> create(object, name);
    };
  }

  private String nameOf(SchemaObject object) {
    String own = TableName.of(object.schema(), object.name()).toSql();
    return switch (object.kind()) {
      case TRIGGER, POLICY -> name(object.name()) + " ON " + table().toSql();
      case FUNCTION -> own + "(" + object.signature().orElseThrow() + ")";
      default -> own;
    };
  }

  private String create(SchemaObject object, String name) {
    return switch (object.kind()) {
      case SEQUENCE -> "CREATE SEQUENCE " + name;
      case POLICY ->
          "CREATE POLICY %s USING (%s)".formatted(name, value(ObjectAttribute.CONDITION));
      case TRIGGER ->
          "CREATE TRIGGER %s BEFORE %s ON %s FOR EACH ROW %s"
              .formatted(
                  name(object.name()),
                  value(ObjectAttribute.EVENTS),
                  table().toSql(),
                  object.definition().value().orElseThrow());
      case FUNCTION ->
          "CREATE FUNCTION %s RETURNS %s %s LANGUAGE %s AS %s"
              .formatted(
                  name,
                  value(ObjectAttribute.RESULT),
                  value(ObjectAttribute.VOLATILITY),
                  object.value(ObjectAttribute.LANGUAGE).orElse("sql"),
                  SqlSyntax.STANDARD.string(object.definition().value().orElseThrow()));
      default ->
          switch (value(ObjectAttribute.FORM)) {
            case "enum" ->
                object.values(ObjectAttribute.LABELS).stream()
                    .map(SqlSyntax.STANDARD::string)
                    .collect(joining(", ", "CREATE TYPE " + name + " AS ENUM (", ")"));
            case "domain" -> "CREATE DOMAIN " + name + " " + value(ObjectAttribute.DATA_TYPE);
            default -> "CREATE TYPE " + name + " AS (" + value(ObjectAttribute.FIELDS) + ")";
          };
    };
  }

  private static String create(Table table) {
    String name = table.name().toSql();
    if (table.kind().isView()) {
      return "CREATE OR REPLACE VIEW "
          + name
          + " AS "
          + table.viewDefinition().value().orElseThrow();
    }
    return Stream.concat(
                table.columns().stream().map(PostgresStatements::definition),
                table.constraints().stream().map(constraint -> constraint.toSql()))
            .collect(joining(", ", "CREATE TABLE " + name + " (", ");"))
        + table.indexes().stream().map(index -> index.toSql(table.name())).collect(joining(";"));
  }

  private String drop() {
    boolean view = change.tableBefore().orElseThrow().kind().isView();
    return (view ? "DROP VIEW " : "DROP TABLE ") + table().toSql();
  }

  private static String move(String kind, TableName from, TableName to) {
    String alter = "ALTER " + kind + " " + from.toSql();
    return from.schema().equals(to.schema())
        ? alter + " RENAME TO " + name(to.table())
        : alter + " SET SCHEMA " + name(to.schema());
  }

  private static String definition(Column column) {
    return String.join(
        " ",
        name(column.name()),
        column.type().toSql(),
        defaultOf(column),
        generated(column),
        notNull(column));
  }

  private static String generated(Column column) {
    return column
        .generation()
        .value()
        .map(Generation::expression)
        .map(
            sql ->
                " GENERATED ALWAYS AS "
                    + sql.map(text -> "(" + text + ") STORED").orElse("IDENTITY"))
        .orElse("");
  }

  private static String defaultOf(Column column) {
    return column.defaultValue().value().map(" DEFAULT "::concat).orElse("");
  }

  private static String notNull(Column column) {
    return column.nullability() == Nullability.REQUIRED ? "NOT NULL" : "";
  }

  private String value(ObjectAttribute attribute) {
    return String.join(", ", change.object().orElseThrow().values(attribute));
  }

  private TableName table() {
    return change.table().orElseThrow();
  }

  private TableName inSchema(Optional<String> name) {
    return TableName.of(change.schema(), name.orElseThrow());
  }

  private static String name(String name) {
    return SqlSyntax.STANDARD.name(name);
  }
}
