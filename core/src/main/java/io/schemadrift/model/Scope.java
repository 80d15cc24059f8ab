package io.schemadrift.model;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The tables that a snapshot covers: those that match an include and no exclude. {@link
 * TablePattern} describes the patterns.
 *
 * <pre>{@code
 * Scope.include("public.*").exclude("*.*_tmp")
 * }</pre>
 */
public final class Scope implements Serializable {
  private static final long serialVersionUID = 1;
  private static final Scope ALL = new Scope(List.of(), List.of(), null);

  /** What pt-online-schema-change copies into, and its triggers write to. */
  private static final String PERCONA_COPY = "*._*_new";

  private static final String[] SHADOW_TABLES = {
    "*._*_gho", "*._*_ghc", "*._*_ghk", "*._*_del", PERCONA_COPY, "*._*_old"
  };
  private static final Pattern PERCONA_TRIGGER = Pattern.compile("pt_osc_.*_(ins|upd|del)");

  private final List<TablePattern> includes;
  private final List<TablePattern> excludes;
  private final @Nullable Scope within;

  private Scope(List<TablePattern> includes, List<TablePattern> excludes, @Nullable Scope within) {
    this.includes = includes;
    this.excludes = excludes;
    this.within = within;
  }

  /** Every table of every user schema. */
  public static Scope all() {
    return ALL;
  }

  /**
   * The tables that match any of the patterns. It starts a scope, so give it all of them at once.
   *
   * @throws IllegalArgumentException if there is no pattern, or one is malformed
   */
  public static Scope include(String... patterns) {
    if (patterns.length == 0) {
      throw new IllegalArgumentException("Include at least one pattern, or use Scope.all()");
    }
    return new Scope(joined(List.of(), parse(patterns)), List.of(), null);
  }

  /** Exactly this table: its name holds no wildcards, and its letter case counts. */
  public static Scope table(TableName name) {
    return new Scope(List.of(TablePattern.exactly(name)), List.of(), null);
  }

  /** This scope without the tables that match any of the patterns. */
  public Scope exclude(String... patterns) {
    return new Scope(includes, joined(excludes, parse(patterns)), within);
  }

  /**
   * This scope without the working tables of gh-ost and pt-online-schema-change, so that their
   * migration shows as just the change that it makes. Those are the tables whose names start with
   * {@code _} and end in {@code _gho}, {@code _ghc}, {@code _ghk}, {@code _del}, {@code _new} or
   * {@code _old}. The triggers {@code pt_osc_...} that fill them are left out too.
   */
  public Scope excludeShadowTables() {
    return exclude(SHADOW_TABLES);
  }

  /** Whether a trigger of this name only fills a shadow table that is excluded. */
  boolean excludesTrigger(String name) {
    return PERCONA_TRIGGER.matcher(name).matches()
        && excludes.contains(TablePattern.parse(PERCONA_COPY));
  }

  /** The tables that lie in both scopes. */
  public Scope intersect(Scope other) {
    Scope both = new Scope(includes, joined(excludes, other.excludes), within);
    for (Scope next = other; next != null; next = next.within) {
      both = both.limitedTo(next.includes);
    }
    return both;
  }

  private Scope limitedTo(List<TablePattern> patterns) {
    if (patterns.isEmpty() || patterns.equals(includes)) {
      return this;
    }
    if (includes.isEmpty()) {
      return new Scope(patterns, excludes, null);
    }
    return new Scope(includes, excludes, (within == null ? ALL : within).limitedTo(patterns));
  }

  private static List<TablePattern> parse(String[] patterns) {
    return Arrays.stream(patterns).map(TablePattern::parse).toList();
  }

  private static List<TablePattern> joined(List<TablePattern> first, List<TablePattern> second) {
    return Stream.concat(first.stream(), second.stream()).distinct().toList();
  }

  /** The include patterns. None means every table. */
  public List<TablePattern> includes() {
    return includes;
  }

  /** The exclude patterns. */
  public List<TablePattern> excludes() {
    return excludes;
  }

  /** After {@link #intersect}, a further scope that a table must lie in too. */
  public Optional<Scope> within() {
    return Optional.ofNullable(within);
  }

  /** Whether the table lies in this scope. */
  public boolean contains(TableName name) {
    return (includes.isEmpty() || anyMatches(includes, name))
        && !anyMatches(excludes, name)
        && (within == null || within.contains(name));
  }

  private static boolean anyMatches(List<TablePattern> patterns, TableName name) {
    for (TablePattern pattern : patterns) {
      if (pattern.matches(name)) {
        return true;
      }
    }
    return false;
  }

  /** Whether a table of this schema could lie in this scope. */
  public boolean containsSchema(String schema) {
    return (includes.isEmpty() || includes.stream().anyMatch(p -> p.matchesSomeOf(schema)))
        && excludes.stream().noneMatch(pattern -> pattern.matchesAllOf(schema))
        && (within == null || within.containsSchema(schema));
  }

  /**
   * Whether the schema lies in this scope as a whole, as in {@code public.*}, and so brings all its
   * objects. It still does if some of its tables are excluded.
   */
  public boolean containsWholeSchema(String schema) {
    return (includes.isEmpty() || includes.stream().anyMatch(p -> p.matchesAllOf(schema)))
        && excludes.stream().noneMatch(pattern -> pattern.matchesAllOf(schema))
        && (within == null || within.containsWholeSchema(schema));
  }

  /** Whether an include names the schema without a wildcard, as a system schema must be named. */
  public boolean namesSchema(String schema) {
    return includes.stream().anyMatch(pattern -> pattern.spellsOut(schema))
        || (within != null && within.namesSchema(schema));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Scope that
        && includes.equals(that.includes)
        && excludes.equals(that.excludes)
        && Objects.equals(within, that.within);
  }

  @Override
  public int hashCode() {
    return Objects.hash(includes, excludes, within);
  }

  @Override
  public String toString() {
    return (includes.isEmpty() ? "all tables" : includes.toString())
        + (within == null ? "" : " within " + within)
        + (excludes.isEmpty() ? "" : " except " + excludes);
  }
}
