package io.schemadrift.expect.mismatch;

import io.schemadrift.diff.Change;
import io.schemadrift.model.SchemaObject;
import io.schemadrift.model.Table;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/** One side of some changes as text, a line for each part, so that an IDE can mark what differs. */
public final class Listing {
  private Listing() {}

  public static String before(List<Change> changes) {
    return of(changes, Change::enclosingTableBefore, Change::objectBefore);
  }

  public static String after(List<Change> changes) {
    return of(changes, Change::enclosingTableAfter, Change::objectAfter);
  }

  private static String of(
      List<Change> changes,
      Function<Change, Optional<Table>> table,
      Function<Change, Optional<SchemaObject>> object) {
    Set<String> blocks = new LinkedHashSet<>();
    changes.stream()
        .flatMap(change -> table.apply(change).stream())
        .distinct()
        .forEach(one -> blocks.add(of(one)));
    changes.forEach(change -> object.apply(change).map(Listing::of).ifPresent(blocks::add));
    return String.join("\n", blocks);
  }

  private static String of(Table table) {
    List<Object> lines = new ArrayList<>(List.of(table.kind().displayName() + " " + table.name()));
    lines.addAll(table.columns());
    lines.addAll(table.constraints());
    lines.addAll(table.indexes());
    table.viewDefinition().value().ifPresent(lines::add);
    table.partitioning().value().ifPresent(key -> lines.add("partitioned by " + key));
    table.comment().value().ifPresent(comment -> lines.add("comment " + comment));
    return block(lines);
  }

  private static String of(SchemaObject object) {
    List<Object> lines = new ArrayList<>(List.of(object));
    lines.addAll(new TreeMap<>(object.attributes()).entrySet());
    object.definition().value().ifPresent(lines::add);
    return block(lines);
  }

  public static String lines(List<?> parts) {
    return String.join("\n", parts.stream().map(Object::toString).toList());
  }

  private static String block(List<Object> lines) {
    return lines(lines).replace("\n", "\n  ");
  }
}
