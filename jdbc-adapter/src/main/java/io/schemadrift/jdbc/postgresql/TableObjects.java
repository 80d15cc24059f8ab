package io.schemadrift.jdbc.postgresql;

import io.schemadrift.model.ObjectKind;
import java.sql.SQLException;
import java.util.List;

/** The queries for triggers, rules and policies. Only a condition or a rule takes a lock. */
final class TableObjects {
  private static final String ENABLED =
      "WHEN 'O' THEN 'yes' WHEN 'D' THEN 'no' WHEN 'R' THEN 'replica' ELSE 'always' END AS enabled";

  /** No function prints the condition alone, so it is cut out of the whole. */
  private static final String TRIGGERS =
      """
      SELECT 'trigger' AS kind, 'pg_trigger' AS catalog, t.oid AS id, t.tgrelid AS table_id,
             t.tgname AS name, CASE t.tgenabled {enabled},
             CASE WHEN t.tgtype & 2 <> 0 THEN 'before' WHEN t.tgtype & 64 <> 0 THEN 'instead of'
                  ELSE 'after' END AS timing,
             CASE WHEN t.tgtype & 1 <> 0 THEN 'row' ELSE 'statement' END AS level,
             ARRAY[CASE WHEN t.tgtype & 4 <> 0 THEN 'insert' END,
                   CASE WHEN t.tgtype & 8 <> 0 THEN 'delete' END,
                   CASE WHEN t.tgtype & 16 <> 0 AND t.tgattr = '' THEN 'update' END,
                   CASE WHEN t.tgtype & 32 <> 0 THEN 'truncate' END]
               || ARRAY(SELECT 'update of ' || quote_ident(attname) FROM pg_attribute
                        WHERE attrelid = t.tgrelid AND attnum = ANY (t.tgattr)) AS events,
             CASE WHEN t.tgqual IS NOT NULL THEN
               substring(pg_get_triggerdef(t.oid)
                         FROM ' FOR EACH [A-Z]+ WHEN [(](.*)[)] EXECUTE FUNCTION ') END AS condition,
             ARRAY[CASE WHEN t.tgconstraint <> 0 THEN 'constraint' END,
                   CASE WHEN t.tgdeferrable THEN 'deferrable' END,
                   CASE WHEN t.tginitdeferred THEN 'initially deferred' END,
                   'old table as ' || quote_ident(t.tgoldtable),
                   'new table as ' || quote_ident(t.tgnewtable)] AS options,
             'EXECUTE FUNCTION ' || rtrim(t.tgfoid::regprocedure::text, ')') || array_to_string(
               ARRAY(SELECT quote_literal(argument)
                     FROM unnest((string_to_array(encode(t.tgargs, 'escape'), '\\000'))[1:t.tgnargs])
                       argument), ', ') || ')' AS definition
      FROM pg_trigger t
      WHERE NOT t.tgisinternal AND t.tgrelid IN (SELECT unnest(?::oid[]))
      """;

  /** A rule does a trigger's job. Its text starts with its name, which is left out. */
  private static final String RULES =
      """
      SELECT 'trigger' AS kind, 'pg_rewrite' AS catalog, r.oid AS id, r.ev_class AS table_id,
             r.rulename AS name, 'rule' AS form, CASE r.ev_enabled {enabled},
             substr(pg_get_ruledef(r.oid), length('CREATE RULE  AS ' || quote_ident(r.rulename)) + 1)
               AS definition
      FROM pg_rewrite r
      WHERE r.oid IN (SELECT unnest(?::oid[]))
      """;

  private static final String EVENT_TRIGGERS =
      """
      SELECT 'trigger' AS kind, 'pg_event_trigger' AS catalog, e.oid AS id, e.evtname AS name,
             CASE e.evtenabled {enabled}, ARRAY[e.evtevent::text] || e.evttags AS events,
             'EXECUTE FUNCTION ' || e.evtfoid::regprocedure AS definition
      FROM pg_event_trigger e
      WHERE NOT EXISTS (SELECT FROM pg_depend WHERE classid = 'pg_event_trigger'::regclass
                                                AND objid = e.oid AND deptype = 'e')
      """;

  private static final String POLICIES =
      """
      SELECT 'policy' AS kind, 'pg_policy' AS catalog, p.oid AS id, p.polrelid AS table_id,
             p.polname AS name,
             CASE WHEN p.polpermissive THEN 'permissive' ELSE 'restrictive' END AS form,
             ARRAY[CASE p.polcmd WHEN 'r' THEN 'select' WHEN 'a' THEN 'insert' WHEN 'w' THEN 'update'
                                 WHEN 'd' THEN 'delete' ELSE 'all' END] AS events,
             ARRAY(SELECT CASE WHEN role = 0 THEN 'public' ELSE pg_get_userbyid(role)::text END
                   FROM unnest(p.polroles) role) AS roles,
             pg_get_expr(p.polqual, p.polrelid) AS condition,
             pg_get_expr(p.polwithcheck, p.polrelid) AS write_condition
      FROM pg_policy p
      WHERE p.oid IN (SELECT unnest(?::oid[]))
      """;

  private static final String RULE_LIST =
      """
      SELECT 'trigger'::text, oid, NULL::name, rulename FROM pg_rewrite
      WHERE oid >= 16384 AND ev_type <> '1' AND ev_class IN (SELECT unnest(?::oid[]))
      """;

  private static final String POLICY_LIST =
      """
      SELECT 'policy'::text, oid, NULL::name, polname FROM pg_policy
      WHERE polrelid IN (SELECT unnest(?::oid[]))
      """;

  private TableObjects() {}

  static ObjectList.Source rules() {
    return new ObjectList.Source(
        RULE_LIST, RULES.replace("{enabled}", ENABLED), List.of(ObjectKind.TRIGGER));
  }

  static ObjectList.Source policies() {
    return new ObjectList.Source(POLICY_LIST, POLICIES, List.of(ObjectKind.POLICY));
  }

  static void readTriggers(ObjectRows rows) throws SQLException {
    for (String sql : new String[] {TRIGGERS, EVENT_TRIGGERS}) {
      rows.read(sql.replace("{enabled}", ENABLED), ObjectKind.TRIGGER);
    }
  }
}
