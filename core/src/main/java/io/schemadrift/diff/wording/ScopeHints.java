package io.schemadrift.diff.wording;

import io.schemadrift.model.Snapshot;
import io.schemadrift.model.TablePattern;
import io.schemadrift.model.names.Names;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Sentences on the usual mistakes in a pattern that matches no table. Each starts with a stop. */
public final class ScopeHints {
  private ScopeHints() {}

  /** The hints for every include of a snapshot that has no table, or nothing. */
  public static String of(Snapshot snapshot) {
    return snapshot.tables().isEmpty()
        ? snapshot.scope().includes().stream()
            .map(pattern -> of(pattern, snapshot))
            .distinct()
            .collect(Collectors.joining())
        : "";
  }

  /** The hint for one pattern, or nothing. */
  public static String of(TablePattern pattern, Snapshot snapshot) {
    String text = pattern.toString();
    if (text.contains("\"")) {
      return ". Letter case counts in a quoted name and in Scope.table";
    }
    if (text.contains("%")) {
      return ". The wildcards are * and ?";
    }
    if (text.contains(",")) {
      return ". Give each pattern by itself, with no comma";
    }
    if (text.indexOf('.') != text.lastIndexOf('.')) {
      return ". A pattern is schema.table, with no database";
    }
    return Names.find(snapshot.schemas(), Function.identity(), text).isPresent()
        ? ". For the tables of that schema, write " + text + ".*"
        : "";
  }
}
