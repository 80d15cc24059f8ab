package io.schemadrift.sql.confine;

import io.schemadrift.sql.text.Dialect.Engine;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The ways in which an engine's statements reach past their database, as patterns over an {@link
 * Outline}.
 *
 * @param skipped statements that make nothing that a snapshot shows
 * @param refused statements without which the schema could be another
 * @param functions built-in functions, in lower case
 */
record Reach(Pattern skipped, Pattern refused, Set<String> functions) {
  private static final Reach POSTGRESQL =
      new Reach(
          Outline.starts(
              """
              (create|alter|drop) (database|role|user|group|tablespace|subscription)
              (comment|security label( for \\S+)?) on (database|role|tablespace|subscription)
              alter system|reassign owned|drop owned|checkpoint|load '
              (grant|revoke)(?!.* on )
              (grant|revoke) .* on (database|tablespace|parameter)
              (update|delete from|insert into) (pg_catalog \\. )?pg_(database|authid|auth_members|tablespace|db_role_setting)
              copy .* (from|to) (program|(e )?')"""),
          Outline.starts("(prepare transaction|commit prepared|rollback prepared) '"),
          Set.of(
              "dblink",
              "dblink_exec",
              "dblink_connect",
              "dblink_connect_u",
              "lo_export",
              "pg_file_write",
              "pg_terminate_backend",
              "pg_cancel_backend",
              "pg_reload_conf",
              "pg_promote",
              "pg_create_logical_replication_slot",
              "pg_create_physical_replication_slot",
              "pg_drop_replication_slot",
              "pg_replication_origin_create",
              "pg_replication_origin_drop"));

  private static final Reach MYSQL =
      new Reach(
          Outline.starts(
              """
              (create( or replace)?|alter|drop|rename) (database|schema|user|role|server|(undo )?tablespace|logfile|resource|spatial reference|instance)
              (create( or replace)?|alter|drop)( definer = (\\S+ ){1,12}?| )event
              create( or replace)?( aggregate)? function( if not exists)? \\S+ returns \\S+ soname
              grant|revoke|flush|reset|purge|kill|shutdown|restart|install|uninstall|clone|binlog|xa|backup
              (change|start|stop) (master|slave|replica|replication|group_replication|all)
              set (password|role|default role|resource group)
              set (.* , )?(@ @ )?(global|persist|persist_only)
              load (data|xml|index)"""),
          Outline.starts(".* into (outfile|dumpfile) '|import table"),
          Set.of());

  private static final Reach H2 =
      new Reach(
          Outline.starts("script|backup|shutdown|set (trace_level_file|db_close_delay)"),
          Outline.starts("runscript|create (\\S+ ){0,5}linked table"),
          Set.of("csvwrite", "file_write", "link_schema"));

  /** BACKUP and RESTORE are the driver's own. */
  private static final Reach SQLITE =
      new Reach(
          Outline.starts("vacuum (\\S+ )?into|backup|pragma (temp|data)_store_directory"),
          Outline.starts("attach|restore"),
          Set.of("load_extension", "writefile"));

  /** The database is opened without access to files, so the engine refuses whatever is left. */
  private static final Reach DUCKDB =
      new Reach(
          Outline.starts(
              "(force )?install|export database|copy|(create( or replace)?|drop)( persistent| temporary)? secret"),
          Outline.starts("attach|import database"),
          Set.of());

  static Reach of(Engine engine) {
    return switch (engine) {
      case POSTGRESQL -> POSTGRESQL;
      case MYSQL -> MYSQL;
      case SQLITE -> SQLITE;
      case DUCKDB -> DUCKDB;
      default -> H2;
    };
  }

  boolean covers(Outline statement) {
    return statement.is(skipped) || statement.is(refused);
  }
}
