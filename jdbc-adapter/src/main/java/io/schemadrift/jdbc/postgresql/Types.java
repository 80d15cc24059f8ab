package io.schemadrift.jdbc.postgresql;

import static io.schemadrift.jdbc.catalog.CatalogChangedException.unlessPresent;

import io.schemadrift.jdbc.CatalogSession;
import io.schemadrift.jdbc.catalog.SqlArrays;
import io.schemadrift.jdbc.catalog.TableDraft;
import io.schemadrift.jdbc.catalog.TypePool;
import io.schemadrift.jdbc.postgresql.Attributes.Attribute;
import io.schemadrift.jdbc.postgresql.concurrency.PrintedNames;
import io.schemadrift.model.Column;
import io.schemadrift.model.DataType;
import io.schemadrift.model.Fact;
import io.schemadrift.model.Generation;
import io.schemadrift.model.Observed;
import io.schemadrift.model.TypeFact;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The types that columns use, down through arrays, domains and composite types. */
final class Types {
  private static final String TYPES =
      """
      WITH RECURSIVE used(id, modifier) AS (
        SELECT * FROM unnest(?::oid[], ?::int[])
        UNION
        SELECT part.* FROM used u, LATERAL (
          SELECT y.typelem, u.modifier FROM pg_type y WHERE y.oid = u.id AND y.typelem <> 0
          UNION ALL
          SELECT y.typbasetype, y.typtypmod FROM pg_type y WHERE y.oid = u.id AND y.typtype = 'd'
          UNION ALL
          SELECT a.atttypid, a.atttypmod
          FROM pg_type y JOIN pg_attribute a ON a.attrelid = y.typrelid
          WHERE y.oid = u.id AND a.attnum > 0 AND NOT a.attisdropped
        ) part
      )
      SELECT u.id, u.modifier, format_type(u.id, u.modifier) AS spelling, y.typtype AS kind,
             y.typelem AS element_id, y.typrelid AS fields_id,
             y.typbasetype AS base_id, y.typtypmod AS base_modifier, y.typnotnull AS not_null,
             pg_get_expr(y.typdefaultbin, 0) AS default_value,
             CASE WHEN y.typtype = 'e' THEN
               ARRAY(SELECT enumlabel::text FROM pg_enum
                     WHERE enumtypid = u.id ORDER BY enumsortorder) END AS labels,
             CASE WHEN y.typtype = 'd' THEN
               ARRAY(SELECT pg_get_expr(conbin, 0) FROM pg_constraint
                     WHERE contypid = u.id AND contype = 'c') END AS checks
      FROM used u, LATERAL (SELECT * FROM pg_type WHERE oid = u.id LIMIT 1) y
      """;

  private final Collations collations;
  private final Map<Key, Definition> definitions = new HashMap<>();
  private final Map<Long, Attributes> composites = new HashMap<>();
  private final TypePool<Use> pool = new TypePool<>(this::build);
  private final Map<Use, Resolved> resolved = new HashMap<>();
  private final List<String> identities = new ArrayList<>();

  private Types(Collations collations) {
    this.collations = collations;
  }

  static Types read(
      CatalogSession session, Collection<Use> used, Collations collations, PrintedNames printed)
      throws SQLException {
    Types types = new Types(collations);
    session.query(
        TYPES,
        List.of(
            SqlArrays.literal(used.stream().map(Use::id).toList()),
            SqlArrays.literal(used.stream().map(Use::modifier).toList())),
        types::addDefinition);
    types.definitions.keySet().forEach(key -> printed.nameOf("pg_type", key.id()));
    types.composites.keySet().forEach(printed::columnsOf);
    return types;
  }

  private void addDefinition(ResultSet row) throws SQLException {
    Definition definition =
        new Definition(
            unlessPresent(row.getString("spelling")),
            row.getString("kind"),
            row.getLong("element_id"),
            row.getLong("fields_id"),
            new Key(row.getLong("base_id"), row.getInt("base_modifier")),
            row.getBoolean("not_null"),
            row.getString("default_value"),
            SqlArrays.strings(row, "labels"),
            SqlArrays.strings(row, "checks"));
    definitions.put(new Key(row.getLong("id"), row.getInt("modifier")), definition);
    if (definition.fieldsId() != 0) {
      composites.put(definition.fieldsId(), new Attributes());
    }
  }

  /** Where the fields of each composite type go, by the oid that pg_attribute lists them under. */
  Map<Long, Attributes> composites() {
    return composites;
  }

  /** Asks for another read if DDL has brought in a type, or taken one away, between the queries. */
  void requireAll(Collection<Use> used) throws SQLException {
    for (Use use : used) {
      unlessPresent(definitions.get(use.key()));
    }
  }

  /**
   * The column for an attribute. A domain's NOT NULL and default count only where values are
   * written: an outer join in a view gives nulls of any type.
   */
  Column column(Attribute attribute, boolean written) {
    Resolved type = resolved(attribute.type);
    boolean notNull = attribute.notNull && !attribute.facts.containsKey(Fact.NEW_NULLS_REFUSED);
    Column.Builder column =
        start(attribute, type)
            .nullable(!notNull && !(written && type.refusesNull()))
            .comment(TableDraft.comment(attribute.comment));
    if (!attribute.facts.isEmpty()) {
      attribute.facts.forEach(column::fact);
    }
    Generation.Kind generation = attribute.generation;
    String expression = attribute.expression;
    if (generation == null) {
      column.defaultValue(
          Observed.of(expression == null && written ? type.defaultValue() : expression));
    } else if (generation == Generation.Kind.SERIAL || expression == null) {
      column.generation(Generation.of(generation)).defaultValue(Observed.of(expression));
    } else {
      column.generation(Generation.of(generation, expression));
    }
    return column.build();
  }

  /** A table's NOT NULL and defaults do not hold where its row type is used. */
  private Column field(Attribute attribute) {
    Resolved type = resolved(attribute.type);
    return start(attribute, type).nullable(!type.refusesNull()).build();
  }

  private Resolved resolved(Use use) {
    Resolved known = resolved.get(use);
    if (known == null) {
      Definition type = definition(use.key());
      known = new Resolved(pool.get(use), refusesNull(type), type.defaultValue());
      resolved.put(use, known);
    }
    return known;
  }

  private Column.Builder start(Attribute attribute, Resolved type) {
    while (identities.size() <= attribute.number) {
      identities.add(Integer.toString(identities.size()));
    }
    return Column.builder(attribute.name, type.dataType())
        .identity(identities.get(attribute.number))
        .noDefault()
        .notGenerated();
  }

  private boolean refusesNull(Definition type) {
    return type.notNull() || (type.kind().equals("d") && refusesNull(definition(type.base())));
  }

  private DataType build(Use use) {
    Definition type = definition(use.key());
    String spelling = type.spelling();
    return switch (type.kind()) {
      case "e" ->
          DataType.builder(spelling, DataType.Kind.ENUM)
              .labels(type.labels())
              .fact(TypeFact.STRICT_LABELS, Fact.YES)
              .build();
      case "d" -> {
        Use base = new Use(type.base().id(), type.base().modifier(), use.collation());
        yield DataType.domain(spelling, pool.get(base), type.checks());
      }
      case "c" -> {
        Attributes fields = Objects.requireNonNull(composites.get(type.fieldsId()));
        yield DataType.builder(spelling, DataType.Kind.STRUCT)
            .fields(fields.inOrder().stream().map(this::field).toList())
            .identity(Long.toString(use.id()))
            .fact(TypeFact.POSITIONAL, Fact.YES)
            .build();
      }
      default -> {
        DataType.Builder plain = BaseTypes.reading(spelling);
        if (spelling.endsWith("[]")) {
          plain.element(pool.get(new Use(type.elementId(), use.modifier(), use.collation())));
        } else if (use.collation() != Collations.NOT_COLLATABLE) {
          plain.collation(Observed.of(collations.name(use.collation())));
        }
        yield plain.build();
      }
    };
  }

  private Definition definition(Key key) {
    return Objects.requireNonNull(definitions.get(key));
  }

  /** A type as one column has it. */
  record Use(long id, int modifier, long collation) {
    private Key key() {
      return new Key(id, modifier);
    }

    // Each column calls these, and a record's own are slow until they are fully compiled.
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Use that
          && id == that.id
          && modifier == that.modifier
          && collation == that.collation;
    }

    @Override
    public int hashCode() {
      return Long.hashCode(31 * (8191 * id + modifier) + collation);
    }
  }

  private record Resolved(DataType dataType, boolean refusesNull, @Nullable String defaultValue) {}

  private record Key(long id, int modifier) {}

  private record Definition(
      String spelling,
      String kind,
      long elementId,
      long fieldsId,
      Key base,
      boolean notNull,
      @Nullable String defaultValue,
      List<String> labels,
      List<String> checks) {}
}
