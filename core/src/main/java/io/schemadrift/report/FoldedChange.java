package io.schemadrift.report;

import io.schemadrift.diff.Change;
import io.schemadrift.diff.wording.Guesses;
import io.schemadrift.model.Table;
import io.schemadrift.model.TableName;
import io.schemadrift.report.fold.AnySchema;
import io.schemadrift.report.fold.Likeness;
import io.schemadrift.report.fold.Stragglers;
import io.schemadrift.text.Printable;
import java.io.Serializable;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One line of a report or an alert: a change, or the same change in three or more schemas. Changes
 * fold if they are equal apart from their schema, and have the same verdicts and waiver.
 */
public final class FoldedChange implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int MOST_NAMES = 5;
  private static final int FIRST_NAMES = 3;

  private final List<Change> changes;
  private final List<String> stragglers;

  private FoldedChange(List<Change> changes, List<String> stragglers) {
    this.changes = changes;
    this.stragglers = stragglers;
  }

  /**
   * Folds these changes. Each is in exactly one result, and the results keep their order.
   *
   * @param tables the tables as they are now, to find {@link #stragglers} among. It may be empty.
   */
  public static List<FoldedChange> fold(List<Change> changes, Collection<Table> tables) {
    Stragglers stragglers = new Stragglers(tables);
    return Likeness.groups(changes).stream()
        .map(
            group ->
                new FoldedChange(
                    group,
                    group.size() == 1
                        ? List.of()
                        : stragglers.of(
                            group.get(0),
                            group.stream().map(Change::schema).collect(Collectors.toSet()))))
        .toList();
  }

  /** The changes that it stands for, one for each schema. */
  public List<Change> changes() {
    return changes;
  }

  /** The schemas that got the change, sorted. */
  public List<String> schemas() {
    return changes.stream().map(Change::schema).sorted().toList();
  }

  /**
   * The other schemas that have the table, and in which it is still as it was before the change,
   * sorted. Empty for a single change, for a new table and for an object.
   */
  public List<String> stragglers() {
    return stragglers;
  }

  /** The first change, which speaks for all. */
  Change first() {
    return changes.get(0);
  }

  /** Such as {@code app.orders}, or {@code *.orders in 9 schemas (t1, t2, t3 and 6 more)}. */
  String place() {
    Optional<TableName> table = first().table();
    if (changes.size() == 1) {
      String schema = first().schema();
      return table
          .map(TableName::toString)
          .orElse(schema.isEmpty() ? "database" : "schema " + schema);
    }
    return table.map(name -> TableName.of("*", name.table()) + " in ").orElse("")
        + changes.size()
        + " schemas ("
        + some(schemas())
        + ")";
  }

  /** A phrase about the first change, reworded so that it is true of all. */
  String general(String phrase) {
    return changes.size() == 1 ? phrase : new AnySchema(first().schema()).phrase(phrase);
  }

  /** Such as {@code not in t188}. */
  Optional<String> stragglerNote() {
    return stragglers.isEmpty() ? Optional.empty() : Optional.of("not in " + some(stragglers));
  }

  private static String some(List<String> schemas) {
    return schemas.size() <= MOST_NAMES
        ? String.join(", ", schemas)
        : String.join(", ", schemas.subList(0, FIRST_NAMES))
            + " and "
            + (schemas.size() - FIRST_NAMES)
            + " more";
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof FoldedChange that
        && changes.equals(that.changes)
        && stragglers.equals(that.stragglers);
  }

  @Override
  public int hashCode() {
    return Objects.hash(changes, stragglers);
  }

  /**
   * One line that is safe to print, such as {@code *.customers in 199 schemas (t001, t002, t003 and
   * 196 more), not in t188: column phone added: text}. A guess says that it is one.
   */
  @Override
  public String toString() {
    return Printable.line(
        place()
            + stragglerNote().map(note -> ", " + note).orElse("")
            + ": "
            + general(Guesses.described(first())));
  }
}
