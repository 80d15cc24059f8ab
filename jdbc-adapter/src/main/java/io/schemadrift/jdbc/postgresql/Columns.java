package io.schemadrift.jdbc.postgresql;

import static io.schemadrift.jdbc.catalog.CatalogChangedException.unlessPresent;

import io.schemadrift.jdbc.CatalogSession;
import io.schemadrift.jdbc.catalog.CatalogDraft;
import io.schemadrift.jdbc.catalog.SqlArrays;
import io.schemadrift.jdbc.catalog.TableDraft;
import io.schemadrift.jdbc.postgresql.Attributes.Attribute;
import io.schemadrift.jdbc.postgresql.Relations.Relation;
import io.schemadrift.jdbc.postgresql.concurrency.PrintedNames;
import io.schemadrift.model.Generation;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads columns with their defaults and comments, and the fields of the types that they use. */
final class Columns {
  /**
   * The largest result by far, so it joins nothing, calls nothing and is read by position. An oid
   * is slower to send and to parse than a bigint.
   */
  private static final String ATTRIBUTES =
      """
      SELECT a.attrelid::bigint, a.attnum, a.attname, a.atttypid::bigint, a.atttypmod,
             a.attcollation::bigint, a.attnotnull::int,
             coalesce(nullif(a.attidentity, ''), nullif(a.attgenerated, ''))
      FROM pg_attribute a
      WHERE a.attrelid = ANY (?::oid[]) AND a.attnum > 0 AND NOT a.attisdropped
      """;

  /** Given no table, pg_get_expr waits for no lock. Only generated columns need one. */
  private static final String DEFAULTS =
      """
      SELECT d.oid::bigint AS id, d.adrelid::bigint AS table_id, d.adnum AS number,
             pg_get_expr(d.adbin, CASE WHEN d.adbin::text LIKE '%{VAR %'
                                       THEN d.adrelid ELSE 0::oid END) AS expression
      FROM pg_attrdef d
      WHERE d.adrelid = ANY (?::oid[])
      """;

  /** The casts keep the planner off the index of pg_depend that would scan a row per table. */
  private static final String SEQUENCES =
      """
      SELECT d.adrelid AS table_id, d.adnum AS number, used.refobjid AS sequence_id,
             (SELECT true FROM pg_depend owner
              WHERE owner.classid = 'pg_class'::regclass AND owner.objid = used.refobjid
                AND owner.deptype = 'a' AND owner.refobjid::bigint = d.adrelid::bigint
                AND owner.refobjsubid = d.adnum LIMIT 1) AS owned
      FROM unnest(?::oid[]) t(id)
      JOIN pg_attrdef d ON d.oid = t.id
      JOIN pg_depend used ON used.classid = 'pg_attrdef'::regclass AND used.objid = t.id
      WHERE used.refobjsubid = 0 AND used.refclassid::bigint = 'pg_class'::regclass::bigint
      """;

  private static final String COMMENTS =
      """
      SELECT d.objoid AS table_id, d.objsubid AS number, d.description
      FROM pg_description d
      WHERE d.objoid = ANY (?::oid[]) AND d.classoid = 'pg_class'::regclass AND d.objsubid >= 0
      """;

  /** A default that does more than draw the next value is the user's own, and is compared. */
  private static final Pattern NEXT_VALUE =
      Pattern.compile("nextval\\('(?:[^']|'')*+'::regclass\\)");

  private final CatalogDraft catalog;
  private final Relations relations;
  private final PrintedNames printed;
  private final Map<Long, Attributes> owners = new HashMap<>();
  private final Map<Types.Use, Types.Use> typesUsed = new HashMap<>();
  private final List<Long> defaultsNamingRelations = new ArrayList<>();
  private @Nullable Attributes lastOwner;
  private long lastOwnerId;

  private Columns(CatalogDraft catalog, Relations relations, PrintedNames printed) {
    this.catalog = catalog;
    this.relations = relations;
    this.printed = printed;
  }

  static void read(
      CatalogSession session,
      CatalogDraft catalog,
      Relations relations,
      Collations collations,
      PrintedNames printed)
      throws SQLException {
    new Columns(catalog, relations, printed).read(session, collations);
  }

  private void read(CatalogSession session, Collations collations) throws SQLException {
    relations.all().forEach(relation -> owners.put(relation.id(), relation.attributes()));
    session.query(ATTRIBUTES, List.of(relations.ids()), this::addAttribute);
    session.query(DEFAULTS, List.of(relations.ids()), this::addDefault);
    session.query(
        SEQUENCES, List.of(SqlArrays.literal(defaultsNamingRelations)), this::addSequence);
    session.query(COMMENTS, List.of(relations.ids()), this::addComment);
    ColumnFacts.read(session, relations);

    Types types = Types.read(session, typesUsed.keySet(), collations, printed);
    owners.clear();
    lastOwner = null;
    owners.putAll(types.composites());
    session.query(ATTRIBUTES, List.of(SqlArrays.literal(owners.keySet())), this::addAttribute);
    types.requireAll(typesUsed.keySet());
    collations.load(typesUsed.keySet().stream().map(Types.Use::collation).toList());

    for (Relation relation : relations.all()) {
      TableDraft table = relation.table();
      for (Attribute attribute : relation.attributes().inOrder()) {
        table.column(attribute.number, types.column(attribute, !table.kind().isView()));
      }
    }
  }

  private void addAttribute(ResultSet row) throws SQLException {
    long ownerId = row.getLong(1);
    if (lastOwner == null || ownerId != lastOwnerId) {
      lastOwner = unlessPresent(owners.get(ownerId));
      lastOwnerId = ownerId;
    }
    Types.Use type = new Types.Use(row.getLong(4), row.getInt(5), row.getLong(6));
    Attribute attribute =
        new Attribute(
            row.getInt(2),
            catalog.shared(row.getString(3)),
            typesUsed.computeIfAbsent(type, first -> first),
            row.getInt(7) != 0);
    attribute.generation = generation(row.getString(8));
    lastOwner.add(attribute);
  }

  /** Virtual columns came with PostgreSQL 18. */
  private static Generation.@Nullable Kind generation(@Nullable String letter) {
    if (letter == null) {
      return null;
    }
    return switch (letter) {
      case "a" -> Generation.Kind.IDENTITY_ALWAYS;
      case "d" -> Generation.Kind.IDENTITY_BY_DEFAULT;
      case "v" -> Generation.Kind.VIRTUAL;
      default -> Generation.Kind.STORED;
    };
  }

  private void addDefault(ResultSet row) throws SQLException {
    Attribute attribute = attribute(row);
    String expression = unlessPresent(row.getString("expression"));
    attribute.expression = catalog.shared(expression);
    if (attribute.generation != null) {
      printed.columnsOf(row.getLong("table_id"));
    }
    long id = row.getLong("id");
    printed.expressionOf("pg_attrdef", id, expression);
    if (expression.contains("::regclass")) {
      defaultsNamingRelations.add(id);
    }
  }

  private void addSequence(ResultSet row) throws SQLException {
    Attribute attribute = attribute(row);
    if (row.getBoolean("owned")
        && NEXT_VALUE.matcher(unlessPresent(attribute.expression)).matches()) {
      attribute.generation = Generation.Kind.SERIAL;
      relations.serialSequences().add(row.getLong("sequence_id"));
    }
  }

  private void addComment(ResultSet row) throws SQLException {
    String text = row.getString("description");
    if (row.getInt("number") == 0) {
      relations.get(row.getLong("table_id")).table().builder().comment(TableDraft.comment(text));
    } else {
      attribute(row).comment = text;
    }
  }

  private Attribute attribute(ResultSet row) throws SQLException {
    return relations.get(row.getLong("table_id")).attributes().get(row.getInt("number"));
  }
}
