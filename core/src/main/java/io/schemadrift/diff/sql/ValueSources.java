package io.schemadrift.diff.sql;

import io.schemadrift.diff.options.Strictness;
import io.schemadrift.model.Column;
import io.schemadrift.model.Generation;
import io.schemadrift.model.Generation.Kind;
import io.schemadrift.model.uses.Counters;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Compares where a column's values come from when a writer gives none: default and generation. */
public record ValueSources(Column before, Column after, Strictness strictness, SqlEquivalence sql) {

  public boolean generationChanged() {
    if (!before.generation().isKnown() || !after.generation().isKnown()) {
      return false;
    }
    Generation was = comparable(before);
    Generation is = comparable(after);
    if (was == null || is == null) {
      Generation only = was == null ? is : was;
      // A serial column is an ordinary one with a default, and that is what changes.
      return only != null && only.kind() != Kind.SERIAL;
    }
    if (!strictness.sameDialect()) {
      return was.isComputed() != is.isComputed();
    }
    if (was.expression().isEmpty() || is.expression().isEmpty()) {
      return was.kind() != is.kind() && !(was.isComputed() && is.isComputed());
    }
    return was.kind() != is.kind()
        || !sql.sameExpression(was.expression().get(), is.expression().get());
  }

  private @Nullable Generation comparable(Column column) {
    return column
        .generation()
        .value()
        .filter(generation -> strictness.sameDialect() || generation.suppliesValues())
        .orElse(null);
  }

  public boolean defaultChanged() {
    if (!before.defaultValue().isKnown() || !after.defaultValue().isKnown()) {
      return false;
    }
    if ((isSerial(before) && mayCount(after)) || (isSerial(after) && mayCount(before))) {
      return false;
    }
    Optional<DefaultValue> was = DefaultValue.of(before);
    Optional<DefaultValue> is = DefaultValue.of(after);
    if (was.isEmpty() || is.isEmpty()) {
      return was.isPresent() || is.isPresent();
    }
    if (was.get().portable().isPresent() && is.get().portable().isPresent()) {
      return !was.get().text().equals(is.get().text())
          && !was.get().portable().equals(is.get().portable());
    }
    return strictness.sameDialect() && !sql.sameExpression(was.get().text(), is.get().text());
  }

  private static boolean isSerial(Column column) {
    return column.generation().value().filter(g -> g.kind() == Kind.SERIAL).isPresent();
  }

  /** Whether the column has a counter of its own, or does not say that it has none. */
  private static boolean mayCount(Column column) {
    return !column.generation().isKnown() || Counters.isCounter(column);
  }
}
