package io.schemadrift.jdbc.postgresql;

import io.schemadrift.jdbc.catalog.TableDraft;
import io.schemadrift.model.Fact;
import io.schemadrift.model.Table;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** The facts of a table or a view that come with its row of {@code pg_class c}. */
final class TableFacts {
  /** An option keeps the spelling that it was given, such as {@code on}, so it is cast. */
  private static final String COLUMNS =
      """
      c.relispopulated AS populated, c.relreplident AS replica_identity,
      CASE WHEN c.relrowsecurity AND c.relforcerowsecurity THEN 'forced'
           WHEN c.relrowsecurity THEN 'enabled'
           WHEN c.relforcerowsecurity THEN 'forced once enabled' END AS row_security,
      CASE WHEN c.relkind = 'v' AND c.reloptions IS NOT NULL THEN
        (SELECT lower(option_value) FROM pg_options_to_table(c.reloptions)
         WHERE option_name = 'check_option') END AS check_option,
      CASE WHEN c.relkind = 'v' AND c.reloptions IS NOT NULL THEN
        (SELECT string_agg(substr(option_name, 10), ' and ' ORDER BY option_name)
         FROM pg_options_to_table(c.reloptions)
         WHERE CASE WHEN starts_with(option_name, 'security_') THEN option_value::boolean END)
        END AS security,
      CASE WHEN NOT c.relispartition AND c.oid IN (SELECT inhrelid FROM pg_inherits) THEN
        (SELECT string_agg(format('%I.%I', pn.nspname, p.relname), ', '
                           ORDER BY pn.nspname, p.relname)
         FROM pg_inherits i
         JOIN pg_class p ON p.oid = i.inhparent
         JOIN pg_namespace pn ON pn.oid = p.relnamespace
         WHERE i.inhrelid = c.oid) END AS parents,
      c.oid IN (SELECT r.prrelid FROM pg_publication_rel r JOIN pg_publication p ON p.oid = r.prpubid
                WHERE p.pubupdate OR p.pubdelete)
        OR (c.relpersistence = 'p' AND (
          EXISTS (SELECT FROM pg_publication WHERE puballtables AND (pubupdate OR pubdelete))
          OR {in published schema})) AS published
      """;

  private static final String IN_PUBLISHED_SCHEMA =
      """
      c.relnamespace IN (SELECT s.pnnspid FROM pg_publication_namespace s
                         JOIN pg_publication p ON p.oid = s.pnpubid WHERE p.pubupdate OR p.pubdelete)
      """;

  private TableFacts() {}

  /** What to select. */
  static String columns(int version) {
    return COLUMNS.replace("{in published schema}", version >= 15 ? IN_PUBLISHED_SCHEMA : "false");
  }

  static void read(ResultSet row, TableDraft table) throws SQLException {
    Table.Builder builder = table.builder();
    switch (table.kind()) {
      case VIEW ->
          builder
              .fact(Fact.CHECK_OPTION, row.getString("check_option"))
              .fact(Fact.VIEW_SECURITY, row.getString("security"));
      case MATERIALIZED_VIEW ->
          builder
              .knows(Fact.KEY_COMMENT)
              .fact(
                  Fact.VIEW_ERROR,
                  row.getBoolean("populated") ? null : "materialized view has not been populated");
      default ->
          builder
              .fact(Fact.PARENTS, row.getString("parents"))
              .fact(Fact.REPLICA_IDENTITY, replicaIdentity(row.getString("replica_identity")))
              .fact(Fact.ROW_SECURITY, row.getString("row_security"))
              .knows(Fact.KEY_COMMENT)
              .fact(Fact.PUBLISHED, TableDraft.flag(row.getBoolean("published")));
    }
  }

  /** An identity by index is nothing until that index is found, since it may have been dropped. */
  private static @Nullable String replicaIdentity(String letter) {
    return switch (letter) {
      case "d" -> null;
      case "f" -> "full";
      default -> "nothing";
    };
  }
}
