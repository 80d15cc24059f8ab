package io.schemadrift.jdbc.h2;

import static io.schemadrift.jdbc.catalog.CatalogChangedException.unlessPresent;

import io.schemadrift.jdbc.CatalogSession;
import io.schemadrift.jdbc.catalog.CatalogDraft;
import io.schemadrift.jdbc.catalog.Identifiers;
import io.schemadrift.jdbc.catalog.TableDraft;
import io.schemadrift.model.DataType;
import io.schemadrift.model.ObjectAttribute;
import io.schemadrift.model.ObjectKind;
import io.schemadrift.model.SchemaObject;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads domains, each with what it inherits from the one that it is built on. */
final class Domains {
  private static final String DOMAINS =
      """
      SELECT DOMAIN_SCHEMA, DOMAIN_NAME, PARENT_DOMAIN_SCHEMA, PARENT_DOMAIN_NAME,
             DATA_TYPE_SQL(DOMAIN_SCHEMA, DOMAIN_NAME, 'DOMAIN', DTD_IDENTIFIER) AS SPELLING,
             DOMAIN_DEFAULT, DOMAIN_ON_UPDATE, REMARKS
      FROM INFORMATION_SCHEMA.DOMAINS
      """;

  private static final String CONSTRAINTS =
      """
      SELECT DOMAIN_SCHEMA, DOMAIN_NAME, CONSTRAINT_SCHEMA, CONSTRAINT_NAME
      FROM INFORMATION_SCHEMA.DOMAIN_CONSTRAINTS
      """;

  private final Map<ObjectName, Declared> declared = new HashMap<>();
  private final Map<ObjectName, Domain> resolved = new HashMap<>();

  private Domains() {}

  static Domains read(CatalogSession session, Checks checks) throws SQLException {
    Domains domains = new Domains();
    session.query(DOMAINS, domains::declare);
    session.query(
        CONSTRAINTS,
        row ->
            unlessPresent(domains.declared.get(ObjectName.of(row, "DOMAIN")))
                .checks()
                .add(checks.condition(ObjectName.of(row, "CONSTRAINT"))));
    return domains;
  }

  private void declare(ResultSet row) throws SQLException {
    boolean derived = row.getString("PARENT_DOMAIN_NAME") != null;
    declared.put(
        ObjectName.of(row, "DOMAIN"),
        new Declared(
            derived ? ObjectName.of(row, "PARENT_DOMAIN") : null,
            unlessPresent(row.getString("SPELLING")),
            row.getString("DOMAIN_DEFAULT"),
            row.getString("DOMAIN_ON_UPDATE"),
            row.getString("REMARKS"),
            new ArrayList<>()));
  }

  /** Adds each domain as an object too. */
  void addTo(CatalogDraft catalog) throws SQLException {
    for (Map.Entry<ObjectName, Declared> entry : declared.entrySet()) {
      ObjectName name = entry.getKey();
      Declared own = entry.getValue();
      DataType base = get(name.schema(), name.name()).type().base().orElseThrow();
      boolean isEnum = own.parent() == null && base.kind() == DataType.Kind.ENUM;
      catalog.addObject(
          SchemaObject.builder(ObjectKind.TYPE, name.schema(), name.name())
              .attribute(ObjectAttribute.FORM, isEnum ? "enum" : "domain")
              .attribute(ObjectAttribute.DATA_TYPE, isEnum ? null : base.spelling())
              .attribute(ObjectAttribute.LABELS, isEnum ? base.labels() : List.of())
              .attribute(ObjectAttribute.DEFAULTS, own.defaultValue())
              .attribute(ObjectAttribute.CHECKS, own.checks())
              .comment(TableDraft.comment(own.comment()))
              .build());
    }
  }

  Domain get(String schema, String name) throws SQLException {
    ObjectName key = new ObjectName(schema, name);
    Domain domain = resolved.get(key);
    if (domain == null) {
      Declared own = unlessPresent(declared.get(key));
      ObjectName parent = own.parent();
      Domain base =
          parent == null
              ? new Domain(Types.parse(own.spelling()), null, null)
              : get(parent.schema(), parent.name());
      String spelling = Identifiers.readable(schema) + "." + Identifiers.readable(name);
      domain =
          new Domain(
              DataType.domain(spelling, base.type(), own.checks()),
              own.defaultValue() != null ? own.defaultValue() : base.defaultValue(),
              own.onUpdate() != null ? own.onUpdate() : base.onUpdate());
      resolved.put(key, domain);
    }
    return domain;
  }

  record Domain(DataType type, @Nullable String defaultValue, @Nullable String onUpdate) {}

  private record Declared(
      @Nullable ObjectName parent,
      String spelling,
      @Nullable String defaultValue,
      @Nullable String onUpdate,
      @Nullable String comment,
      List<String> checks) {}
}
