package io.schemadrift.jdbc.postgresql.token;

import io.schemadrift.jdbc.CatalogSession;
import io.schemadrift.jdbc.catalog.ScopeCondition;
import io.schemadrift.model.ObjectKind;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * A digest that the server computes over the row versions of the catalogs behind a snapshot.
 *
 * <p>Each new version of a row bears its writer's id in {@code xmin}, and freezing keeps that. All
 * the ids are hashed, because their maximum misses a delete and a late commit, and their sum can
 * cancel out. VACUUM and ANALYZE update rows in place, and so change nothing.
 */
public final class CatalogDigest {
  /**
   * The rows that count, in each catalog that the reader or a function that prints SQL looks at.
   * Those of temporary objects do not. Of pg_depend, which is large, only an extension's members
   * can change without a new row elsewhere. Old releases mark an index as valid in place.
   */
  private static final String CATALOGS =
      """
      pg_aggregate
      pg_am
      pg_attrdef WHERE {lasting adrelid}
      pg_attribute WHERE {lasting attrelid}
      pg_cast
      pg_class WHERE {lasting oid}
      pg_collation
      pg_constraint WHERE {lasting conrelid}
      pg_depend WHERE refclassid = 'pg_extension'::regclass ORDER BY ctid
      pg_description WHERE classoid <> 'pg_class'::regclass OR {lasting objoid}
      pg_enum
      pg_event_trigger
      pg_extension
      pg_foreign_table
      pg_index WHERE indisvalid AND {lasting indrelid}
      pg_inherits WHERE {lasting inhrelid}
      pg_language
      pg_namespace WHERE nspname !~ '^pg_(toast_)?temp_'
      pg_opclass
      pg_operator
      pg_partitioned_table WHERE {lasting partrelid}
      pg_policy WHERE {lasting polrelid}
      pg_proc WHERE {in lasting pronamespace}
      pg_publication
      pg_publication_rel
      pg_range
      pg_rewrite WHERE {lasting ev_class}
      pg_sequence WHERE {lasting seqrelid}
      pg_trigger WHERE NOT tgisinternal AND {lasting tgrelid}
      pg_ts_config
      pg_ts_dict
      pg_type WHERE {in lasting typnamespace}
      """;

  private static final String SINCE_VERSION_15 = "pg_publication_namespace";

  /** Temporary tables mostly have the highest oids, so the first test settles nearly every row. */
  private static final String LASTING =
      "($1 < (SELECT coalesce(min(oid), '4294967295') FROM temporary) OR $1 NOT IN (SELECT oid FROM temporary))";

  private static final String IN_LASTING = "$1 NOT IN (SELECT oid FROM temporary_schemas)";

  /**
   * The start time tells servers apart, whose transaction ids may mean different things after a
   * failover or a restore. Roles belong to the whole server and show no xmin, so only what a
   * snapshot takes from them counts: whose privileges the account has, and the names it prints.
   */
  private static final String DIGEST =
      """
      WITH temporary_schemas AS MATERIALIZED (
        SELECT oid FROM pg_namespace WHERE nspname ~ '^pg_(toast_)?temp_'
      ), temporary AS MATERIALIZED (
        SELECT oid FROM pg_class
        WHERE relnamespace IN (SELECT oid FROM temporary_schemas)
      )
      SELECT encode(sha256(textsend(ROW(
        extract(epoch FROM pg_postmaster_start_time()), pg_is_in_recovery(), current_database(),
        (SELECT oid FROM pg_database WHERE datname = current_database()), current_user,
        CASE WHEN (SELECT rolsuper FROM pg_roles WHERE rolname = current_user) THEN NULL
             ELSE ARRAY(SELECT oid FROM pg_roles WHERE pg_has_role(oid, 'USAGE') ORDER BY oid) END,
        ARRAY(SELECT ROW(oid, rolname) FROM pg_roles
              WHERE ?::boolean OR oid IN (SELECT unnest(polroles) FROM pg_policy) ORDER BY oid),
        {versions})::text)), 'hex') AS digest
      """;

  /**
   * The rows are hashed in their order, so a scan must not join another halfway. Leaving out those
   * of temporary tables makes it half as slow again, so that is done only if there are any.
   */
  private static final String PREPARE =
      """
      SELECT set_config('synchronize_seqscans', 'off', true),
             EXISTS (SELECT FROM pg_depend
                     WHERE refclassid = 'pg_namespace'::regclass AND refobjid = ANY (ARRAY(
                       SELECT oid FROM pg_namespace WHERE nspname ~ '^pg_temp_'))) AS has_temporary
      """;

  /** The digest covers the whole database, at about a fifteenth of the cost of reading it. */
  private static final String READING_IS_CHEAPER =
      """
      SELECT count(*) > 500 + 15 * count(*) FILTER (WHERE {scope}) AS cheaper
      FROM pg_class c
      JOIN pg_namespace n ON n.oid = c.relnamespace
      WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f')
      """;

  private CatalogDigest() {}

  /**
   * The digest, unless the scope is too small a part of the database for it to pay. It needs a
   * transaction with the reader's settings.
   */
  public static Optional<String> read(CatalogSession session) throws SQLException {
    if (readingIsCheaper(session)) {
      return Optional.empty();
    }
    List<String> catalogs = new ArrayList<>(CATALOGS.lines().toList());
    if (session.connection().getMetaData().getDatabaseMajorVersion() >= 15) {
      catalogs.add(SINCE_VERSION_15);
    }
    boolean[] hasTemporary = new boolean[1];
    session.query(PREPARE, row -> hasTemporary[0] = row.getBoolean("has_temporary"));
    String versions =
        catalogs.stream()
            .map(rows -> "hash_array_extended(ARRAY(SELECT xmin FROM " + rows + "), 0)")
            .collect(Collectors.joining(",\n"))
            .replaceAll("\\{lasting (\\w+)}", hasTemporary[0] ? LASTING : "true")
            .replaceAll("\\{in lasting (\\w+)}", hasTemporary[0] ? IN_LASTING : "true");
    List<String> digests = new ArrayList<>();

    session.query(
        DIGEST.replace("{versions}", versions),
        List.of(session.objectKinds().contains(ObjectKind.GRANT)),
        row -> digests.add(row.getString("digest")));
    return digests.stream().findFirst();
  }

  private static boolean readingIsCheaper(CatalogSession session) throws SQLException {
    if (session.scope().includes().isEmpty()) {
      return false;
    }
    ScopeCondition inScope = ScopeCondition.of(session.scope(), "n.nspname", "c.relname");
    boolean[] cheaper = new boolean[1];
    session.query(
        READING_IS_CHEAPER.replace("{scope}", inScope.sql()),
        inScope.parameters(),
        row -> cheaper[0] = row.getBoolean("cheaper"));
    return cheaper[0];
  }
}
