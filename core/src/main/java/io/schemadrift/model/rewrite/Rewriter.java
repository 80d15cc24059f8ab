package io.schemadrift.model.rewrite;

import io.schemadrift.model.Column;
import io.schemadrift.model.Constraint;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Fact;
import io.schemadrift.model.Generation;
import io.schemadrift.model.Index;
import io.schemadrift.model.ObjectAttribute;
import io.schemadrift.model.Observed;
import io.schemadrift.model.SchemaObject;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Copies tables, their parts and objects without ids and profiles. A subclass says what becomes of
 * schemas' names, SQL text, comments and keys' names, wherever they stand.
 */
public abstract class Rewriter {
  protected abstract String schema(String name);

  protected abstract String sql(String text);

  /** A signature, or the name of a type in an object. */
  protected String typeName(String text) {
    return sql(text);
  }

  protected Observed<String> definition(SchemaObject object) {
    return map(object.definition(), this::sql);
  }

  /** Whether a constraint or an index keeps this name. */
  protected abstract boolean keepsKeyName(String name);

  protected String comment(String text) {
    return text;
  }

  protected TableName name(TableName name) {
    return TableName.of(schema(name.schema()), name.table());
  }

  public Table table(Table table) {
    Table.Builder copy =
        table.toBuilder()
            .name(name(table.name()))
            .identity(null)
            .uuid(null)
            .origin(null)
            .comment(map(table.comment(), this::comment))
            .viewDefinition(map(table.viewDefinition(), this::sql))
            .partitioning(map(table.partitioning(), this::sql))
            .constraints(table.constraints().stream().map(this::constraint).toList());
    for (Constraint.Kind kind : Constraint.Kind.values()) {
      if (!table.knowsConstraints(kind)) {
        copy.unknownConstraints(kind);
      }
    }
    table.facts().forEach((fact, value) -> copy.fact(fact, fact(fact, value)));
    if (table.knowsColumns()) {
      copy.columns(table.columns().stream().map(this::column).toList());
    }
    if (table.knowsIndexes()) {
      copy.indexes(table.indexes().stream().map(this::index).toList());
    }
    return copy.build();
  }

  public Column column(Column column) {
    Column.Builder copy =
        column.toBuilder()
            .identity(null)
            .profile(null)
            .type(type(column.type()))
            .defaultValue(map(column.defaultValue(), this::sql))
            .comment(map(column.comment(), this::comment));
    column
        .generation()
        .value()
        .flatMap(how -> how.expression().map(text -> Generation.of(how.kind(), sql(text))))
        .ifPresent(copy::generation);
    return copy.build();
  }

  protected DataType type(DataType type) {
    return type.toBuilder().replaceMembers(this::column).identity(null).build();
  }

  public final Constraint constraint(Constraint constraint) {
    Constraint.Builder copy =
        Constraint.builder(constraint.kind())
            .name(constraint.name().filter(this::keepsKeyName).orElse(null))
            .columns(constraint.columns());
    constraint.onDelete().ifPresent(copy::onDelete);
    constraint.onUpdate().ifPresent(copy::onUpdate);
    constraint.options().forEach(option -> copy.option(sql(option)));
    constraint.expression().map(this::sql).ifPresent(copy::expression);
    constraint
        .referencedTable()
        .ifPresent(table -> copy.references(name(table), constraint.referencedColumns()));
    constraint.facts().forEach((fact, value) -> copy.fact(fact, fact(fact, value)));
    return copy.build();
  }

  public final Index index(Index index) {
    Index.Builder copy =
        Index.builder()
            .name(index.name().filter(this::keepsKeyName).orElse(null))
            .unique(index.isUnique())
            .includedColumns(index.includedColumns())
            .predicate(index.predicate().map(this::sql).orElse(null))
            .method(index.method().orElse(null));
    index.keys().forEach(key -> copy.key(key(key)));
    index.options().forEach(option -> copy.option(sql(option)));
    index.facts().forEach((fact, value) -> copy.fact(fact, fact(fact, value)));
    return copy.build();
  }

  private Index.Key key(Index.Key key) {
    Index.Key copy =
        key.isExpression()
            ? Index.Key.expression(sql(key.text())).descending(key.isDescending())
            : key;
    return copy.options(key.options().map(this::sql).orElse(null));
  }

  public SchemaObject object(SchemaObject object) {
    SchemaObject.Builder copy =
        object.toBuilder()
            .schema(schema(object.schema()))
            .identity(null)
            .signature(object.signature().map(this::typeName).orElse(null))
            .usedBy(object.usedBy().stream().map(this::name).toList())
            .definition(definition(object))
            .comment(map(object.comment(), this::comment));
    object.attributes().forEach((which, values) -> copy.attribute(which, values(which, values)));
    return copy.build();
  }

  private List<String> values(ObjectAttribute attribute, List<String> values) {
    return switch (attribute) {
      case LABELS, ROLES, OWNER, PARAMETER_NAMES, VERSION -> values;
      case DATA_TYPE, RESULT, FIELDS -> values.stream().map(this::typeName).toList();
      default -> values.stream().map(this::sql).toList();
    };
  }

  private String fact(Fact fact, String value) {
    return switch (fact) {
      // An error's text differs between versions and databases.
      case VIEW_ERROR -> "queries of it fail";
      case KEY_COMMENT -> comment(value);
      case PARENTS -> sql(value);
      default -> value;
    };
  }

  protected static Observed<String> map(Observed<String> text, UnaryOperator<String> change) {
    return text.value().map(change).map(Observed::of).orElse(text);
  }
}
