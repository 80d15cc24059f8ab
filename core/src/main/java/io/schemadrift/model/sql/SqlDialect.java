package io.schemadrift.model.sql;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * Where an engine's quotes and comments start and end.
 *
 * @param flags how it departs from {@link #PLAIN}
 */
public record SqlDialect(Set<Flag> flags) {
  /** Has {@code 'strings'}, {@code "names"}, {@code `names`} and the standard's two comments. */
  public static final SqlDialect PLAIN = new SqlDialect(Set.of());

  /** For text whose engine is not known. */
  public static final SqlDialect ANY =
      PLAIN.with(Flag.DOLLAR_QUOTES, Flag.E_STRINGS, Flag.UNICODE_ESCAPES, Flag.UNICODE_SPACES);

  public static final SqlDialect POSTGRESQL =
      PLAIN.with(
          Flag.DOLLAR_QUOTES,
          Flag.E_STRINGS,
          Flag.UNICODE_ESCAPES,
          Flag.NESTED_COMMENTS,
          Flag.CR_ENDS_COMMENTS);

  public static final SqlDialect DUCKDB = POSTGRESQL.with(Flag.UNICODE_SPACES);

  public static final SqlDialect H2 =
      PLAIN.with(
          Flag.DOLLAR_QUOTES,
          Flag.UNICODE_ESCAPES,
          Flag.UNICODE_SPACES,
          Flag.NESTED_COMMENTS,
          Flag.CR_ENDS_COMMENTS,
          Flag.SLASH_COMMENTS);

  public static final SqlDialect TRINO = PLAIN.with(Flag.UNICODE_ESCAPES, Flag.CR_ENDS_COMMENTS);
  public static final SqlDialect SQLITE = PLAIN.with(Flag.BRACKETED_NAMES);

  /** One way in which engines differ. */
  public enum Flag {
    /** {@code $$text$$} and {@code $tag$text$tag$} are strings. */
    DOLLAR_QUOTES,
    /** A backslash escapes the next character in {@code E'text'}. */
    E_STRINGS,
    /** A backslash escapes the next character in single quotes. */
    BACKSLASH_IN_STRINGS,
    /** A backslash escapes the next character in double quotes. */
    BACKSLASH_IN_DOUBLE_QUOTES,
    /** {@code U&'text'} and {@code U&"name"} spell characters by their numbers. */
    UNICODE_ESCAPES,
    /** A no-break space and its like part words. Elsewhere they are letters. */
    UNICODE_SPACES,
    /** {@code [name]} is a quoted name. */
    BRACKETED_NAMES,
    /** A bracketed comment can hold another. */
    NESTED_COMMENTS,
    /** A carriage return ends a line's comment, as a line feed does. */
    CR_ENDS_COMMENTS,
    /** {@code //} starts a comment. */
    SLASH_COMMENTS,
    /** {@code #} starts a comment, and {@code --} does so only before white space. */
    HASH_COMMENTS,
    /** What stands in a bracketed comment that opens with {@code !} or {@code M!} is code. */
    CODE_IN_COMMENTS,
    /** Nothing starts a comment. */
    NO_COMMENTS
  }

  public SqlDialect {
    flags = Set.copyOf(flags);
  }

  /** The dialect of MariaDB and MySQL under a session's {@code sql_mode}. */
  public static SqlDialect mySql(String mode) {
    SqlDialect dialect = PLAIN.with(Flag.HASH_COMMENTS);
    if (mode.contains("NO_BACKSLASH_ESCAPES")) {
      return dialect;
    }
    return mode.contains("ANSI_QUOTES")
        ? dialect.with(Flag.BACKSLASH_IN_STRINGS)
        : dialect.with(Flag.BACKSLASH_IN_STRINGS, Flag.BACKSLASH_IN_DOUBLE_QUOTES);
  }

  public SqlDialect with(Flag... more) {
    Set<Flag> all = EnumSet.copyOf(List.of(more));
    all.addAll(flags);
    return new SqlDialect(all);
  }

  boolean has(Flag flag) {
    return flags.contains(flag);
  }
}
