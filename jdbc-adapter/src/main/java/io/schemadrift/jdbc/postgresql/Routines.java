package io.schemadrift.jdbc.postgresql;

import io.schemadrift.model.ObjectKind;
import java.util.List;

/** The queries for functions, procedures and aggregates. A range's constructors are part of it. */
final class Routines {
  private static final String LIST =
      """
      SELECT CASE p.prokind WHEN 'p' THEN 'procedure' ELSE 'function' END,
             p.oid, n.nspname, p.proname
      FROM pg_proc p JOIN pg_namespace n ON n.oid = p.pronamespace
      WHERE p.oid >= 16384 AND n.nspname !~ '^pg_temp_'
        AND NOT EXISTS (SELECT FROM pg_depend
                        WHERE classid = 'pg_proc'::regclass AND objid = p.oid
                          AND deptype IN ('e', 'i') OFFSET 0)
      """;

  private static final String ROUTINES =
      """
      SELECT CASE p.prokind WHEN 'p' THEN 'procedure' ELSE 'function' END AS kind,
             'pg_proc' AS catalog, p.oid AS id, n.nspname AS schema, p.proname AS name,
             CASE WHEN p.prokind = 'p' AND p.proargmodes && '{o}' THEN
               (SELECT string_agg(CASE a.mode WHEN 'o' THEN 'out ' ELSE '' END
                                  || format_type(a.type, NULL), ', ')
                FROM unnest(p.proargmodes, p.proallargtypes) a(mode, type))
             ELSE oidvectortypes(p.proargtypes) END AS signature,
             CASE p.prokind WHEN 'a' THEN 'aggregate' WHEN 'w' THEN 'window' END AS form,
             ARRAY(SELECT a.name FROM unnest(p.proargnames, p.proargmodes) a(name, mode)
                   WHERE coalesce(a.mode, 'i') IN ('i', 'b', 'v')) AS parameter_names,
             CASE WHEN p.pronargdefaults > 0 THEN
               ARRAY(SELECT pg_get_function_arg_default(p.oid, k)
                     FROM generate_series(1, coalesce(cardinality(p.proallargtypes), p.pronargs)) k
                     ORDER BY k) END AS defaults,
             CASE WHEN p.proargmodes && '{o,b}' AND (p.prorettype = 'record'::regtype OR EXISTS (
                    SELECT FROM unnest(p.proargnames, p.proargmodes) a(name, mode)
                    WHERE a.mode IN ('o', 'b') AND a.name <> '')) THEN
               (SELECT CASE WHEN p.proretset THEN 'SETOF (' ELSE '(' END
                       || string_agg(concat_ws(' ', quote_ident(nullif(a.name, '')),
                                               format_type(a.type, NULL)), ', ') || ')'
                FROM unnest(p.proargnames, p.proargmodes, p.proallargtypes) a(name, mode, type)
                WHERE a.mode IN ('o', 'b'))
             ELSE pg_get_function_result(p.oid) END AS result,
             CASE WHEN p.prokind <> 'a' THEN nullif(l.lanname, 'sql') END AS language,
             CASE p.provolatile WHEN 'i' THEN 'immutable' WHEN 's' THEN 'stable'
                                ELSE 'volatile' END AS volatility,
             CASE WHEN p.prosecdef THEN 'definer' ELSE 'invoker' END AS security,
             ARRAY[CASE WHEN p.proisstrict THEN 'strict' END,
                   CASE WHEN p.proleakproof THEN 'leakproof' END,
                   CASE WHEN p.provariadic <> 0 THEN 'variadic' END] || p.proconfig AS options,
             ARRAY['cost ' || p.procost, 'rows ' || nullif(p.prorows, 0),
                   CASE p.proparallel WHEN 's' THEN 'parallel safe'
                                      WHEN 'r' THEN 'parallel restricted' END] AS tuning,
             CASE WHEN p.prokind = 'a' THEN
               (SELECT concat_ws(E'\\n', 'SFUNC = ' || aggtransfn::regprocedure,
                         'STYPE = ' || format_type(aggtranstype, NULL),
                         'FINALFUNC = ' || nullif(aggfinalfn::oid, 0)::regprocedure,
                         'COMBINEFUNC = ' || nullif(aggcombinefn::oid, 0)::regprocedure,
                         'MSFUNC = ' || nullif(aggmtransfn::oid, 0)::regprocedure,
                         'MINVFUNC = ' || nullif(aggminvtransfn::oid, 0)::regprocedure,
                         'SORTOP = ' || nullif(aggsortop, 0)::regoperator,
                         'INITCOND = ' || quote_literal(agginitval))
                FROM pg_aggregate WHERE aggfnoid = p.oid)
               {standard body}
               ELSE concat_ws(' ', p.probin, p.prosrc) END AS definition
      FROM pg_proc p
      JOIN pg_namespace n ON n.oid = p.pronamespace
      JOIN pg_language l ON l.oid = p.prolang
      WHERE p.oid IN (SELECT unnest(?::oid[]))
      """;

  private static final String STANDARD_BODY =
      "WHEN p.prosqlbody IS NOT NULL THEN pg_get_function_sqlbody(p.oid)";

  private Routines() {}

  static ObjectList.Source source(int version) {
    return new ObjectList.Source(
        LIST,
        ROUTINES.replace("{standard body}", version >= 14 ? STANDARD_BODY : ""),
        List.of(ObjectKind.FUNCTION, ObjectKind.PROCEDURE));
  }
}
