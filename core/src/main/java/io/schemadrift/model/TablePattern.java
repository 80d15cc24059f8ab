package io.schemadrift.model;

import io.schemadrift.model.names.Glob;
import io.schemadrift.model.sql.Quotes;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A glob over {@code schema.table}. {@code *} stands for any characters and {@code ?} for one, and
 * letter case does not matter. A pattern with no dot means that table in any schema. A part in
 * double quotes is exact, with no wildcards and in that case only: {@code "a.b".*}.
 */
public final class TablePattern implements Serializable {
  private static final long serialVersionUID = 1;
  private static final Glob ANY = Glob.of("*");

  private final String text;
  private final List<Reading> readings;

  private TablePattern(String text, List<Reading> readings) {
    this.text = text;
    this.readings = List.copyOf(readings);
  }

  /**
   * Reads a pattern.
   *
   * @throws IllegalArgumentException if it is blank, or has nothing on one side of its dot
   */
  public static TablePattern parse(String text) {
    Objects.requireNonNull(text, "pattern");
    List<Reading> readings = new ArrayList<>();
    boolean dotted = false;
    boolean quoted = false;
    // Names may hold dots, so any dot outside quotes could be the one between schema and table.
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '"' && (text.charAt(0) == '"' || dotted)) {
        quoted = !quoted;
      } else if (c == '.' && !quoted) {
        dotted = true;
        if (i > 0 && i < text.length() - 1) {
          readings.add(new Reading(Glob.of(text.substring(0, i)), Glob.of(text.substring(i + 1))));
        }
      }
    }
    if (!dotted && !text.isBlank()) {
      readings.add(new Reading(ANY, Glob.of(text)));
    }
    if (readings.isEmpty()) {
      throw new IllegalArgumentException(
          "The pattern '" + text + "' names no table. Write schema.table, such as public.*");
    }
    return new TablePattern(text, readings);
  }

  /** The pattern that matches this table and no other. */
  public static TablePattern exactly(TableName name) {
    return parse(Quotes.name(name.schema()) + "." + Quotes.name(name.table()));
  }

  /** Whether the table matches. */
  public boolean matches(TableName name) {
    for (Reading reading : readings) {
      if (reading.table.matches(name.table()) && reading.schema.matches(name.schema())) {
        return true;
      }
    }
    return false;
  }

  /** The one table that can match, if both parts are exact. */
  public Optional<TableName> exactName() {
    Reading first = readings.get(0);
    return readings.size() == 1 && first.schema.exact() && first.table.exact()
        ? Optional.of(TableName.of(first.schema.text(), first.table.text()))
        : Optional.empty();
  }

  /**
   * A glob, in any case, that the schema of every matching table fits. It may fit more, so a source
   * can put it in its query and then apply {@link #matches} to the result.
   */
  public String schemaGlob() {
    return readings.size() == 1 ? readings.get(0).schema.text() : "*";
  }

  /** Like {@link #schemaGlob}, for the table's own name. */
  public String tableGlob() {
    return readings.size() == 1 ? readings.get(0).table.text() : "*";
  }

  boolean matchesSomeOf(String schema) {
    return readings.stream().anyMatch(reading -> reading.schema.matches(schema));
  }

  boolean matchesAllOf(String schema) {
    return readings.stream().anyMatch(r -> r.table.matchesAnything() && r.schema.matches(schema));
  }

  boolean spellsOut(String schema) {
    return readings.stream().anyMatch(r -> !r.schema.hasWildcard() && r.schema.matches(schema));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof TablePattern that && text.equals(that.text);
  }

  @Override
  public int hashCode() {
    return text.hashCode();
  }

  /** The text that {@link #parse} reads. */
  @Override
  public String toString() {
    return text;
  }

  private record Reading(Glob schema, Glob table) implements Serializable {}
}
