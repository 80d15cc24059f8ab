package io.schemadrift.model;

import java.io.Serializable;
import java.util.Comparator;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Something that is no change but that a reader of a diff should know. The constants are the
 * library's own codes; a source may use others.
 */
public final class Warning implements Comparable<Warning>, Serializable {
  /** Tables of the earlier snapshot lie outside the later one's scope and were not compared. */
  public static final String SCOPE_NARROWED = "scope_narrowed";

  /** A table still exists, but has become one that snapshots leave out, such as a partition. */
  public static final String TABLE_UNLISTED = "table_unlisted";

  /** Neither snapshot has a table in the scope that they share. */
  public static final String NOTHING_COMPARED = "nothing_compared";

  /** A pattern of a scope spells out a table or a schema that neither snapshot has. */
  public static final String UNMATCHED_PATTERN = "unmatched_pattern";

  /** The later snapshot has no table left, which often means a wrong database or account. */
  public static final String ALL_TABLES_VANISHED = "all_tables_vanished";

  /** The later snapshot could not read the columns of a table, as when a view is broken. */
  public static final String COLUMNS_UNKNOWN = "columns_unknown";

  /** Something else that the earlier snapshot knew could not be read for the later one. */
  public static final String BECAME_UNKNOWN = "became_unknown";

  /** A JDBC driver or its server did not give all that was asked, such as a table's keys. */
  public static final String METADATA_WITHHELD = "metadata_withheld";

  /** The account may not see the bodies of some routines or triggers. */
  public static final String BODIES_UNKNOWN = "bodies_unknown";

  /** A kind of object, such as triggers, could not be read or was not compared. */
  public static final String OBJECTS_UNKNOWN = "objects_unknown";

  /** The account could select from a table and no longer can. */
  public static final String ACCESS_LOST = "access_lost";

  /** An index is left out because the engine marks it invalid. */
  public static final String INVALID_INDEX = "invalid_index";

  /** An Avro or Parquet logical type is unknown or invalid, so the stored type stands for it. */
  public static final String LOGICAL_TYPE_IGNORED = "logical_type_ignored";

  /** A JSON Schema refers to other documents. They are not fetched, and stand for any JSON. */
  public static final String REFERENCES_SKIPPED = "references_skipped";

  /** The files of a folder do not all have one schema. */
  public static final String FILES_DISAGREE = "files_disagree";

  /** Some files of a folder could not be read, as when one is truncated or encrypted. */
  public static final String FILES_UNREADABLE = "files_unreadable";

  /** A folder holds files that give no schema, such as those of an unknown format. */
  public static final String FILES_SKIPPED = "files_skipped";

  /** Some statements of SQL scripts, such as grants, were not run in the scratch database. */
  public static final String SCRIPTS_SKIPPED = "scripts_skipped";

  /** A whole SQL script was not run, because it lies among Flyway's and is not named like one. */
  public static final String SCRIPT_MISNAMED = "script_misnamed";

  /** A rename, waiver or other declaration that the differ was given matches nothing. */
  public static final String UNUSED_DECLARATION = "unused_declaration";

  /** A monitor was asked for the changes since a time that lies ahead of its clock. */
  public static final String CLOCK_SKEW = "clock_skew";

  /** A monitor could not resolve its consumers, so a scan's changes may affect any of them. */
  public static final String CONSUMERS_UNKNOWN = "consumers_unknown";

  /** One of a monitor's consumers could not be parsed, or names what does not exist. */
  public static final String CONSUMER_UNRESOLVED = "consumer_unresolved";

  private static final long serialVersionUID = 1;
  private static final Comparator<Warning> ORDER =
      Comparator.comparing(
              (Warning warning) -> warning.table().orElse(null),
              Comparator.nullsFirst(Comparator.<TableName>naturalOrder()))
          .thenComparing(Warning::code)
          .thenComparing(Warning::message);

  private final String code;
  private final @Nullable TableName table;
  private final String message;

  private Warning(String code, @Nullable TableName table, String message) {
    this.code = Objects.requireNonNull(code, "code");
    this.table = table;
    this.message = Objects.requireNonNull(message, "message");
  }

  /** A warning about no table in particular. */
  public static Warning of(String code, String message) {
    return new Warning(code, null, message);
  }

  /** A warning about one table. The message need not repeat its name. */
  public static Warning of(String code, TableName table, String message) {
    return new Warning(code, Objects.requireNonNull(table, "table"), message);
  }

  /** A stable word for programs, such as {@link #ACCESS_LOST}. */
  public String code() {
    return code;
  }

  /** The table that it is about, if any. */
  public Optional<TableName> table() {
    return Optional.ofNullable(table);
  }

  /** The explanation for people. */
  public String message() {
    return message;
  }

  @Override
  public int compareTo(Warning other) {
    return ORDER.compare(this, other);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Warning that
        && code.equals(that.code)
        && Objects.equals(table, that.table)
        && message.equals(that.message);
  }

  @Override
  public int hashCode() {
    return Objects.hash(code, table, message);
  }

  @Override
  public String toString() {
    return (table == null ? "" : table + ": ") + message + " (" + code + ")";
  }
}
