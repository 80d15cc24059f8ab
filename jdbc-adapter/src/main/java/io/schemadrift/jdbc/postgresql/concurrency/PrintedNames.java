package io.schemadrift.jdbc.postgresql.concurrency;

import io.schemadrift.jdbc.CatalogSession;
import io.schemadrift.jdbc.catalog.SqlArrays;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The catalog rows that the text in a snapshot was printed from.
 *
 * <p>Repeatable read freezes the catalog's tables, but the functions that print SQL look names up
 * in the live catalog. So the rows behind those names must not have been replaced since, which
 * their {@code xmax} tells. They are found through {@code pg_depend}, so other DDL causes no retry.
 */
public final class PrintedNames {
  /** Objects with a lower oid come with the server. */
  private static final long FIRST_USER_ID = 16384;

  private static final List<String> WITH_OIDS =
      List.of(
          "class type proc namespace collation operator opclass ts_config ts_dict trigger"
              .split(" ", -1));

  /**
   * A part of a WITH RECURSIVE clause. An object's text names what the object depends on, a name
   * comes with its schema, and the name of a type or a function with the types in it. A check, a
   * default or an index names columns without their table.
   */
  static final String ROWS =
      """
      used(catalog, id, part) AS (
        SELECT catalog::regclass::oid, id, part
        FROM unnest(?::text[], ?::oid[], ?::text[]) printed(catalog, id, part)
        UNION
        SELECT next.* FROM used u, LATERAL (
          SELECT d.refclassid, d.refobjid, p.part
          FROM (SELECT * FROM pg_depend WHERE classid = u.catalog AND objid = u.id OFFSET 0) d,
               (VALUES ('name'), ('columns')) p(part)
          WHERE CASE
            WHEN d.refclassid = 'pg_namespace'::regclass THEN p.part = 'name'
              AND (u.part = 'name' OR u.catalog <> ALL ('{pg_class,pg_proc,pg_type}'::regclass[]))
            WHEN u.catalog = 'pg_class'::regclass AND u.part = 'name' THEN false
            WHEN d.deptype <> 'n'
              AND u.catalog = ANY ('{pg_class,pg_attrdef,pg_constraint,pg_trigger}'::regclass[])
              THEN false
            WHEN p.part = 'name' THEN d.refobjsubid = 0
              OR u.catalog <> ALL ('{pg_class,pg_attrdef,pg_constraint}'::regclass[])
            ELSE d.refclassid = 'pg_class'::regclass AND (d.refobjsubid > 0
              OR u.catalog = ANY ('{pg_rewrite,pg_policy,pg_proc}'::regclass[])) END
          UNION ALL
          SELECT tableoid, oid, 'text' FROM pg_rewrite
          WHERE u.catalog = 'pg_class'::regclass AND u.part = 'text'
            AND ev_class = u.id AND ev_type = '1'
          UNION ALL
          SELECT tableoid, oid, 'text' FROM pg_constraint
          WHERE u.catalog = 'pg_type'::regclass AND contypid = u.id
          UNION ALL
          SELECT 'pg_class'::regclass::oid, typrelid, 'text' FROM pg_type
          WHERE u.catalog = 'pg_type'::regclass AND oid = u.id AND typrelid <> 0
          UNION ALL
          SELECT classid, objid, 'text' FROM pg_depend
          WHERE u.catalog = 'pg_publication'::regclass AND refclassid = u.catalog AND refobjid = u.id
          OFFSET 0) next
        WHERE u.part <> 'columns'
      ), printed_from(written, replaced) AS (
        SELECT r.* FROM used u, LATERAL (
          SELECT xmin, xmax FROM pg_attribute
          WHERE u.part = 'columns' AND attrelid = u.id AND attnum > 0
          UNION ALL
          SELECT xmin, xmax FROM pg_enum WHERE u.catalog = 'pg_type'::regclass AND enumtypid = u.id
          {own rows}
          OFFSET 0) r
      )
      """
          .replace(
              "{own rows}",
              WITH_OIDS.stream().map(PrintedNames::ownRow).collect(Collectors.joining("\n")));

  /** Gives a row if a transaction that the snapshot misses has replaced one of these. */
  private static final String ANY_REPLACED =
      """
      , recent AS MATERIALIZED (
        -- Widens each 32-bit id, counting from the oldest transaction that the snapshot misses.
        SELECT DISTINCT oldest, (replaced::text::bigint - oldest) & 4294967295 AS distance
        FROM printed_from, txid_snapshot_xmin(txid_current_snapshot()) oldest
        WHERE replaced <> '0'
      )
      SELECT 1 FROM recent
      WHERE CASE WHEN distance < 2147483648 THEN txid_status(oldest + distance) = 'committed' END
      """;

  /**
   * Following an object costs as much as scanning two pages. So where the scope is a large part of
   * the catalog, it pays to ask first whether any row at all was replaced.
   */
  private static final String REPLACED =
      """
      SELECT 1 WHERE CASE
        WHEN (SELECT relpages > 2 * ?::int FROM pg_class WHERE oid = 'pg_attribute'::regclass)
          OR EXISTS (WITH printed_from(replaced) AS (%1$s) %3$s)
        THEN EXISTS (WITH RECURSIVE %2$s %3$s) END
      """
          .formatted(
              Stream.concat(WITH_OIDS.stream(), Stream.of("attribute", "enum"))
                  .map(catalog -> "SELECT xmax FROM pg_" + catalog)
                  .collect(Collectors.joining(" UNION ALL ")),
              ROWS,
              ANY_REPLACED);

  private final Set<Printed> printed = new LinkedHashSet<>();

  private static String ownRow(String catalog) {
    return """
        UNION ALL SELECT xmin, xmax FROM pg_%1$s
        WHERE u.part <> 'columns' AND u.catalog = 'pg_%1$s'::regclass AND oid = u.id\
        """
        .formatted(catalog);
  }

  /** Notes that the server has printed this object, or a part of it. */
  public void textOf(String catalog, long id) {
    add(catalog, id, "text");
  }

  /** The same for an expression, in which any name that is not the server's own has a schema. */
  public void expressionOf(String catalog, long id, String expression) {
    if (expression.indexOf('.') >= 0 || expression.contains("::reg")) {
      textOf(catalog, id);
    }
  }

  /** Notes that some text holds the name of this object. */
  public void nameOf(String catalog, long id) {
    add(catalog, id, "name");
  }

  /** Notes that some text holds names of this relation's columns. */
  public void columnsOf(long id) {
    add("pg_class", id, "columns");
  }

  /** The same for an expression over a table, which names the table if it takes a whole row. */
  public void columnsOf(long id, String expression) {
    columnsOf(id);
    if (expression.contains(".*")) {
      nameOf("pg_class", id);
    }
  }

  private void add(String catalog, long id, String part) {
    if (id >= FIRST_USER_ID) {
      printed.add(new Printed(catalog, id, part));
    }
  }

  /** Whether a transaction that this repeatable one cannot see has replaced one of the rows. */
  public boolean wereReplaced(CatalogSession session) throws SQLException {
    List<Boolean> found = new ArrayList<>();
    if (!printed.isEmpty()) {
      List<String> parameters = new ArrayList<>(parameters());
      parameters.add(0, Integer.toString(printed.size()));
      session.query(REPLACED, parameters, row -> found.add(true));
    }
    return !found.isEmpty();
  }

  /** The values for the marks in {@link #ROWS}. */
  List<String> parameters() {
    return List.of(
        printed.stream().map(Printed::catalog).collect(Collectors.joining(",", "{", "}")),
        SqlArrays.literal(printed.stream().map(Printed::id).toList()),
        printed.stream().map(Printed::part).collect(Collectors.joining(",", "{", "}")));
  }

  private record Printed(String catalog, long id, String part) {}
}
