package io.schemadrift.jdbc.postgresql;

import io.schemadrift.jdbc.CatalogSession;
import io.schemadrift.jdbc.catalog.CatalogDraft;
import io.schemadrift.jdbc.catalog.GrantDrafts;
import io.schemadrift.jdbc.catalog.SqlArrays;
import io.schemadrift.jdbc.postgresql.Relations.Relation;
import io.schemadrift.model.ObjectAttribute;
import io.schemadrift.model.ObjectKind;
import io.schemadrift.model.SchemaObject;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads who owns and who may use each schema, table and object. The owner's own privileges go with
 * the ownership, so that a new owner is one change.
 */
record Grants(Relations relations, ObjectRows objects, GrantDrafts drafts) {
  /** The privileges on a column's sequence count as those on a part of its table. */
  private static final String PRIVILEGES =
      """
      WITH in_scope(id) AS (SELECT unnest(?::oid[])), lists AS (
        SELECT 'pg_class' AS catalog, oid AS id, NULL::text AS part, relowner AS owner,
               coalesce(relacl, acldefault(CASE relkind WHEN 'S' THEN 's' ELSE 'r' END::"char",
                                           relowner)) AS list
        FROM pg_class WHERE oid IN (SELECT id FROM in_scope) OR relkind = 'S'
        UNION ALL
        SELECT 'pg_class', c.oid, quote_ident(a.attname), c.relowner, a.attacl
        FROM pg_attribute a JOIN pg_class c ON c.oid = a.attrelid
        WHERE c.oid IN (SELECT id FROM in_scope) AND a.attacl <> '{}' AND NOT a.attisdropped
        UNION ALL
        SELECT 'pg_class', a.attrelid, 'sequence of ' || quote_ident(a.attname), s.relowner,
               coalesce(s.relacl, acldefault('s', s.relowner))
        FROM pg_class s
        JOIN pg_depend d ON d.classid = 'pg_class'::regclass AND d.objid = s.oid AND d.deptype = 'a'
        JOIN pg_attribute a ON a.attrelid = d.refobjid AND a.attnum = d.refobjsubid
        WHERE s.oid IN (SELECT unnest(?::oid[]))
        UNION ALL
        SELECT 'pg_proc', oid, NULL, proowner, coalesce(proacl, acldefault('f', proowner))
        FROM pg_proc WHERE oid >= 16384
        UNION ALL
        SELECT 'pg_type', oid, NULL, typowner, coalesce(typacl, acldefault('T', typowner))
        FROM pg_type WHERE oid >= 16384 AND typarray <> 0
        UNION ALL
        SELECT 'pg_namespace', oid, NULL, nspowner, coalesce(nspacl, acldefault('n', nspowner))
        FROM pg_namespace
      )
      SELECT l.catalog, l.id, l.part, pg_get_userbyid(l.owner) AS owner,
             (SELECT nspname FROM pg_namespace WHERE oid = l.id) AS schema,
             CASE WHEN g.grantee = 0 THEN 'public'
                  WHEN g.grantee <> l.owner THEN pg_get_userbyid(g.grantee) END AS role,
             g.privilege_type AS privilege, g.is_grantable AS grantable
      FROM lists l LEFT JOIN LATERAL aclexplode(nullif(l.list, '{}')) g ON true
      """;

  static void read(
      CatalogSession session, CatalogDraft catalog, Relations relations, ObjectRows objects)
      throws SQLException {
    Grants grants = new Grants(relations, objects, new GrantDrafts());
    session.query(
        PRIVILEGES,
        List.of(relations.ids(), SqlArrays.literal(relations.serialSequences())),
        grants::add);
    grants.drafts.addTo(catalog);
  }

  private void add(ResultSet row) throws SQLException {
    SchemaObject.Builder ownership = grant(row, SchemaObject.OWNERSHIP);
    if (ownership == null) {
      return;
    }
    drafts.of(ownership.attribute(ObjectAttribute.OWNER, row.getString("owner")));
    String role = row.getString("role");
    SchemaObject.Builder grant = role == null ? ownership : grant(row, role);
    if (grant != null && row.getString("privilege") != null) {
      drafts.add(
          grant, row.getString("privilege"), row.getString("part"), row.getBoolean("grantable"));
    }
  }

  /** Null if the row is about something that was not read. */
  private SchemaObject.@Nullable Builder grant(ResultSet row, String role) throws SQLException {
    String catalog = row.getString("catalog");
    if (catalog.equals("pg_namespace")) {
      return SchemaObject.builder(ObjectKind.GRANT, row.getString("schema"), role);
    }
    Relation table = catalog.equals("pg_class") ? relations.find(row.getLong("id")) : null;
    if (table != null) {
      return SchemaObject.builder(ObjectKind.GRANT, table.table().name(), role);
    }
    SchemaObject target = objects.find(catalog, row.getLong("id"));
    return target == null ? null : GrantDrafts.on(target, role);
  }
}
