package io.schemadrift.sql.text;

import static io.schemadrift.sql.text.Dialect.Aliases.FILTERS;
import static io.schemadrift.sql.text.Dialect.Aliases.GROUPS;
import static io.schemadrift.sql.text.Dialect.Aliases.KEYS;
import static io.schemadrift.sql.text.Dialect.Aliases.LATER_ITEMS;
import static io.schemadrift.sql.text.Dialect.LetterCase.IGNORED;
import static io.schemadrift.sql.text.Dialect.LetterCase.LOWER;
import static io.schemadrift.sql.text.Dialect.LetterCase.UPPER;
import static io.schemadrift.sql.text.Dialect.Rule.ALIAS_BY_EQUALS;
import static io.schemadrift.sql.text.Dialect.Rule.ALWAYS_LATERAL;
import static io.schemadrift.sql.text.Dialect.Rule.ALWAYS_RECURSIVE;
import static io.schemadrift.sql.text.Dialect.Rule.BARE_DATE_PARTS;
import static io.schemadrift.sql.text.Dialect.Rule.CHAINED_CALLS;
import static io.schemadrift.sql.text.Dialect.Rule.DOUBLE_QUOTED_STRINGS;
import static io.schemadrift.sql.text.Dialect.Rule.DOUBLE_QUOTES_FALL_BACK;
import static io.schemadrift.sql.text.Dialect.Rule.FIRST_DUPLICATE_WINS;
import static io.schemadrift.sql.text.Dialect.Rule.FLAT_JOINS;
import static io.schemadrift.sql.text.Dialect.Rule.FULL_COLUMN_LISTS;
import static io.schemadrift.sql.text.Dialect.Rule.HAVING_PREFERS_ALIASES;
import static io.schemadrift.sql.text.Dialect.Rule.INSERTS_SKIP_GENERATED;
import static io.schemadrift.sql.text.Dialect.Rule.KEYS_PREFER_SELECTED;
import static io.schemadrift.sql.text.Dialect.Rule.LONG_COLUMN_LISTS;
import static io.schemadrift.sql.text.Dialect.Rule.LOOSE_GROUPS;
import static io.schemadrift.sql.text.Dialect.Rule.NAMES_EXPRESSIONS;
import static io.schemadrift.sql.text.Dialect.Rule.NO_DUPLICATES;
import static io.schemadrift.sql.text.Dialect.Rule.QUOTED_PATHS;
import static io.schemadrift.sql.text.Dialect.Rule.RETURNS_ONLY_TARGET;
import static io.schemadrift.sql.text.Dialect.Rule.SHARED_COLUMNS_STAY;
import static io.schemadrift.sql.text.Dialect.Rule.SHARED_COLUMNS_WIN;
import static io.schemadrift.sql.text.Dialect.Rule.SHORT_INSERTS;
import static io.schemadrift.sql.text.Dialect.Rule.SORTS_BY_ALIASES_ONLY;
import static io.schemadrift.sql.text.Dialect.Rule.STRICT_NATURAL_JOINS;
import static io.schemadrift.sql.text.Dialect.Rule.STRICT_QUALIFIERS;
import static io.schemadrift.sql.text.Dialect.Rule.WHOLE_ROWS;

import io.schemadrift.model.Fact;
import io.schemadrift.model.Snapshot;
import io.schemadrift.model.Table;
import io.schemadrift.model.names.Names;
import io.schemadrift.model.sql.Ascii;
import io.schemadrift.model.sql.SqlDialect;
import io.schemadrift.model.sql.SqlToken;
import io.schemadrift.model.sql.SqlTokenizer;
import java.io.Serializable;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The rules by which an engine reads SQL and resolves its names.
 *
 * @param engine which engine's rules
 * @param letterCase how its names match
 */
public record Dialect(Engine engine, LetterCase letterCase) implements Serializable {
  /** What a name without quotes stands for. */
  public enum LetterCase {
    LOWER,
    UPPER,
    /** All names match in any case, even those in quotes. */
    IGNORED
  }

  /** The last clause that sees the aliases of a select list. Each includes those before it. */
  public enum Aliases {
    /** Only a whole key of {@code GROUP BY} or {@code ORDER BY} can be one. */
    KEYS,
    GROUPS,
    FILTERS,
    LATER_ITEMS
  }

  /** One way in which engines differ. */
  public enum Rule {
    /** In {@code a.b}, {@code a} is never a column, and is the nearest table of that name. */
    STRICT_QUALIFIERS,
    /** A table's name is a value: its whole row. */
    WHOLE_ROWS,
    /** {@code a.f()} may be {@code f(a)}. */
    CHAINED_CALLS,
    /** In {@code HAVING}, an alias goes before a column. */
    HAVING_PREFERS_ALIASES,
    /** An ambiguous key of {@code GROUP BY} means the column that is selected. */
    KEYS_PREFER_SELECTED,
    /** A column may be selected that is not grouped. */
    LOOSE_GROUPS,
    /** {@code RETURNING} sees only the table that is written. */
    RETURNS_ONLY_TARGET,
    /** An insert by position passes over computed columns. */
    INSERTS_SKIP_GENERATED,
    /** A cast keeps its column's name, and a call has its function's. */
    NAMES_EXPRESSIONS,
    /** An insert by position may leave out the last columns. */
    SHORT_INSERTS,
    /** Of a subquery's columns of one name, the name means the first. */
    FIRST_DUPLICATE_WINS,
    /** A subquery in {@code FROM} may not have two columns of one name. */
    NO_DUPLICATES,
    /** A column list must name every column. */
    FULL_COLUMN_LISTS,
    /** A CTE's column list may be longer than its query. */
    LONG_COLUMN_LISTS,
    /** Everything in {@code FROM} sees what stands to its left. */
    ALWAYS_LATERAL,
    /** A CTE sees itself without {@code RECURSIVE}. */
    ALWAYS_RECURSIVE,
    /** A comma is a join like any other, and each {@code ON} sees every table. */
    FLAT_JOINS,
    /** The columns of {@code USING} stay where they are, and do not come first. */
    SHARED_COLUMNS_STAY,
    /** A bare name means a column of {@code USING}, whichever other table has one too. */
    SHARED_COLUMNS_WIN,
    /** A selected column without an alias does not settle an ambiguous key of {@code ORDER BY}. */
    SORTS_BY_ALIASES_ONLY,
    /** A natural join needs a shared column. */
    STRICT_NATURAL_JOINS,
    /** A date part is a bare word, as in {@code dateadd(day, 1, d)}. */
    BARE_DATE_PARTS,
    /** Double quotes make a string. */
    DOUBLE_QUOTED_STRINGS,
    /** Double quotes make a string where they name no column. */
    DOUBLE_QUOTES_FALL_BACK,
    /** One pair of quotes can hold a whole path. */
    QUOTED_PATHS,
    /** {@code SELECT name = value} gives an alias. */
    ALIAS_BY_EQUALS
  }

  /** The engines whose rules are known. */
  public enum Engine {
    POSTGRESQL(
        LOWER,
        KEYS,
        SqlDialect.POSTGRESQL,
        STRICT_QUALIFIERS,
        NAMES_EXPRESSIONS,
        SHORT_INSERTS,
        WHOLE_ROWS),
    DUCKDB(
        IGNORED,
        LATER_ITEMS,
        SqlDialect.DUCKDB,
        FIRST_DUPLICATE_WINS,
        LONG_COLUMN_LISTS,
        ALWAYS_LATERAL,
        SHARED_COLUMNS_STAY,
        SHARED_COLUMNS_WIN,
        STRICT_NATURAL_JOINS,
        WHOLE_ROWS,
        CHAINED_CALLS,
        HAVING_PREFERS_ALIASES,
        RETURNS_ONLY_TARGET,
        INSERTS_SKIP_GENERATED),
    SQLITE(
        IGNORED,
        FILTERS,
        SqlDialect.SQLITE,
        FIRST_DUPLICATE_WINS,
        FULL_COLUMN_LISTS,
        ALWAYS_RECURSIVE,
        FLAT_JOINS,
        SHARED_COLUMNS_STAY,
        DOUBLE_QUOTES_FALL_BACK,
        SORTS_BY_ALIASES_ONLY,
        LOOSE_GROUPS,
        RETURNS_ONLY_TARGET,
        INSERTS_SKIP_GENERATED),
    MYSQL(
        IGNORED,
        GROUPS,
        SqlDialect.mySql(""),
        NO_DUPLICATES,
        FULL_COLUMN_LISTS,
        BARE_DATE_PARTS,
        DOUBLE_QUOTED_STRINGS,
        HAVING_PREFERS_ALIASES,
        KEYS_PREFER_SELECTED,
        LOOSE_GROUPS),
    H2(UPPER, GROUPS, SqlDialect.H2, NO_DUPLICATES, FULL_COLUMN_LISTS, BARE_DATE_PARTS),
    SQLSERVER(
        IGNORED,
        KEYS,
        SqlDialect.SQLITE,
        NO_DUPLICATES,
        FULL_COLUMN_LISTS,
        ALWAYS_RECURSIVE,
        BARE_DATE_PARTS,
        ALIAS_BY_EQUALS),
    SNOWFLAKE(
        UPPER,
        LATER_ITEMS,
        SqlDialect.H2.with(SqlDialect.Flag.BACKSLASH_IN_STRINGS),
        ALWAYS_RECURSIVE,
        BARE_DATE_PARTS),
    BIGQUERY(
        IGNORED,
        GROUPS,
        SqlDialect.mySql(""),
        BARE_DATE_PARTS,
        DOUBLE_QUOTED_STRINGS,
        QUOTED_PATHS,
        WHOLE_ROWS,
        HAVING_PREFERS_ALIASES,
        KEYS_PREFER_SELECTED),
    TRINO(IGNORED, GROUPS, SqlDialect.TRINO, FULL_COLUMN_LISTS),
    /** Takes what most engines take. */
    GENERIC(
        IGNORED,
        LATER_ITEMS,
        SqlDialect.ANY,
        WHOLE_ROWS,
        NAMES_EXPRESSIONS,
        ALWAYS_RECURSIVE,
        BARE_DATE_PARTS);

    private final LetterCase letterCase;
    private final Aliases aliases;

    @SuppressWarnings("ImmutableEnumChecker") // it copies its flags
    private final SqlDialect tokens;

    @SuppressWarnings("ImmutableEnumChecker") // it never leaves this class
    private final Set<Rule> rules;

    Engine(LetterCase letterCase, Aliases aliases, SqlDialect tokens, Rule... rules) {
      this.letterCase = letterCase;
      this.aliases = aliases;
      this.tokens = tokens;
      this.rules = EnumSet.copyOf(List.of(rules));
    }

    /** The engine that a snapshot, a dbt adapter or a user calls this. */
    public static Optional<Engine> named(String name) {
      String plain = Names.fold(name).replace(" ", "");
      return switch (plain) {
        case "postgres" -> Optional.of(POSTGRESQL);
        case "mariadb" -> Optional.of(MYSQL);
        case "microsoftsqlserver", "fabric", "synapse" -> Optional.of(SQLSERVER);
        default ->
            Stream.of(values()).filter(engine -> engine.name().equalsIgnoreCase(plain)).findFirst();
      };
    }
  }

  /** The dialect of the snapshot's own engine. */
  public static Dialect of(Snapshot snapshot) {
    Engine engine = engineOf(snapshot);
    // H2 has settings that ignore case, and that fold to lower case.
    boolean otherwise =
        snapshot.tables().stream()
                .limit(1)
                .anyMatch(table -> table.facts().containsKey(Fact.COLUMNS_IGNORE_CASE))
            || (engine == Engine.H2
                && snapshot.schemas().stream()
                    .noneMatch(name -> name.equals(name.toUpperCase(Locale.ROOT))));
    return new Dialect(engine, otherwise ? IGNORED : engine.letterCase);
  }

  /** The dialect of SQL for this engine. A copy on another engine may have folded every name. */
  public static Dialect of(Engine engine, Snapshot snapshot) {
    return engine == engineOf(snapshot) ? of(snapshot) : new Dialect(engine, IGNORED);
  }

  private static Engine engineOf(Snapshot snapshot) {
    return snapshot
        .engine()
        .or(() -> snapshot.tables().stream().findFirst().flatMap(Table::engine))
        .flatMap(Engine::named)
        .orElse(Engine.GENERIC);
  }

  public boolean has(Rule rule) {
    return engine.rules.contains(rule);
  }

  public boolean seesAliasesIn(Aliases clause) {
    return engine.aliases.compareTo(clause) >= 0;
  }

  SqlDialect tokens() {
    return engine.tokens;
  }

  public List<SqlToken> tokenize(String sql) {
    return SqlTokenizer.tokenize(sql, engine.tokens);
  }

  /** The form of a name in SQL that equals the {@link #keyOfStored key} of what it stands for. */
  public String key(String name, boolean quoted) {
    if (quoted || letterCase == IGNORED) {
      return keyOfStored(name);
    }
    return letterCase == UPPER ? name.toUpperCase(Locale.ROOT) : Ascii.fold(name);
  }

  public String key(SqlToken name) {
    return key(name.text(), !name.isWord());
  }

  /** The form in which a name from a snapshot is looked up. */
  public String keyOfStored(String name) {
    return letterCase == IGNORED ? Names.fold(name) : name;
  }
}
