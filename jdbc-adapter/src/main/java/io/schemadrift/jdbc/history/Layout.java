package io.schemadrift.jdbc.history;

import io.schemadrift.monitor.HistoryException;
import java.sql.SQLException;

/** The history's tables, at format version 1. Readers of catalogs know them by their prefix. */
final class Layout {
  private static final int VERSION = 1;

  /** An arbitrary key for PostgreSQL's advisory lock: "SDHISTRY" in ASCII. */
  private static final long CREATION_LOCK = 0x5344484953545259L;

  private static final String DDL =
      """
      CREATE TABLE IF NOT EXISTS schemadrift_history_monitors (
        monitor %1$s NOT NULL PRIMARY KEY,
        version bigint NOT NULL);
      CREATE TABLE IF NOT EXISTS schemadrift_history_documents (
        monitor %1$s NOT NULL,
        name %1$s NOT NULL,
        document %1$s NOT NULL,
        PRIMARY KEY (monitor, name));
      CREATE TABLE IF NOT EXISTS schemadrift_history_entries (
        monitor %1$s NOT NULL,
        seq bigint NOT NULL,
        asset %1$s,
        change_type %1$s NOT NULL,
        nth_of_type bigint NOT NULL,
        detected_micros bigint NOT NULL,
        document %1$s NOT NULL,
        PRIMARY KEY (monitor, seq));
      CREATE INDEX IF NOT EXISTS schemadrift_history_entries_by_asset
        ON schemadrift_history_entries (monitor, asset, seq, change_type);
      CREATE INDEX IF NOT EXISTS schemadrift_history_entries_by_type
        ON schemadrift_history_entries (monitor, change_type, seq);
      CREATE INDEX IF NOT EXISTS schemadrift_history_entries_by_time
        ON schemadrift_history_entries (monitor, detected_micros, seq);
      CREATE TABLE IF NOT EXISTS schemadrift_history_attachments (
        monitor %1$s NOT NULL,
        seq bigint NOT NULL,
        document %1$s NOT NULL,
        PRIMARY KEY (monitor, seq));
      CREATE TABLE IF NOT EXISTS schemadrift_history_cursors (
        monitor %1$s NOT NULL,
        listener %1$s NOT NULL,
        seq bigint NOT NULL,
        PRIMARY KEY (monitor, listener));
      CREATE TABLE IF NOT EXISTS schemadrift_history_format (
        version integer NOT NULL PRIMARY KEY)""";

  private Layout() {}

  /** Whether the format's row is there, which is written last. It refuses a newer format. */
  static boolean isComplete(Sql sql) throws SQLException {
    long version =
        sql.number("SELECT version FROM schemadrift_history_format ORDER BY version DESC")
            .orElse(0L);
    if (version > VERSION) {
      throw new HistoryException(
          "The history has format version %s, and this release reads up to %s. Upgrade SchemaDrift"
              .formatted(version, VERSION));
    }
    return version == VERSION;
  }

  /** Creates what is missing, so that it also finishes what a crash left half done. */
  static boolean create(Sql sql) throws SQLException {
    if (sql.dialect == Dialect.POSTGRESQL) {
      // IF NOT EXISTS does not see a table that another transaction is still creating.
      sql.query("SELECT pg_advisory_xact_lock(?)", row -> true, CREATION_LOCK);
    }
    for (String statement : DDL.formatted(sql.dialect.text).split(";", -1)) {
      sql.update(statement);
    }
    sql.update(
        """
        INSERT INTO schemadrift_history_format (version)
        SELECT %d WHERE NOT EXISTS (SELECT 1 FROM schemadrift_history_format)"""
            .formatted(VERSION));
    return isComplete(sql);
  }
}
